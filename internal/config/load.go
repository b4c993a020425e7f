package config

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/BurntSushi/toml"

	"github.com/fairfrag/fairfrag/internal/text"
)

// Load reads the file at path. Relative paths in it start at its folder.
func Load(path string) (Config, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	cfg, err := parse(text.Decode(saved))
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	resolve := func(p *string) {
		if *p != "" && !filepath.IsAbs(*p) {
			*p = filepath.Join(filepath.Dir(path), *p)
		}
	}
	resolve(&cfg.Database)
	for i := range cfg.Servers {
		resolve(&cfg.Servers[i].LogDir)
	}
	return cfg, nil
}

func parse(source string) (Config, error) {
	// Servers are decoded second, each on top of the finished [balance] table.
	file := struct {
		Config
		Servers []toml.Primitive `toml:"server"`
	}{Config: Default()}
	meta, err := toml.Decode(source, &file)
	if err != nil {
		return Config{}, err
	}
	cfg := file.Config
	for _, table := range file.Servers {
		server := Server{WebAdminUser: "admin", Balance: cfg.Balance}
		if err := meta.PrimitiveDecode(table, &server); err != nil {
			return Config{}, err
		}
		cfg.Servers = append(cfg.Servers, server)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return Config{}, fmt.Errorf("unknown key %q", unknown[0])
	}
	return cfg, nil
}

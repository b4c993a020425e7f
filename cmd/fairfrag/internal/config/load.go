package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/fairfrag/fairfrag/internal/text"
)

// Load reads the file at path. Relative paths in it start at its folder, and ~/ is the home folder.
func Load(path string) (Config, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	cfg, err := parse(text.UnixLines(text.Decode(saved)))
	if err == nil {
		err = cfg.validate()
	}
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, p := range cfg.paths() {
		if *p, err = resolve(*p, filepath.Dir(path)); err != nil {
			return Config{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	return cfg, nil
}

func (c *Config) paths() []*string {
	paths := []*string{&c.Database}
	for i := range c.Servers {
		paths = append(paths, &c.Servers[i].LogDir, &c.Servers[i].LogKeyFile, &c.Servers[i].UT2004Dir)
	}
	return paths
}

func resolve(path, base string) (string, error) {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if path == "" || filepath.IsAbs(path) {
		return path, nil
	}
	return filepath.Join(base, path), nil
}

func parse(source string) (Config, error) {
	// Servers are decoded second, each on top of the finished [balance] table.
	file := struct {
		Config
		Servers []toml.Primitive `toml:"server"`
	}{Config: Default()}
	meta, err := toml.Decode(source, &file)
	if err != nil {
		return Config{}, explainSyntax(err, source)
	}
	cfg := file.Config
	cfg.Balance.lowerCase()
	for i, table := range file.Servers {
		server := Server{Name: fmt.Sprintf("Server %d", i+1), WebAdminUser: "admin", Balance: cfg.Balance, Discord: cfg.Discord}
		if err := meta.PrimitiveDecode(table, &server); err != nil {
			return Config{}, explainType(err)
		}
		server.Balance.lowerCase()
		cfg.Servers = append(cfg.Servers, server)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return Config{}, explainUnknown(unknown[0])
	}
	cfg.LogLevel = strings.ToLower(cfg.LogLevel)
	return cfg, nil
}

func (b *Balance) lowerCase() {
	b.Strategy, b.Midmatch, b.RankBy = lower(b.Strategy), lower(b.Midmatch), lower(b.RankBy)
}

func lower[S ~string](s S) S { return S(strings.ToLower(string(s))) }

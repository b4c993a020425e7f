package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

const defaultConfigPath = "config.toml"

// globals are the flags that every command takes.
type globals struct {
	configPath string
	dbPath     string
}

func (g *globals) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&g.configPath, "config", defaultConfigPath, "configuration `FILE`")
	flags.StringVar(&g.dbPath, "db", "", "database `FILE`, instead of the one in the configuration")
}

// config returns the configuration, or the defaults and false where there is no file at the default path.
func (g *globals) config() (cfg config.Config, found bool, err error) {
	cfg, err = config.Load(g.configPath)
	found = !errors.Is(err, fs.ErrNotExist)
	switch {
	case !found && g.configPath == defaultConfigPath:
		cfg, err = config.Default(), nil
	case !found:
		err = g.noConfig()
	}
	if g.dbPath != "" {
		cfg.Database = g.dbPath
	}
	return cfg, found, err
}

// requireConfig is config for the commands that cannot work from defaults.
func (g *globals) requireConfig() (config.Config, error) {
	cfg, found, err := g.config()
	if !found {
		err = g.noConfig()
	}
	return cfg, err
}

func (g *globals) noConfig() error {
	return fmt.Errorf("no configuration at %s: write one with `fairfrag init UT2004_DIR`, or name yours with --config", g.configPath)
}

package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/wholefile"
	"github.com/fairfrag/fairfrag/ranks"
)

func newBackupCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database to FILE, also while it is in use",
		Long: `Copy the database to FILE, also while it is in use. An earlier backup at FILE is replaced, and nothing else is.
To restore it, stop fairfrag and copy it over the database.`,
		Args: needArgs(1, 1, "name the file to write"),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			replaceable := func(path string) error {
				if wholefile.Same(path, cfg.Database) {
					return fmt.Errorf("%s is the database itself", path)
				}
				earlier, err := ranks.Open(path, ranks.Options{ReadOnly: true})
				if err != nil {
					return fmt.Errorf("%s is not an earlier backup, or is in use", path)
				}
				return earlier.Close()
			}
			return g.withRanking(control.Read, func(ranking control.Ranking) error {
				err := wholefile.Write(args[0], replaceable, func(file *os.File) error {
					if err := ranking.Backup(file); err != nil {
						return err
					}
					if readBack(file.Name()) != nil { // it must not replace a sound backup
						return fmt.Errorf("%s is %w; keep your earlier backups, and save what can be read with `fairfrag export > FILE`", cfg.Database, ranks.ErrDamaged)
					}
					return nil
				})
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "Copied %s to %s.\n", cfg.Database, args[0])
				return nil
			})
		},
	}
}

func readBack(path string) error {
	store, err := ranks.Open(path, ranks.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer store.Close()
	return store.Each(func(ranks.Result, []ranks.PlayerID) error { return nil })
}

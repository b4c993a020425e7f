package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/backup"
)

func newBackupCommand(g *globals) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database to FILE, also while it is in use",
		Long: `Copy the database to FILE, also while it is in use. An earlier backup at FILE is replaced, and nothing else is.
"fairfrag restore FILE" puts it back.`,
		Args: needArgs(1, 1, "name the file to write"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == stdio {
				return errors.New("a backup cannot go to standard output: name a file, or use export")
			}
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			err = backup.Write(cfg.Database, args[0], force)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Copied %s to %s.\n", cfg.Database, args[0])
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace an earlier backup that holds more matches")
	return cmd
}

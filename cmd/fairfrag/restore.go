package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/backup"
)

func newRestoreCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Replace the database by a backup, keeping a copy of it",
		Long: `Replace the database by the backup at FILE, which is checked first. The old database is kept beside it.
Stop "fairfrag run" for this. On its next start it reads the newer matches from the logs.`,
		Args: needArgs(1, 1, "name a file that backup wrote"),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			kept, err := backup.Restore(args[0], cfg.Database, time.Now())
			if kept != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "The old database is kept as %s.\n", kept)
			}
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Restored %s from %s.\n", cfg.Database, args[0])
			}
			return err
		},
	}
}

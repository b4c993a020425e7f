package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/backup"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
)

func newExportCommand(g *globals) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write all matches and your decisions on them as JSON Lines, for import to read",
		Long: `Write all matches, merges, hidden players, voids and given ratings as JSON Lines, to FILE or to standard output.
import reads it back. It holds the players' key hashes, so keep it private.
From a damaged database it writes what can still be read.`,
		Args: needArgs(0, 1, "name one file at most"),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			if len(args) == 0 || args[0] == stdio {
				return exportTo(cmd.OutOrStdout(), cfg.Database)
			}
			if err = backup.Export(cfg.Database, args[0], force); err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. It holds the players' key hashes, so keep it private.\n", args[0])
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace an earlier export that holds more matches")
	return cmd
}

// exportTo goes through a temporary file, so that a slow reader such as a pager does not hold up the database.
func exportTo(w io.Writer, database string) error {
	temp, err := os.CreateTemp("", "fairfrag-export")
	if err != nil {
		return fmt.Errorf("%w: name a file to export to", err)
	}
	if os.Remove(temp.Name()) != nil { // Windows cannot until it is closed
		defer os.Remove(temp.Name())
	}
	defer temp.Close()
	exportErr := control.Export(database, temp)
	// Copy even after an error: a damaged database still exports what can be read.
	_, err = io.Copy(w, io.NewSectionReader(temp, 0, math.MaxInt64))
	return errors.Join(exportErr, err)
}

package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
)

func newExportCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write all matches, merges and hidden players as JSON Lines, for import to read",
		Long: `Write all matches, merges and hidden players as JSON Lines, to FILE or to standard output.
import reads it back. It holds the players' key hashes, so keep it private.`,
		Args: needArgs(0, 1, "name one file at most"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "-" {
				return exportTo(cmd.OutOrStdout(), g)
			}
			err := g.withRanking(control.Read, func(ranking control.Ranking) error {
				return atomicfile.Write(args[0], earlierExport, func(file *os.File) error { return ranking.Export(file) })
			})
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. It holds the players' key hashes, so keep it private.\n", args[0])
			}
			return err
		},
	}
}

func earlierExport(path string) error {
	if !importer.IsExport(path) {
		return fmt.Errorf("%s is not an earlier export", path)
	}
	return nil
}

// exportTo goes through a temporary file, so that a slow reader such as a pager does not hold up the database.
func exportTo(w io.Writer, g *globals) error {
	spool, err := os.CreateTemp("", "fairfrag-export")
	if err != nil {
		return fmt.Errorf("%w: name a file to export to", err)
	}
	if os.Remove(spool.Name()) != nil { // Windows cannot until it is closed
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	fault := g.withRanking(control.Read, func(ranking control.Ranking) error { return ranking.Export(spool) })
	// From a damaged database, what could be read is worth having.
	_, err = io.Copy(w, io.NewSectionReader(spool, 0, math.MaxInt64))
	return errors.Join(fault, err)
}

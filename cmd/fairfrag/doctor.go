package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/internal/doctor"
	"github.com/fairfrag/fairfrag/internal/wholefile"
)

func newDoctorCommand(g *globals) *cobra.Command {
	var probe, report bool
	cmd := &cobra.Command{
		Use:   "doctor [--probe] [--report [FILE]]",
		Short: "Check each link, and say how to mend it",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && !report {
				return errors.New("a file goes with --report; name a configuration with --config")
			}
			cfg, err := g.requireConfig()
			if err != nil {
				return err
			}
			diagnosis := doctor.Examine(cmd.Context(), cfg, probe)
			switch out := cmd.OutOrStdout(); {
			case !report:
				diagnosis.Print(out)
			case len(args) == 0:
				fmt.Fprint(out, doctor.Report(version(), cfg, diagnosis))
			default:
				diagnosis.Print(out)
				if err := saveReport(args[0], doctor.Report(version(), cfg, diagnosis)); err != nil {
					return err
				}
				fmt.Fprintf(out, "Wrote %s.\n", args[0])
			}
			if faults := diagnosis.Faults(); faults > 0 {
				return fmt.Errorf("faults found: %d; mend them as shown, and run doctor again", faults)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&probe, "probe", false, "on an empty server, also try what only a real one can confirm, and put everything back")
	cmd.Flags().BoolVar(&report, "report", false, "write what a bug report needs, without secrets, keys or addresses, to FILE or standard output")
	return cmd
}

func saveReport(path, report string) error {
	never := func(path string) error { return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist) }
	return wholefile.Write(path, never, func(w *os.File) error {
		_, err := io.WriteString(w, report)
		return err
	})
}

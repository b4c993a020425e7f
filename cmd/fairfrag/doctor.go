package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/doctor"
)

func newDoctorCommand(g *globals) *cobra.Command {
	var probe, report bool
	cmd := &cobra.Command{
		Use:   "doctor [--probe] [--report [FILE]]",
		Short: "Check each link, and say how to mend it",
		Long: `Check the database, the game's ini, the stats logs, WebAdmin and the bridge, and say how to mend each fault.
Start the game server first. Waiting for the mutator can take 10 seconds. The exit status is 1 on a fault.`,
		Args: needArgs(0, 1, "name one file at most, for --report"),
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
				if err := doctor.SaveReport(args[0], doctor.Report(version(), cfg, diagnosis)); err != nil {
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

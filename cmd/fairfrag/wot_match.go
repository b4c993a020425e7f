package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/wotmm"
	"github.com/fairfrag/fairfrag/wotmm/replay"
)

func newWotMatchCommand() *cobra.Command {
	var flags wotFlags
	cmd := &cobra.Command{
		Use:   "match FILE",
		Short: "Play the arrivals in a CSV file and print the battles",
		Long: `Play the arrivals in a CSV file on a simulated clock until nobody waits, and print the battles.
FILE may be - for standard input. Its header names these columns:

  player        a name
  tier, class   1 to 10, and light, scout, medium, heavy, td or spg
  vehicle       a known vehicle, instead of tier and class
  time          optional: seconds; 0 if absent
  platoon       optional: a label that two or three players share
  modes         optional: standard, encounter, assault, separated by spaces; all if absent`,
		Args: needArgs(1, 1, "name a CSV file of arrivals, or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, err := flags.rules()
			if err != nil {
				return err
			}
			in, name, err := openInput(args[0])
			if err != nil {
				return err
			}
			defer in.Close()
			report := replay.NewRosters(rules)
			if flags.asJSON {
				report = replay.NewJSON()
			}
			file, err := replay.Read(in, rules)
			if err == nil {
				err = replay.Play(cmd.Context(), wotmm.New(rules, flags.seed), file.Arrivals(), report)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if len(file.Loners) > 0 {
				cmd.PrintErrf("%s: line %d: nobody else has this platoon label, so the player queued alone (rows like it: %d)\n",
					name, file.Loners[0], len(file.Loners))
			}
			return report.Print(cmd.OutOrStdout())
		},
	}
	flags.register(cmd)
	return cmd
}

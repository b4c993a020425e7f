package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/fairfrag/fairfrag/wotmm"
	"github.com/fairfrag/fairfrag/wotmm/simulate"
)

const maxWotRate = 350

func newWotSimulateCommand() *cobra.Command {
	var flags wotFlags
	var htmlPath, flood string
	var rate float64
	cmd := &cobra.Command{
		Use:       "simulate [peak|night|cold|flood]...",
		Short:     "Measure the matchmaker on a peak evening, a quiet night, a cold start and a flood of one class",
		ValidArgs: []string{"peak", "night", "cold", "flood"},
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, names []string) error {
			rules, err := flags.rules()
			if err != nil {
				return err
			}
			class, err := wotmm.ParseClass(flood)
			if err != nil {
				return fmt.Errorf("--flood: %w", err)
			}
			if !(rate >= 0.1 && rate <= maxWotRate) {
				return fmt.Errorf("--rate %g is out of range: use 0.1 to %d", rate, maxWotRate)
			}
			scenarios := slices.DeleteFunc(simulate.Scenarios(rate, class), func(s simulate.Scenario) bool {
				return len(names) > 0 && !slices.Contains(names, s.Name)
			})
			results := make([]simulate.Result, len(scenarios))
			var runs errgroup.Group
			for i, s := range scenarios {
				runs.Go(func() (err error) {
					results[i], err = s.Run(cmd.Context(), rules, flags.seed)
					return err
				})
			}
			if err := runs.Wait(); err != nil {
				return err
			}
			if htmlPath != "" {
				if err := writeWotCharts(htmlPath, results); err != nil {
					return err
				}
			}
			if flags.asJSON {
				return printJSON(cmd.OutOrStdout(), results)
			}
			return simulate.WriteText(cmd.OutOrStdout(), results)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&htmlPath, "html", "", "also write charts to this `FILE`")
	cmd.Flags().StringVar(&flood, "flood", "spg", "the `CLASS` that floods the queues")
	cmd.Flags().Float64Var(&rate, "rate", simulate.PeakRate, "players a second at peak; the night has a twentieth of it")
	return cmd
}

func writeWotCharts(path string, results []simulate.Result) error {
	var page bytes.Buffer
	if err := simulate.WriteHTML(&page, results); err != nil {
		return err
	}
	return os.WriteFile(path, page.Bytes(), 0o644)
}

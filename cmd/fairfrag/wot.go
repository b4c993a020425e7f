package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/wotmm"
)

// wotFlags are the flags that `wot match` and `wot simulate` share.
type wotFlags struct {
	rulesPath string
	seed      uint64
	asJSON    bool
}

func newWotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wot",
		Short: "Run the World of Tanks style matchmaker",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newWotMatchCommand(), newWotSimulateCommand(), &cobra.Command{
		Use:   "rules",
		Short: "Print the default rules and vehicles, to edit for --rules",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), wotmm.DefaultRulesTOML)
			return err
		},
	})
	return cmd
}

func (f *wotFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.rulesPath, "rules", "", "rules and vehicles from this TOML `FILE`, like the output of 'wot rules'")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the same seed gives the same battles")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
}

func (f *wotFlags) rules() (*wotmm.Rules, error) {
	if f.rulesPath == "" {
		return wotmm.DefaultRules(), nil
	}
	data, err := os.ReadFile(f.rulesPath)
	if err != nil {
		return nil, err
	}
	rules, err := wotmm.ParseRules(text.Decode(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.rulesPath, err)
	}
	return rules, nil
}

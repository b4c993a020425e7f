package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/pickup"
)

func newBalanceCommand(g *globals) *cobra.Command {
	var strategy string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "balance [FILE]",
		Short: "Make teams from a list of players",
		Long: `Make teams from CSV rows of name, name,skill or name,skill,party, in FILE or on standard input. The header is optional.

Given skills are used as they are, and a missing one is the player's average score.
With names alone, the fair strategy uses the stored ratings.
Up to three players with the same party stay together, unless that makes the teams too uneven.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			if strategy != "" {
				cfg.Balance.Strategy = balancer.Strategy(strings.ToLower(strategy))
			}
			if err := cfg.Balance.Validate(); err != nil {
				return err
			}
			roster, err := readRoster(args, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			teams, err := drawRoster(g, cfg, roster, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), teams)
			}
			return teams.Print(cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&strategy, "strategy", "", "fair, snake or beta8 (default: the configuration's, else fair)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	strategies := cobra.FixedCompletions([]string{"fair", "snake", "beta8"}, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("strategy", strategies))
	return cmd
}

func readRoster(args []string, notes io.Writer) (pickup.Roster, error) {
	in, name := os.Stdin, "standard input"
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil {
			return pickup.Roster{}, err
		}
		defer file.Close()
		in, name = file, args[0]
	} else if term.IsTerminal(int(in.Fd())) {
		fmt.Fprintln(notes, "Type one player a line, as name or name,skill. End with Ctrl-D, or Ctrl-Z on Windows.")
	}
	roster, err := pickup.Read(in)
	if err != nil {
		return roster, fmt.Errorf("%s: %w", name, err)
	}
	for _, note := range roster.Notes {
		fmt.Fprintln(notes, note)
	}
	return roster, nil
}

func drawRoster(g *globals, cfg config.Config, roster pickup.Roster, notes io.Writer) (teams pickup.Teams, err error) {
	draw := func(ranking control.Ranking) (err error) {
		teams, err = roster.Draw(cfg.Balance.Settings, cfg.Balance.InitialPlayerSkill, ranking, time.Now())
		return err
	}
	if roster.Complete() {
		err = draw(nil)
	} else if err = g.withRanking(control.Read, draw); errors.Is(err, control.ErrNoDatabase) {
		fmt.Fprintf(notes, "no database at %s, so nobody is known: name yours with --db or --config\n", cfg.Database)
		err = draw(nil)
	}
	for _, note := range teams.Notes(cfg.Balance.Settings) {
		fmt.Fprintln(notes, note)
	}
	return teams, err
}

package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/playerlist"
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
		Args: needArgs(0, 1, "name one file at most, with one player a line"),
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
			path := stdio
			if len(args) > 0 {
				path = args[0]
			}
			list, err := readPlayerList(path, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			teams, err := drawTeams(g, cfg, list, cmd.ErrOrStderr())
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

func readPlayerList(path string, notes io.Writer) (playerlist.List, error) {
	in, name, err := openInput(path)
	if err != nil {
		return playerlist.List{}, err
	}
	defer in.Close()
	if term.IsTerminal(int(in.Fd())) {
		fmt.Fprintln(notes, "Type one player a line, as name or name,skill. End with Ctrl-D, or Ctrl-Z on Windows.")
	}
	list, err := playerlist.Read(in)
	if err != nil {
		return list, fmt.Errorf("%s: %w", name, err)
	}
	for _, note := range list.Notes {
		fmt.Fprintln(notes, note)
	}
	return list, nil
}

func drawTeams(g *globals, cfg config.Config, list playerlist.List, notes io.Writer) (teams playerlist.Teams, err error) {
	draw := func(ranking control.Ranking) (err error) {
		teams, err = list.Draw(cfg.Balance.Settings, cfg.Balance.InitialPlayerSkill, ranking, time.Now())
		return err
	}
	if list.Complete() {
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

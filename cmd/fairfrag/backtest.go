package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/backtest"
)

func newBacktestCommand(g *globals) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "backtest [FILE.csv]",
		Short: "Score average, Elo and the rating on past matches",
		Long: `Replays your matches, or those of a file. Each model predicts every winner before it
learns from the match, and is scored on the second half. Draws are not predicted.

A file has one row for each player in each match:

  match,time,mode,player,team,score,seconds,won
  1,2024-03-31 20:15,CTF,Ana,red,42,900,1`,
		Args: needArgs(0, 1, "name one file at most"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			comparison := backtest.New()
			if len(args) == 1 {
				err = addMatchFile(comparison, args[0])
			} else {
				err = g.withRanking(control.Read, func(ranking control.Ranking) error {
					return ranking.Each(func(r ranks.Result, players []ranks.PlayerID) error {
						comparison.Add(r, players)
						return cmd.Context().Err()
					})
				})
			}
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(cmd.OutOrStdout(), comparison.Scores())
			}
			return comparison.Print(cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func addMatchFile(comparison *backtest.Comparison, path string) error {
	file, name, err := openInput(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := comparison.AddCSV(file); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

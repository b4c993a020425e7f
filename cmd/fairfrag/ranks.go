package main

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

func newRanksCommand(g *globals) *cobra.Command {
	var list listing
	cmd := &cobra.Command{
		Use:   "ranks [N]",
		Short: "Show the top N players, 10 by default",
		Long:  "Show the top N players, 10 by default. Skill is total score divided by games.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			var rows []ranks.Row
			err := g.withRanking(control.Read, func(ranking control.Ranking) (err error) {
				if list.all {
					rows, err = ranking.Everyone()
				} else {
					rows, err = ranking.Top(list.n)
				}
				return err
			})
			if list.n > 0 {
				rows = rows[:min(list.n, len(rows))]
			}
			switch {
			case err != nil:
				return err
			case list.json:
				return printJSON(cmd.OutOrStdout(), append([]ranks.Row{}, rows...))
			case len(rows) > 0:
				return buffered(cmd.OutOrStdout(), func(w io.Writer) { printRanks(w, rows) })
			case list.all:
				fmt.Fprintln(cmd.OutOrStdout(), "Nobody has a game yet. `fairfrag import LOG_FOLDER` reads past matches.")
			default:
				fmt.Fprintln(cmd.OutOrStdout(), "Nobody has enough games for a rank yet (player_rank_min_games). `fairfrag ranks --all` lists everyone.")
			}
			return nil
		},
	}
	list.register(cmd, "list everyone, ranked yet or not")
	return cmd
}

func printRanks(w io.Writer, rows []ranks.Row) {
	fmt.Fprintf(w, "%5s  %-20s %7s %6s %9s %7s\n", "Rank", "Name", "Skill", "Games", "Score", "Rating")
	for _, row := range rows {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(int(row.Rank))
		}
		fmt.Fprintf(w, "%5s  %-20s %7.2f %6d %9s %7.0f\n", rank, text.Plain(row.Name), row.Skill, row.Games, figure(row.TotalScore), row.Rating)
	}
}

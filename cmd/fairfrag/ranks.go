package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

func newRanksCommand(g *globals) *cobra.Command {
	var list listFlags
	var query ranks.BoardQuery
	var period string
	cmd := &cobra.Command{
		Use:   "ranks [N]",
		Short: "Show the top N players, 10 by default",
		Long:  "Show the top N players, 10 by default. Skill is total score divided by games.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			var board ranks.Board
			err := g.withRanking(control.Read, func(ranking control.Ranking) (err error) {
				if query.Span, err = ranking.Period(period, time.Now()); err != nil {
					return err
				}
				if err := matchFilters(ranking, &query); err != nil {
					return err
				}
				query.Limit, query.Everyone = list.n, list.all
				board, err = ranking.Board(query)
				return err
			})
			rows := board.Rows
			switch {
			case err != nil:
				return err
			case list.json:
				return printJSON(cmd.OutOrStdout(), append([]ranks.Row{}, rows...))
			case len(rows) > 0:
				return printBuffered(cmd.OutOrStdout(), func(w io.Writer) { printRanks(w, rows) })
			case board.Matches == 0 && period+query.GameType+query.Server != "":
				fmt.Fprintln(cmd.OutOrStdout(), "Nobody has a game of that period, type and server.")
			case board.Matches == 0 || list.all:
				fmt.Fprintln(cmd.OutOrStdout(), "Nobody has a game yet. `fairfrag import LOG_FOLDER` reads past matches.")
			default:
				fmt.Fprintf(cmd.OutOrStdout(), "Nobody has enough games for a rank yet: this list takes %d (player_rank_min_games). Add --all to list everyone.\n", board.MinGames)
			}
			return nil
		},
	}
	list.register(cmd, "list everyone, ranked yet or not")
	cmd.Flags().StringVar(&period, "period", "", "count only a `PERIOD`: week, month, 2026, 2026-12, 2026-W49 or the name of a season")
	cmd.Flags().StringVar(&query.GameType, "type", "", "count only one game `TYPE`, such as CTF")
	cmd.Flags().StringVar(&query.Server, "server", "", "count only the server of this `NAME`, as matches shows it")
	return cmd
}

// matchFilters replaces the game type and the server, as the user typed them, with their stored spelling.
func matchFilters(ranking control.Ranking, query *ranks.BoardQuery) error {
	if query.GameType == "" && query.Server == "" {
		return nil
	}
	overview, err := ranking.Overview()
	if err != nil {
		return err
	}
	match := func(flag string, typed *string, stored []string) error {
		if i := text.IndexFold(stored, *typed); i >= 0 {
			*typed = stored[i]
		} else if *typed != "" && len(stored) > 0 {
			return fmt.Errorf("no match has the %s %q: give one of %q", flag, *typed, stored)
		}
		return nil
	}
	return cmp.Or(match("type", &query.GameType, overview.GameTypes), match("server", &query.Server, overview.Servers))
}

func printRanks(w io.Writer, rows []ranks.Row) {
	fmt.Fprintf(w, "%5s  %-20s %7s %6s %9s %7s\n", "Rank", "Name", "Skill", "Games", "Score", "Rating")
	for _, row := range rows {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(int(row.Rank))
		}
		fmt.Fprintf(w, "%5s  %-20s %7.2f %6d %9s %7.0f\n", rank, text.Plain(row.Name), row.Skill, row.Games, formatNumber(row.TotalScore), row.Rating)
	}
}

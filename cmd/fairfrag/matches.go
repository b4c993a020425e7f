package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

func newMatchesCommand(g *globals) *cobra.Command {
	var list listing
	cmd := &cobra.Command{
		Use:   "matches [N]",
		Short: "Show the latest N matches, 10 by default",
		RunE: func(cmd *cobra.Command, _ []string) error {
			var matches []ranks.Scoreboard
			err := g.withRanking(control.Read, func(ranking control.Ranking) (err error) {
				matches, err = ranking.Latest(list.n)
				return err
			})
			switch {
			case err != nil:
				return err
			case list.json:
				return printJSON(cmd.OutOrStdout(), withBotsApart(matches))
			case len(matches) == 0:
				fmt.Fprintln(cmd.OutOrStdout(), "No matches yet. `fairfrag import LOG_FOLDER` reads past ones.")
				return nil
			}
			return buffered(cmd.OutOrStdout(), func(w io.Writer) {
				for _, match := range matches {
					printMatch(w, match)
				}
			})
		},
	}
	list.register(cmd, "list every match")
	return cmd
}

// listedMatch has only humans as its players, so that it reads the same from either logger: the stock one omits bots.
type listedMatch struct {
	ranks.Scoreboard
	Bots []ranks.Line `json:"bots"`
}

func withBotsApart(matches []ranks.Scoreboard) []listedMatch {
	listed := make([]listedMatch, len(matches))
	for i, match := range matches {
		m := listedMatch{Scoreboard: match, Bots: []ranks.Line{}}
		m.Players = make([]ranks.Line, 0, len(match.Players))
		for _, line := range match.Players {
			if line.Bot {
				m.Bots = append(m.Bots, line)
			} else {
				m.Players = append(m.Players, line)
			}
		}
		listed[i] = m
	}
	return listed
}

func printMatch(w io.Writer, m ranks.Scoreboard) {
	facts := []string{m.Start.Format("2006-01-02 15:04"), m.GameType, m.Map, minutes(m.Seconds)}
	if m.TeamGame {
		facts = append(facts, fmt.Sprintf("red %s : %s blue", figure(m.TeamScores[0]), figure(m.TeamScores[1])))
	}
	switch {
	case !m.PlayedOut:
		facts = append(facts, "cut short")
	case m.Winner != balancer.NoTeam:
		facts = append(facts, m.Winner.String()+" won")
	case m.TeamGame:
		facts = append(facts, "drawn")
	}
	if m.Server != "" {
		facts = append(facts, "on "+m.Server)
	}
	fmt.Fprintln(w, text.Plain(strings.Join(facts, "  ")))
	for _, line := range m.Players {
		note := ""
		switch {
		case line.Bot:
			note = "  bot"
		case !line.Counts:
			note = "  too short to count"
		case line.Left:
			note = "  left"
		}
		name := text.Plain(line.Name)
		if line.Hidden {
			name = "(hidden)"
		}
		fmt.Fprintf(w, "  %-4s %-20s %7s %7s%s\n", line.Team, name, figure(line.Score), minutes(line.Seconds), note)
	}
	fmt.Fprintln(w)
}

func minutes(seconds float64) string {
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

func newMatchesCommand(g *globals) *cobra.Command {
	var list listFlags
	cmd := &cobra.Command{
		Use:   "matches [N]",
		Short: "Show the latest N matches, 10 by default, or void some",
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
				return printJSON(cmd.OutOrStdout(), separateBots(matches))
			case len(matches) == 0:
				fmt.Fprintln(cmd.OutOrStdout(), "No matches yet. `fairfrag import LOG_FOLDER` reads past ones.")
				return nil
			}
			return printBuffered(cmd.OutOrStdout(), func(w io.Writer) {
				for _, match := range matches {
					printMatch(w, match)
				}
			})
		},
	}
	list.register(cmd, "list every match")
	cmd.AddCommand(&cobra.Command{
		Use:   "void [ID...]",
		Short: "Take matches out of every list and figure, even if their logs are read again; without an ID, list those that are void",
		RunE: func(cmd *cobra.Command, ids []string) error {
			if len(ids) == 0 {
				return g.runOnRanking(control.Read, listVoid)(cmd, ids)
			}
			return g.runOnRanking(control.Change, voidMatches(true))(cmd, ids)
		},
	}, &cobra.Command{
		Use:   "unvoid ID...",
		Short: "Undo void",
		Args:  needArgs(1, math.MaxInt, "give the IDs that `fairfrag matches void` lists"),
		RunE:  g.runOnRanking(control.Change, voidMatches(false)),
	})
	return cmd
}

func voidMatches(void bool) func(control.Ranking, []string) (string, error) {
	return func(ranking control.Ranking, args []string) (_ string, err error) {
		ids := make([]ranks.MatchID, len(args))
		for i, arg := range args {
			if ids[i], err = ranks.ParseMatchID(arg); err != nil {
				return "", fmt.Errorf("%w: `fairfrag matches` shows the IDs", err)
			}
		}
		if err := ranking.VoidMatches(ids, void); errors.Is(err, ranks.ErrNotFound) {
			return "", fmt.Errorf("%w, so nothing was changed: `fairfrag matches --all` and `fairfrag matches void` show the IDs", err)
		} else if err != nil {
			return "", err
		}
		if void {
			return fmt.Sprintf("Voided %s. To undo it: fairfrag matches unvoid %s", strings.Join(args, ", "), strings.Join(args, " ")), nil
		}
		return fmt.Sprintf("Put back %s.", strings.Join(args, ", ")), nil
	}
}

func listVoid(ranking control.Ranking, _ []string) (string, error) {
	matches, err := ranking.Voided()
	lines := make([]string, len(matches))
	for i, m := range matches {
		lines[i] = describeMatch(m)
	}
	return cmp.Or(strings.Join(lines, "\n"), "No match is void. `fairfrag matches void ID` voids one."), err
}

// listedMatch lists the bots apart from the players. The stock logger omits bots, so "players" is then the same with any logger.
type listedMatch struct {
	ranks.Scoreboard
	Bots []ranks.Line `json:"bots"`
}

func separateBots(matches []ranks.Scoreboard) []listedMatch {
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

func describeMatch(m ranks.MatchInfo) string {
	facts := []string{m.Start.Format("2006-01-02 15:04"), m.GameType, m.Map, formatMinutes(m.ClockSeconds)}
	if m.TeamGame {
		facts = append(facts, fmt.Sprintf("red %s : %s blue", formatNumber(m.TeamScores[0]), formatNumber(m.TeamScores[1])))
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
	if m.Damaged {
		facts = append(facts, "damaged log")
	}
	return text.Plain(strings.Join(append(facts, "ID "+m.ID.String()), "  "))
}

func printMatch(w io.Writer, m ranks.Scoreboard) {
	fmt.Fprintln(w, describeMatch(m.MatchInfo))
	for _, line := range m.Players {
		note := ""
		switch {
		case line.Bot && line.Winner:
			note = "  bot, won"
		case line.Winner:
			note = "  won"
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
		fmt.Fprintf(w, "  %-4s %-20s %7s %7s%s\n", line.Team, name, formatNumber(line.Score), formatMinutes(line.ClockSeconds), note)
	}
	fmt.Fprintln(w)
}

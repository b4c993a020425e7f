package backtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

const maxRowsPerMatch = 1024

// matchRows is the rows of one match in a file.
type matchRows struct {
	id, when, mode string
	date           date
	start          time.Time // date, once the order of day and month is known
	rows           []row
}

// add adds a row if it agrees with the others. Its errors continue a sentence that names the match.
func (s *matchRows) add(r row) error {
	if len(s.rows) == maxRowsPerMatch {
		return fmt.Errorf("has more than %d rows: give each match an id of its own", maxRowsPerMatch)
	}
	for _, earlier := range s.rows {
		first, rivals := s.rows[0].team, r.team != earlier.team
		switch {
		case (r.team == "") != (earlier.team == ""):
			return fmt.Errorf("has a team on only one of this line and line %d: give everyone a team, or nobody for a free-for-all", earlier.line)
		case rivals && r.team != first && earlier.team != first:
			return fmt.Errorf("has a third team, %q, besides %q and %q: only two can play", r.team, first, earlier.team)
		case !rivals && r.won != earlier.won, rivals && r.won+earlier.won != 1 && r.won+earlier.won != 0:
			return fmt.Errorf("has won %g for team %q here and %g for team %q on line %d: correct one of them", r.won, r.team, earlier.won, earlier.team, earlier.line)
		case !rivals && r.player == earlier.player && r.score == earlier.score && r.seconds == earlier.seconds:
			return fmt.Errorf("repeats line %d for %q: remove one of them", earlier.line, r.player)
		}
	}
	s.rows = append(s.rows, r)
	return nil
}

// result sums each player's rows. The team of the first player by name is red, so that neither
// the order of the rows nor the names of the teams matter. If neither team won, it is a draw.
func (s *matchRows) result() ranks.Result {
	slices.SortFunc(s.rows, func(a, b row) int {
		return cmp.Or(strings.Compare(a.player, b.player), cmp.Compare(b.seconds, a.seconds), cmp.Compare(a.score, b.score), cmp.Compare(a.won, b.won))
	})
	red := s.rows[0].team
	result := ranks.Result{GameType: s.mode, Start: s.start, PlayedOut: true, TeamGame: red != "", Players: make([]ranks.Entry, 0, len(s.rows))}
	for i, r := range s.rows {
		if i == 0 || r.player != s.rows[i-1].player {
			result.Players = append(result.Players, ranks.Entry{Name: r.player, Counts: true})
		}
		e := &result.Players[len(result.Players)-1]
		e.Score += r.score
		e.Seconds += r.seconds
		result.Seconds = max(result.Seconds, e.Seconds)
		if !result.TeamGame {
			continue
		}
		team := balancer.Blue
		if r.team == red {
			team = balancer.Red
		}
		e.TeamSeconds[team-balancer.Red] += r.seconds
		if e.Team == balancer.NoTeam || e.TeamSeconds[team-balancer.Red] > e.TeamSeconds[e.Team-balancer.Red] {
			e.Team = team
		}
		if r.won == 1 {
			result.Winner = team
		}
	}
	return result
}

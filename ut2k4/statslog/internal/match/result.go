package match

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

// NotCounted is the error for a readable log that holds no ranked match. Its text says why.
type NotCounted string

func (n NotCounted) Error() string { return string(n) }

// ErrFuture is the error for a log that is dated in the future.
const ErrFuture NotCounted = "it is dated in the future"

const errWarmUp NotCounted = "it never got past the warm-up"

// Revision must be raised whenever this package gives another result for the same log.
// The store then lets the new result of a match replace the old one.
const Revision = 2

// Withdrawal takes the error of Result. If the first release of fairfrag may have counted this match,
// it returns a result that is Withdrawn. Otherwise it returns the zero result.
func (m *Match) Withdrawal(why error) ranks.Result {
	if m.play == nil || !errors.Is(why, ErrFuture) && (!errors.Is(why, errWarmUp) || m.starts < 2) {
		return ranks.Result{}
	}
	return ranks.Result{ID: m.id.matchID(), Seconds: m.seconds(), Reading: ranks.Reading{Withdrawn: true}}
}

// Result returns the match as the scoreboard had it. The error is NotCounted where there is nothing to store.
func (m *Match) Result(minPlaySeconds, minMatchSeconds float64) (ranks.Result, error) {
	if why := m.whyNotCounted(minMatchSeconds); why != "" {
		return ranks.Result{}, why
	}
	r := ranks.Result{
		ID:           m.id.matchID(),
		Server:       m.Server.Name,
		Map:          m.Game.Map,
		GameType:     m.gameType.Name,
		Start:        m.Game.Time.Add(time.Duration(m.play.from/gameSpeed) * time.Second),
		Seconds:      m.seconds(),
		ClockSeconds: hundredths(m.seconds() / gameSpeed),
		PlayedOut:    m.playedOut(),
		TeamGame:     m.hasTeams() && !m.play.manyTeams,
		Reading:      ranks.Reading{Revision: Revision, Exact: m.play.exact, DamagedLines: m.Damage.lineNumbers(), Corrected: m.Damage.corrected},
	}
	board := newScoreboard(m.all, m.play.from, m.now)
	if len(board) > maxEntries {
		return ranks.Result{}, fmt.Errorf("%w of %d lines on a scoreboard", ErrLimit, maxEntries)
	}
	needed := min(minPlaySeconds, r.Seconds/2)
	r.Players = board.entries(needed)
	if !slices.ContainsFunc(r.Players, func(e ranks.Entry) bool { return e.Counts }) {
		return ranks.Result{}, NotCounted(fmt.Sprintf("no human played %.0f s of it (min_play_seconds)", needed))
	}
	if r.TeamGame {
		m.play.fillTeamGame(&r, m.all, m.end, m.now)
	} else {
		board.fillFreeForAll(&r, m.play.soleWinner)
	}
	if m.play.botWon { // without a winner, the top scorer would be shown as the winner
		r.Players = append(r.Players, ranks.Entry{Name: "Unlogged bot", Bot: true, Winner: true, Seconds: r.Seconds})
	}
	m.play.fillStatistics(&r, board, m.all, m.hidesBots())
	if arena, ok := m.mod.(arenaMaster); ok {
		arena.separateRounds(&r)
	}
	return r, r.Validate()
}

func (m *Match) whyNotCounted(minMatchSeconds float64) NotCounted {
	switch {
	case !m.gameType.Ranked:
		return NotCounted(m.gameType.Name + " is not ranked, because its scores are not in the log")
	case m.play == nil && m.starts == 0:
		return "the match never started"
	case m.play == nil, m.play.practice, !m.playedOut() && m.warmUp:
		return errWarmUp
	case !m.playedOut() && m.seconds() < minMatchSeconds && !m.mayHaveLostEnd():
		return NotCounted(fmt.Sprintf("it was cut short after %.0f s, and min_match_seconds is %g", math.Floor(m.seconds()), minMatchSeconds))
	}
	return ""
}

// mayHaveLostEnd reports whether the log ends, after some play, in an unreadable line that may have been its EG line.
func (m *Match) mayHaveLostEnd() bool {
	return m.end == nil && m.checker.afterUnreadable && m.play.deaths+len(m.play.events) > 0
}

func (m *Match) playedOut() bool  { return m.end != nil && m.end.PlayedOut() }
func (m *Match) seconds() float64 { return hundredths(m.now - m.play.from) }

func (m *Match) hasTeams() bool {
	return m.gameType.Teams || !m.gameType.known && slices.ContainsFunc(m.all, func(c *connection) bool { return c.teamKnown })
}

// hundredths rounds to the log's own precision. Adding 0 turns -0 into 0.
func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }

// OrderDiffers reports whether the rebuilt scores disagree with the order of the players on the EG line,
// and whether the two could be compared at all.
func (m *Match) OrderDiffers() (differs, checked bool) {
	const rounding = 0.1
	if m.end == nil || m.play == nil || m.play.exact {
		return false, false
	}
	var scores []float64
	for _, number := range m.end.Players {
		if c := m.player(number); c != nil {
			scores = append(scores, c.score-c.earlier)
		}
	}
	for i := 1; i < len(scores); i++ {
		differs = differs || scores[i] > scores[i-1]+rounding
	}
	return differs, len(scores) > 1
}

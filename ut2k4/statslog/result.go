package statslog

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// Rules say what counts. Both are in game seconds, from the start of play.
type Rules struct {
	MinPlaySeconds  float64 // a player needs this much of a match, or half of it if that is less
	MinMatchSeconds float64 // a match that was cut short needs this much
}

// Revision rises whenever this package reads more from the same log, or reads it better.
// The store then lets the new reading of a match replace the old.
const Revision = 1

// gameSpeed is how many game seconds pass in one second of the clock (LevelInfo.TimeDilation).
const gameSpeed = 1.1

// Result returns the match as the scoreboard had it. A log that has not Ended is taken for a crashed server's.
// The error is NotCounted where there is nothing to store.
func (l *Log) Result(rules Rules) (ranks.Result, error) {
	if why := l.whyNotCounted(rules); why != "" {
		return ranks.Result{}, why
	}
	r := ranks.Result{
		ID:        l.identity.matchID(),
		Server:    l.server.Name,
		Map:       l.game.Map,
		GameType:  l.gameType.Name,
		Start:     l.game.Time.Add(time.Duration(l.play.from/gameSpeed) * time.Second),
		Seconds:   l.seconds(),
		PlayedOut: l.playedOut(),
		TeamGame:  l.hasTeams() && !l.play.manyTeams,

		ClockSeconds: hundredths(l.seconds() / gameSpeed),
		Reading:      ranks.Reading{Revision: Revision},
	}
	needed := min(rules.MinPlaySeconds, r.Seconds/2)
	board := l.scoreboard()
	r.Players = make([]ranks.Entry, len(board))
	for i, line := range board {
		e := line.Entry
		e.Counts = !e.Bot && e.Seconds >= needed
		if !r.TeamGame {
			e.Team, e.TeamSeconds = balancer.NoTeam, [2]float64{}
			for i := range e.Spells {
				e.Spells[i].Team = balancer.NoTeam
			}
		}
		r.Players[i] = e
	}
	if !slices.ContainsFunc(r.Players, func(e ranks.Entry) bool { return e.Counts }) {
		return ranks.Result{}, NotCounted(fmt.Sprintf("no human played %.0f s of it (min_play_seconds)", needed))
	}
	if r.TeamGame {
		l.settleTeams(&r)
	} else {
		r.Timeline = leadersTimeline(board, r.Seconds)
	}
	return r, r.Validate()
}

func (l *Log) whyNotCounted(rules Rules) NotCounted {
	switch {
	case !l.gameType.Ranked:
		return NotCounted(l.gameType.Name + " is not ranked, for its scores are not in the log")
	case l.play == nil && l.starts == 0:
		return "the match never started"
	case l.play == nil, l.play.practice, !l.playedOut() && l.inWarmUp():
		return "it never got past the warm-up"
	case !l.playedOut() && l.seconds() < rules.MinMatchSeconds:
		return NotCounted(fmt.Sprintf("it was cut short after %.0f s, and min_match_seconds is %g", math.Floor(l.seconds()), rules.MinMatchSeconds))
	}
	return ""
}

func (l *Log) playedOut() bool  { return l.end != nil && l.end.PlayedOut() }
func (l *Log) seconds() float64 { return hundredths(l.now - l.play.from) }

func (l *Log) hasTeams() bool {
	return l.gameType.Teams || !l.gameType.known && slices.ContainsFunc(l.all, func(c *connection) bool { return c.sure })
}

type boardLine struct {
	ranks.Entry
	person person
}

// scoreboard lists everyone who was there for some of the play, highest score first.
func (l *Log) scoreboard() []boardLine {
	board := make([]boardLine, 0, len(l.all))
	for _, p := range people(l.all) {
		if e := p.entry(l.play.from, l.now); e.Seconds > 0 || e.Score != 0 {
			board = append(board, boardLine{e, p})
		}
	}
	slices.SortStableFunc(board, func(a, b boardLine) int { return cmp.Compare(b.Score, a.Score) })
	return board
}

func (l *Log) settleTeams(r *ranks.Result) {
	scores := l.play.teamScores
	for _, c := range l.all {
		for _, s := range c.spells {
			scores[s.team] -= s.falls
		}
	}
	r.TeamScores = [2]float64{hundredths(scores[balancer.Red]), hundredths(scores[balancer.Blue])}
	if r.PlayedOut {
		r.Winner = l.play.winner(l.end, l.now, r.TeamScores[0], r.TeamScores[1])
	}
	traces := l.play.teamTraces
	r.Timeline = timeline([2][]trace{{traces[balancer.Red]}, {traces[balancer.Blue]}}, r.Seconds, r.TeamScores)
}

func leadersTimeline(board []boardLine, seconds float64) []ranks.ScorePoint {
	var sides [2][]trace
	var final [2]float64
	for i, line := range board[:min(2, len(board))] {
		sides[i], final[i] = line.person.traces(), line.Score
	}
	return timeline(sides, seconds, final)
}

// hundredths rounds to the log's own precision. Adding 0 turns -0 into 0.
func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }

// Package truth records the true result of a match, against which tests check what is read from the log.
package truth

import (
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// typicalCounters is how many counters a player has after a match. Growing a map to that size is slow.
const typicalCounters = 56

// Sheet is the scoresheet of one level. It keeps the scores that the game forgets when a player leaves or spectates.
// It records only humans, and only between Begin and Finish. Times are the log's timestamps.
type Sheet struct {
	level   *world.Level
	olStats bool // the log shows bots and accuracy

	open     bool
	date     time.Time
	began    float64
	rounds   [3]int // won, by team
	hadBots  bool
	rows     []*row
	byPlayer world.PerPlayer[*row] // nil for whoever is not playing
}

// row is the record of one key, which can have two connections at once.
type row struct {
	model.Score
	accuracy    [len(world.Weapons)]world.Accuracy
	connections int
	since       float64 // when connections became positive
}

// New returns a sheet that records nothing until Begin.
func New(level *world.Level, olStats bool) *Sheet { return &Sheet{level: level, olStats: olStats} }

// IsOpen reports whether a match that counts is being played.
func (s *Sheet) IsOpen() bool { return s.open }

// Begin starts recording, with the humans who are playing now.
func (s *Sheet) Begin(now float64) {
	s.open, s.date, s.began = true, s.level.Clock.Date(), now
	for _, p := range slices.Backward(s.level.Players) {
		if !p.IsBot() && !p.Spectator {
			s.Join(p, now)
		}
	}
}

func (s *Sheet) rowOfKey(p *world.Player) *row {
	for _, r := range s.rows {
		if r.Key == p.Person.Key {
			return r
		}
	}
	r := &row{Score: model.Score{Key: p.Person.Key, Name: p.Name, Counters: make(map[model.Counter]int, typicalCounters)}}
	s.rows = append(s.rows, r)
	return r
}

// Join records that a human has started to play.
// In 3SPN's game types it also gives them back the score that they left with, as Misc_Player.LoadPlayerData does.
func (s *Sheet) Join(p *world.Player, now float64) {
	if !s.open {
		return
	}
	r := s.rowOfKey(p)
	*s.byPlayer.Of(p) = r
	if r.connections++; r.connections == 1 {
		r.since = now
		if s.level.Type.Is3SPN() {
			p.Score, r.Points = r.Points, 0
		}
	}
}

// Leave records that a human has stopped playing, and adds their score to the sheet.
func (s *Sheet) Leave(p *world.Player, now float64) {
	if !s.open {
		return
	}
	r := s.rowOfKey(p)
	*s.byPlayer.Of(p) = nil
	r.Points += p.Score
	r.Team = p.Team
	if p.Name != world.DefaultName {
		r.Name = p.Name
	}
	if r.connections--; r.connections == 0 {
		r.Seconds += now - r.since
	}
}

// CountSecond adds one second to everyone's time on their team. Of two connections with one key, the older counts.
func (s *Sheet) CountSecond() {
	if !s.open {
		return
	}
	s.hadBots = s.hadBots || s.level.NumBots > 0
	for _, p := range s.level.Players {
		if r := *s.byPlayer.Of(p); r != nil && p.Team != model.NoTeam && (p.Stale || r.connections == 1) {
			r.TeamSeconds[p.Team.Index()] += world.TimeDilation
		}
	}
}

// CountRound records that a team has won a round.
func (s *Sheet) CountRound(winner model.Team) { s.rounds[winner]++ }

// CountRounding adds to p's Score.Rounding if the log has to round the points that p was just given.
func (s *Sheet) CountRounding(p *world.Player, points float64) {
	if s.open && !p.IsBot() && points != math.Trunc(points) {
		s.rowOfKey(p).Rounding += 0.005
	}
}

// Finish stops recording and returns the result. The caller fills in Log and Reason.
func (s *Sheet) Finish(now float64) model.Match {
	l := s.level
	for _, p := range slices.Backward(l.Players) {
		if !p.IsBot() && !p.Spectator {
			s.Leave(p, now)
		}
	}
	s.open = false
	m := model.Match{
		Map: l.Map, Start: s.date, Seconds: now - s.began, PlayedOut: l.Phase == model.Over,
		TeamScores: l.TeamScores(), Rounds: [2]int(s.rounds[model.Red:]), Bots: s.hadBots,
	}
	if m.PlayedOut {
		m.Winner = l.LeadingTeam()
		if best := l.Leader(); best != nil && !best.IsBot() && !l.Type.TeamGame() {
			m.Champion = best.Person.Key
		}
	}
	for _, r := range s.rows {
		r.moveAccuracyToCounters()
		m.Players = append(m.Players, r.Score)
	}
	s.rows = nil
	return m
}

package rating

import (
	"math"
	"time"
)

// Update learns from one match. Matches must come in order of Start.
// A match with fewer than two humans teaches nothing, as there is nobody to compare with.
func (m *Model) Update(match Match) {
	var room [32]line // spares all but the largest matches an allocation
	l := lesson{lines: room[:0], seconds: match.length()}
	typeID := m.gameType(match.GameType).ID
	for i := range match.Entries {
		if e := &match.Entries[i]; e.usable() {
			l.lines = append(l.lines, line{forecast: m.all.forecast(e.Player.record, typeID, match.Start), entry: e})
		}
	}
	if len(l.lines) < 2 {
		return
	}
	var bots Bots
	if len(match.Bots) > 0 {
		bots = m.Bots(match.Server)
	}
	l.all, l.kind = &m.all, m.addGameType(match.GameType)
	l.all.fade(l.kind)
	l.seat()
	if s, ok := l.learnFromScores(); ok {
		m.learnBots(&match, &s)
	}
	l.learnFromOutcome(&match, bots)
	l.kind.learnScoring(&match)
	l.record(match.Start)
}

// usable keeps one absurd figure, or one that is not a number, from spoiling every later rating.
func usable(score, seconds float64) bool {
	const absurd = 1e15
	return seconds >= 1/absurd && seconds < absurd && math.Abs(score) < absurd
}

func (e *Entry) usable() bool { return usable(e.Score, e.Seconds) }

// length is never less than anyone's time in the match.
func (m *Match) length() float64 {
	seconds := m.Seconds
	for i := range m.Entries {
		if e := &m.Entries[i]; e.usable() {
			seconds = max(seconds, e.Seconds)
		}
	}
	return seconds
}

// stake is 1 for a whole match on red, -1 on blue, and in between for part of one or a spell on each.
func (e *Entry) stake(length float64) float64 { return (e.TeamSeconds[0] - e.TeamSeconds[1]) / length }

// lesson is one match being learnt from.
type lesson struct {
	all     *community
	kind    *gameType
	lines   []line
	seconds float64
	// The following are 1 for an ordinary match, and fall to 0 as it says less.
	length   float64
	company  float64 // falls as the humans are so few that the match was mostly against bots
	evenness float64 // falls as bots must have stood in on one team
}

// line is one player's part in a lesson.
type line struct {
	forecast
	entry  *Entry
	side   int     // 0 for red, 1 for blue: where they played longest. In a free-for-all everyone is on 0.
	share  float64 // of the match that they played
	stake  float64 // see Entry.stake
	rate   float64 // score per second
	effort float64 // 1, falling to 0 for a game that looks thrown away
	trust  float64 // effort, less where they had the bots to themselves or kept killing themselves
	// The evidence on their level, as the gradient and the curvature of its log likelihood.
	pull, weight float64
}

// seat works out who played where and how much the match can say.
func (l *lesson) seat() {
	var humans [2]float64
	var longest, runnerUp float64
	for i := range l.lines {
		p := &l.lines[i]
		p.share, p.stake, p.rate = p.entry.Seconds/l.seconds, p.entry.stake(l.seconds), p.entry.Score/p.entry.Seconds
		if p.stake < 0 {
			p.side = 1
		}
		humans[p.side] += p.share
		longest, runnerUp = max(longest, p.share), max(runnerUp, min(longest, p.share))
		l.all.Field.add(p.level, p.share)
		l.all.Green.add(p.unknown, p.share)
	}
	for i := range l.lines {
		p := &l.lines[i]
		p.effort, p.trust = 1, square(square(min(1, runnerUp/p.share)))
	}
	crowd := humans[0] + humans[1]
	l.kind.Seconds.add(l.seconds, 1)
	l.kind.Crowd.add(crowd, crowd)
	l.length = min(1, l.seconds/l.kind.Seconds.mean(0, 0))
	l.company = l.kind.company(crowd)
	l.evenness = square(min(humans[0], humans[1]) / max(humans[0], humans[1]))
}

// record turns the evidence on each player into a performance in their record.
func (l *lesson) record(start time.Time) {
	drift := l.all.drift()
	inflation := l.all.Field.mean(1, 100) - 1
	for i := range l.lines {
		p := &l.lines[i]
		if p.weight < 1e-6 {
			p.entry.Player.record.Thrown = p.record.Thrown
			continue
		}
		performance := p.level + p.pull/p.weight - inflation
		games := p.share * p.trust * l.company
		// Luck does not repeat, so what a performance has in common with the career is the spread of true levels.
		l.all.Spread.add((performance-1)*float64(p.record.Career.Mean-1), games*(1-p.unknown))
		p.record.add(performance, p.weight, games, drift, l.kind.ID)
		p.record.Last = start.Unix()
		if !p.entry.Helped || !l.lowers(p.entry.Player.record, p.record, start) {
			p.entry.Player.record = p.record
		}
	}
}

// lowers reports whether after is rated below before, overall or in this game type.
func (l *lesson) lowers(before, after record, now time.Time) bool {
	for _, typeID := range [...]uint32{unseen.ID, l.kind.ID} {
		if l.all.estimate(after, typeID, now).Value < l.all.estimate(before, typeID, now).Value {
			return true
		}
	}
	return false
}

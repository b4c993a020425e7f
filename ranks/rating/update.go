package rating

import (
	"math"
	"time"
)

// Update learns from one match. Matches must come in order of Start.
// A match with fewer than two humans teaches nothing, as there is nobody to compare with.
func (m *Model) Update(match Match) {
	var buffer [32]participant // avoids an allocation in all but the largest matches
	u := matchUpdate{players: buffer[:0], seconds: match.length()}
	typeID := m.gameType(match.GameType).ID
	for i := range match.Entries {
		if e := &match.Entries[i]; e.usable() {
			u.players = append(u.players, participant{forecast: m.all.forecast(e.Player.record, typeID, match.Start), entry: e})
		}
	}
	if len(u.players) < 2 {
		return
	}
	var bots Bots
	if len(match.Bots) > 0 {
		bots = m.Bots(match.Server)
	}
	u.all, u.gameType = &m.all, m.addGameType(match.GameType)
	u.all.decay(u.gameType)
	u.initPlayers()
	if s, ok := u.learnFromScores(); ok {
		m.learnBots(&match, &s)
	}
	u.learnFromOutcome(&match, bots)
	u.gameType.learnScoring(&match)
	u.recordPerformances(match.Start)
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

// stake is 1 for a whole match on red and -1 on blue. It is in between for part of a match, or time on both teams.
func (e *Entry) stake(length float64) float64 { return (e.TeamSeconds[0] - e.TeamSeconds[1]) / length }

// matchUpdate holds the working state of one Update.
type matchUpdate struct {
	all      *community
	gameType *gameType
	players  []participant
	seconds  float64
	// The following weights are 1 for an ordinary match, and fall towards 0 as the match becomes less informative.
	length     float64
	attendance float64 // low if there were so few humans that the match was mostly against bots
	evenness   float64 // low if one team had far fewer humans, so that bots must have filled it
}

// participant is one player in a matchUpdate.
type participant struct {
	forecast
	entry  *Entry
	side   int     // 0 for red, 1 for blue: where they played longest. In a free-for-all everyone is on 0.
	share  float64 // of the match that they played
	stake  float64 // see Entry.stake
	rate   float64 // score per second
	effort float64 // 1, falling to 0 for a game that looks thrown away
	trust  float64 // effort, less where they had the bots to themselves or kept killing themselves
	// The evidence on their level, as the gradient and the curvature of its log likelihood.
	gradient, curvature float64
}

// initPlayers sets each player's side, share and score rate, and the match's weights.
func (u *matchUpdate) initPlayers() {
	var humans [2]float64
	var longest, runnerUp float64
	for i := range u.players {
		p := &u.players[i]
		p.share, p.stake, p.rate = p.entry.Seconds/u.seconds, p.entry.stake(u.seconds), p.entry.Score/p.entry.Seconds
		if p.stake < 0 {
			p.side = 1
		}
		humans[p.side] += p.share
		longest, runnerUp = max(longest, p.share), max(runnerUp, min(longest, p.share))
		u.all.MeanLevel.add(p.level, p.share)
		u.all.Inexperience.add(p.unknown, p.share)
	}
	for i := range u.players {
		p := &u.players[i]
		p.effort, p.trust = 1, square(square(min(1, runnerUp/p.share)))
	}
	crowd := humans[0] + humans[1]
	u.gameType.Seconds.add(u.seconds, 1)
	u.gameType.Humans.add(crowd, crowd)
	u.length = min(1, u.seconds/u.gameType.Seconds.mean(0, 0))
	u.attendance = u.gameType.attendance(crowd)
	u.evenness = square(min(humans[0], humans[1]) / max(humans[0], humans[1]))
}

// recordPerformances turns the evidence on each player into a performance in their record.
func (u *matchUpdate) recordPerformances(start time.Time) {
	drift := u.all.drift()
	inflation := u.all.MeanLevel.mean(1, 100) - 1
	for i := range u.players {
		p := &u.players[i]
		if p.curvature < 1e-6 {
			p.entry.Player.record.Thrown = p.record.Thrown
			continue
		}
		performance := p.level + p.gradient/p.curvature - inflation
		games := p.share * p.trust * u.attendance
		// Luck is independent between games, so the covariance of a performance with the career is the variance of true
		// levels.
		u.all.Spread.add((performance-1)*float64(p.record.Career.Mean-1), games*(1-p.unknown))
		p.record.add(performance, p.curvature, games, drift, u.gameType.ID)
		p.record.Last = start.Unix()
		if !p.entry.Helped || !u.lowers(p.entry.Player.record, p.record, start) {
			p.entry.Player.record = p.record
		}
	}
}

// lowers reports whether after is rated below before, overall or in this game type.
func (u *matchUpdate) lowers(before, after record, now time.Time) bool {
	for _, typeID := range [...]uint32{unknownGameType.ID, u.gameType.ID} {
		if u.all.estimate(after, typeID, now).Value < u.all.estimate(before, typeID, now).Value {
			return true
		}
	}
	return false
}

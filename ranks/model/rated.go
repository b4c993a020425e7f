package model

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Rated converts r to the input of the rating model. It calls player with the index of each human who counts or
// who was there at the start, and takes nil for a newcomer. Only those who count are changed by an update.
// Entries that get the same player, as two keys of one merged player do, become one.
func (r *Result) Rated(player func(entry int) *rating.Player) rating.Match {
	m := rating.Match{
		Server: r.Server, GameType: r.GameType, Start: r.Start, Seconds: r.Seconds,
		Entries: make([]rating.Entry, 0, len(r.Players)),
	}
	if r.TeamGame && r.PlayedOut {
		m.Outcome = [...]rating.Outcome{balancer.NoTeam: rating.Draw, balancer.Red: rating.RedWon, balancer.Blue: rating.BlueWon}[r.Winner]
		m.TeamScores, m.Swing = r.TeamScores, r.swing()
	}
	start := r.lineupSeconds()
	for i := range r.Players {
		e := &r.Players[i]
		if e.Bot {
			for _, s := range e.Spells {
				m.Bots = append(m.Bots, rating.BotSpell{
					Team: s.Team, Difficulty: s.Difficulty, Score: s.Score, Seconds: s.To - s.From, Started: s.covers(start),
				})
			}
			continue
		}
		first, started := e.spellAt(start)
		if !e.Counts && !started {
			continue
		}
		p := player(i)
		if p == nil {
			p = new(rating.Player)
		}
		at := slices.IndexFunc(m.Entries, func(e rating.Entry) bool { return e.Player == p })
		if at < 0 {
			at, m.Entries = len(m.Entries), append(m.Entries, rating.Entry{Player: p})
		}
		if started {
			m.Entries[at].StartedOn = first.Team
		}
		if e.Counts {
			e.addTo(&m.Entries[at], r.ratedScore(e), r.TeamGame)
		}
	}
	return m
}

// ratedScore returns an entry's score, adjusted for a free-for-all that is not won on points, such as ArenaMaster.
// There a round is worth as much as killing everyone else, and the winner counts as having scored as much as anyone.
func (r *Result) ratedScore(e *Entry) float64 {
	if r.TeamGame {
		return e.Score
	}
	withRounds := func(e *Entry) float64 { return e.Score + float64(e.Stats[RoundsWon]*(len(r.Players)-1)) }
	score := withRounds(e)
	if !e.Winner {
		return score
	}
	for i := range r.Players {
		if other := &r.Players[i]; other.Counts {
			score = max(score, withRounds(other))
		}
	}
	return score
}

func (e *Entry) addTo(sum *rating.Entry, score float64, teamGame bool) {
	sum.Score += score
	sum.Seconds += e.Seconds
	sum.Suicides += e.Suicides
	sum.Helped = sum.Helped || e.Helped
	switch {
	case !teamGame:
	case e.TeamSeconds != [2]float64{}:
		sum.TeamSeconds[0] += e.TeamSeconds[0]
		sum.TeamSeconds[1] += e.TeamSeconds[1]
	case e.Team != balancer.NoTeam:
		sum.TeamSeconds[e.Team.Index()] += e.Seconds
	}
}

// swing computes rating.Match.Swing.
func (r *Result) swing() (sum float64) {
	before := 0.0
	for _, p := range r.Timeline {
		lead := p.Scores[0] - p.Scores[1]
		sum += (lead - before) * (lead - before)
		before = lead
	}
	return sum
}

// lineupSeconds returns the time at which to take the starting line-up. The game spawns no bot until play has begun,
// so this is after the bots of the first few seconds have arrived.
func (r *Result) lineupSeconds() float64 {
	const botsArriveBy = 10
	moment := 1.0
	for i := range r.Players {
		for _, s := range r.Players[i].Spells {
			if r.Players[i].Bot && s.From <= botsArriveBy {
				moment = max(moment, s.From)
			}
		}
	}
	return moment
}

func (s Spell) covers(seconds float64) bool { return s.From <= seconds && seconds < s.To }

func (e *Entry) spellAt(seconds float64) (Spell, bool) {
	for _, s := range e.Spells {
		if s.covers(seconds) {
			return s, true
		}
	}
	return Spell{}, false
}

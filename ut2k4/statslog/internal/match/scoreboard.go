package match

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// maxEntries is the most lines on a scoreboard. It leaves room in a result for an unlogged bot that has won.
const maxEntries = 1023

// scoreboard lists everyone who was there for some of the play, highest score first.
type scoreboard []boardLine

type boardLine struct {
	ranks.Entry
	person person
}

// newScoreboard sums up the connections of a match that ran from start to end.
func newScoreboard(all []*connection, start, end float64) scoreboard {
	board := make(scoreboard, 0, len(all))
	for _, p := range people(all) {
		if e := p.entry(start, end); e.Seconds > 0 || e.Score != 0 {
			board = append(board, boardLine{e, p})
		}
	}
	slices.SortStableFunc(board, func(a, b boardLine) int { return cmp.Compare(b.Score, a.Score) })
	return board
}

// entries returns the players of a result. The match counts for the humans who have played minSeconds of it.
func (b scoreboard) entries(minSeconds float64) []ranks.Entry {
	entries := make([]ranks.Entry, len(b))
	for i := range b {
		entries[i] = b[i].Entry
		entries[i].Counts = !b[i].Bot && b[i].Seconds >= minSeconds
	}
	return entries
}

// fillFreeForAll clears the teams in r, marks the winner unless that is nil, and adds the timeline of the two leaders.
func (b scoreboard) fillFreeForAll(r *ranks.Result, winner *connection) {
	for i := range b {
		e := &r.Players[i]
		e.Team, e.TeamSeconds = balancer.NoTeam, [2]float64{}
		e.Winner = r.PlayedOut && slices.Contains(b[i].person, winner)
		for i := range e.Spells {
			e.Spells[i].Team = balancer.NoTeam
		}
	}
	var sides [2][]scoreHistory
	var final [2]float64
	for i := range min(2, len(b)) {
		sides[i], final[i] = b[i].person.histories(), b[i].Score
	}
	r.Timeline = timeline(sides, r.Seconds, final)
}

// fillTeamGame adds the team scores, the rounds, the winner and the timeline to r.
func (p *play) fillTeamGame(r *ranks.Result, all []*connection, end *event.EndGame, now float64) {
	scores := p.teamScores
	for _, c := range all {
		for _, s := range c.spells {
			scores[s.team] -= s.worldDeaths
		}
	}
	r.Rounds = [2]int(p.rounds[balancer.Red:])
	r.TeamScores = [2]float64{hundredths(scores[balancer.Red]), hundredths(scores[balancer.Blue])}
	if r.PlayedOut {
		r.Winner = p.winner(end, now, r.TeamScores[0], r.TeamScores[1])
	}
	r.Timeline = timeline([2][]scoreHistory{{p.teamHistories[balancer.Red]}, {p.teamHistories[balancer.Blue]}}, r.Seconds, r.TeamScores)
}

// winner names the team that won a match that was played out, or NoTeam for a draw.
func (p *play) winner(end *event.EndGame, at, red, blue float64) balancer.Team {
	switch {
	case end.Reason == "draw":
		return balancer.NoTeam
	case end.Reason == "lastman" && p.lastVictim.at == at && p.lastVictim.player != nil:
		return p.lastVictim.player.team.Other()
	case end.Reason == "teamscorelimit" && p.teamsScoreKills && !p.exact && p.lastGainer != balancer.NoTeam:
		return p.lastGainer // unlogged bots can leave the totals off by a few
	case red > blue:
		return balancer.Red
	case blue > red:
		return balancer.Blue
	case p.redMayBeLow && !p.exact: // team deathmatch has no draws, and only red's total can be too low
		return balancer.Red
	}
	return balancer.NoTeam
}

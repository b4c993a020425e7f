package ranks

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Rated gives r as the rating learns from it. It calls player with the index of each entry that counts.
// Entries that get the same player, as two keys of one merged player do, become one.
func (r *Result) Rated(player func(entry int) *rating.Player) rating.Match {
	m := rating.Match{GameType: r.GameType, Start: r.Start, Seconds: r.Seconds, Entries: make([]rating.Entry, 0, len(r.Players))}
	if r.TeamGame && r.PlayedOut {
		m.Outcome = [...]rating.Outcome{balancer.NoTeam: rating.Draw, balancer.Red: rating.RedWon, balancer.Blue: rating.BlueWon}[r.Winner]
	}
	for i := range r.Players {
		e := &r.Players[i]
		if e.Bot || !e.Counts {
			continue
		}
		p := player(i)
		at := slices.IndexFunc(m.Entries, func(e rating.Entry) bool { return e.Player == p })
		if at < 0 {
			at, m.Entries = len(m.Entries), append(m.Entries, rating.Entry{Player: p})
		}
		sum := &m.Entries[at]
		sum.Score += e.Score
		sum.Seconds += e.Seconds
		sum.Suicides += e.Suicides
		if r.TeamGame {
			split := e.TeamSeconds
			if split == [2]float64{} {
				split = oneSide(e.Team, e.Seconds)
			}
			sum.TeamSeconds[0] += split[0]
			sum.TeamSeconds[1] += split[1]
		}
	}
	return m
}

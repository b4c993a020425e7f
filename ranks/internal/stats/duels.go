package stats

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/model"
)

const (
	shownDuels   = 5  // nemeses, and victims
	latestShared = 10 // matches of two players
)

// A duel is how often one player killed another, and was killed by them.
type duel struct{ kills, deaths int }

// duels holds one player's duels, by the other player's number.
type duels map[uint32]duel

// add counts player's kills and deaths in one match.
func (all duels) add(player uint32, m *standings.Match) {
	for i := range m.Participants {
		killer := m.Participants[i].Player
		for entry, kills := range m.Participants[i].Victims {
			if entry >= len(m.Participants) {
				break
			}
			switch victim := m.Participants[entry].Player; {
			case killer == victim:
			case killer == player:
				all[victim] = duel{all[victim].kills + kills, all[victim].deaths}
			case victim == player:
				all[killer] = duel{all[killer].kills, all[killer].deaths + kills}
			}
		}
	}
}

// killsOf returns how often one player killed another in m.
func killsOf(m *standings.Match, killer, victim uint32) (sum int) {
	for i := range m.Participants {
		if m.Participants[i].Player != killer {
			continue
		}
		for entry, kills := range m.Participants[i].Victims {
			if entry < len(m.Participants) && m.Participants[entry].Player == victim {
				sum += kills
			}
		}
	}
	return sum
}

// recentDuels counts the kills in the last model.DuelGames of games.
func recentDuels(v *standings.View, p *standings.Player, games standings.Games) duels {
	games = games.Latest(model.DuelGames)
	all, m := make(duels, 8*games.Len()), new(standings.Match)
	for number := range games.Matches {
		all.add(p.Number, v.ReadMatch(number, m))
	}
	return all
}

// top returns the duels with the highest count, leaving out hidden players. Among equal counts, the most one-sided duel comes first.
func (all duels) top(v *standings.View, count func(duel) int) []model.Duel {
	order := func(a, b model.Duel) int {
		return cmp.Or(count(duel{b.Kills, b.Deaths})-count(duel{a.Kills, a.Deaths}), a.Kills+a.Deaths-b.Kills-b.Deaths, cmp.Compare(a.ID, b.ID))
	}
	top := make([]model.Duel, 0, shownDuels+1)
	for number, d := range all {
		if len(top) == shownDuels && count(d) < count(duel{top[shownDuels-1].Kills, top[shownDuels-1].Deaths}) {
			continue
		}
		if other := v.PlayerAt(number); count(d) > 0 && other.Listed() {
			next := model.Duel{PlayerRef: refOf(other), Kills: d.kills, Deaths: d.deaths}
			at, _ := slices.BinarySearchFunc(top, next, order)
			top = slices.Insert(top, at, next)[:min(len(top)+1, shownDuels)]
		}
	}
	return top
}

type pairKey [2]uint32

// A pairSum sums up the matches that two players shared, from the first one's point of view.
type pairSum struct {
	against, together model.Outcomes
	duel
	logged bool // whether any of the logs records who killed whom
}

// HeadToHead compares two listed players.
func HeadToHead(v *standings.View, a, b *standings.Player) model.HeadToHead {
	shared := v.Games(a).Shared(v.Games(b))
	sum := standings.Cached(v, pairKey{a.Number, b.Number}, func(sum pairSum, since int) pairSum {
		m := new(standings.Match)
		known, _ := slices.BinarySearch(shared, uint32(since))
		for _, number := range shared[known:] {
			v.ReadMatch(number, m)
			own, other := m.ParticipantOf(a.Number), m.ParticipantOf(b.Number)
			if own == nil || other == nil {
				break // the transaction has failed on a damaged record
			}
			if opponents, ending := m.Versus(own, other); opponents {
				countEnding(&sum.against, ending)
			} else {
				countEnding(&sum.together, ending)
			}
			sum.kills += killsOf(m, a.Number, b.Number)
			sum.deaths += killsOf(m, b.Number, a.Number)
			sum.logged = sum.logged || m.VictimsLogged
		}
		return sum
	})
	answer := model.HeadToHead{Players: [2]model.PlayerRef{refOf(a), refOf(b)}, Against: sum.against, Together: sum.together, Latest: []model.SharedMatch{}}
	if sum.logged {
		answer.Kills = &[2]int{sum.kills, sum.deaths}
	}
	for _, number := range shared[max(len(shared)-latestShared, 0):] {
		m := v.Match(number)
		row := model.SharedMatch{MatchInfo: m.MatchInfo}
		for i, p := range [...]*standings.Player{a, b} {
			if part := m.ParticipantOf(p.Number); part != nil {
				row.Teams[i], row.Scores[i] = part.Team, part.Score.Float()
			}
		}
		answer.Latest = append(answer.Latest, row)
	}
	slices.SortStableFunc(answer.Latest, func(x, y model.SharedMatch) int { return y.Start.Compare(x.Start) })
	return answer
}

func countEnding(o *model.Outcomes, ending standings.Ending) {
	o.Games++
	switch ending {
	case standings.Won:
		o.Wins++
	case standings.Lost:
		o.Losses++
	case standings.Drawn:
		o.Draws++
	}
}

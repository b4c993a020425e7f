package stats

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/model"
)

const shownDuels, latestShared = 5, 10

// A duel is how often one player killed another, and was killed by them.
type duel struct{ kills, deaths int }

// duels are one player's, by the number of the other.
type duels map[uint32]duel

// add counts the kills in one match, and reports whether its log could tell them.
func (all duels) add(player uint32, lines []line) (logged bool) {
	victims := func(killer, victim *line) int {
		if victim.seat >= len(killer.Victims) {
			return 0
		}
		return killer.Victims[victim.seat]
	}
	for i := range lines {
		own := &lines[i]
		if own.player != player {
			continue
		}
		logged = own.logged&(1<<slices.Index(kinds[:], model.WeaponKills)) != 0
		for j := range lines {
			other := &lines[j]
			if kills, deaths := victims(own, other), victims(other, own); other.player != player && kills+deaths > 0 {
				d := all[other.player]
				all[other.player] = duel{d.kills + kills, d.deaths + deaths}
			}
		}
	}
	return logged
}

type duelsKey struct {
	careerKey
	games int // so that only a game of their own outdates the answer
}

func recentDuels(v *standings.View, p *standings.Player, scope model.Scope, matches []uint32) duels {
	return standings.Cached(v, duelsKey{careerKey{p.Number, keyOf(scope)}, len(matches)}, func(all duels, _ int) duels {
		if all == nil {
			all = duels{}
			var rd reader
			for _, number := range matches[max(len(matches)-model.DuelGames, 0):] {
				_, lines := rd.readFor(v, number, p)
				all.add(p.Number, lines)
			}
		}
		return all
	})
}

// most returns the duels with public players that have the highest count. Of equals the most one-sided comes first.
func (all duels) most(v *standings.View, count func(duel) int) []model.Duel {
	order := func(a, b model.Duel) int {
		return cmp.Or(count(duel{b.Kills, b.Deaths})-count(duel{a.Kills, a.Deaths}), a.Kills+a.Deaths-b.Kills-b.Deaths, cmp.Compare(a.ID, b.ID))
	}
	top := make([]model.Duel, 0, shownDuels+1)
	for number, d := range all {
		if other := v.PlayerAt(number); count(d) > 0 && other.Listed() {
			next := model.Duel{PlayerRef: refOf(other), Kills: d.kills, Deaths: d.deaths}
			at, _ := slices.BinarySearchFunc(top, next, order)
			top = slices.Insert(top, at, next)[:min(len(top)+1, shownDuels)]
		}
	}
	return top
}

type pairKey [2]uint32

// A rivalry sums up the matches of two players, from the first one's side.
type rivalry struct {
	against, together model.Outcomes
	duel
	logged bool // a log could tell the duel
}

// HeadToHead compares two listed players.
func HeadToHead(v *standings.View, a, b *standings.Player) model.HeadToHead {
	shared := sharedMatches(v.Games(a), v.Games(b))
	sum := standings.Cached(v, pairKey{a.Number, b.Number}, func(sum rivalry, since int) rivalry {
		all := duels{b.Number: sum.duel}
		var rd reader
		for _, number := range appliedSince(shared, since) {
			m, lines := rd.readFor(v, number, a)
			own, other := m.SeatOf(a.Number), m.SeatOf(b.Number)
			if own == nil || other == nil {
				break // the transaction has failed on a damaged record
			}
			if opponents, ending := m.Versus(own, other); opponents {
				countEnding(&sum.against, ending)
			} else {
				countEnding(&sum.together, ending)
			}
			sum.logged = all.add(a.Number, lines) || sum.logged
		}
		sum.duel = all[b.Number]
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
			if seat := m.SeatOf(p.Number); seat != nil {
				row.Teams[i], row.Scores[i] = seat.Team, seat.Score.Float()
			}
		}
		answer.Latest = append(answer.Latest, row)
	}
	slices.SortStableFunc(answer.Latest, func(x, y model.SharedMatch) int { return y.Start.Compare(x.Start) })
	return answer
}

func sharedMatches(a, b standings.Games) (shared []uint32) {
	for i, j := 0, 0; i < a.Len() && j < b.Len(); {
		switch x, y := a.Match(i), b.Match(j); {
		case x < y:
			i++
		case x > y:
			j++
		default:
			shared, i, j = append(shared, x), i+1, j+1
		}
	}
	return shared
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

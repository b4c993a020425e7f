package balancer

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

// These say how much wider the gap may get to keep friends together, and to avoid the flaws that quality counts.
// Both are shares of an average player's skill, and about as large as the error in a few players' ratings.
const (
	partyAllowance = 0.3
	flawAllowance  = 0.25
)

// maxCompared bounds how many splits with the same number of swaps are compared by quality.
const maxCompared = 1 << 11

// searchPool saves allocating a megabyte for each draw of a full server.
var searchPool = sync.Pool{New: func() any { return new(search) }}

// fair returns the Fair split of players sorted best first. It starts from one draft,
// or from two that give the odd player to different teams.
func fair(ranked []Player, drafts [][]Team, s Settings) []Team {
	humans := len(ranked)
	// The place of a missing player is filled by a bot now, and by whoever joins later.
	// Leaving room for a typical player keeps the teams even through both.
	if t := totalsDrawn(ranked, drafts[0]); humans%2 == 1 && s.botCount(t.shorter(), t) > s.botCount(t.shorter().Other(), t) {
		skills := s.botSkills(t)
		ranked = append(slices.Clip(ranked), Player{Skill: skills[nearest(skills, s.typical(t))]})
		drafts = [][]Team{append(slices.Clip(drafts[0]), t.shorter())}
	}

	best := bestSplit(ranked, drafts, nil, s)
	allowed := best.gap + partyAllowance*totalsDrawn(ranked, drafts[0]).mean()
	var kept [][]int
	parties := partiesOf(ranked)
	if len(parties) > 0 {
		// Try all parties at once first: two strong pairs can offset each other where neither could be kept alone.
		if all := bestSplit(ranked, drafts, parties, s); all.gap <= allowed {
			best, parties = all, nil
		}
	}
	for _, party := range parties {
		if next := bestSplit(ranked, drafts, append(slices.Clip(kept), party), s); next.gap <= allowed {
			best, kept = next, append(kept, party)
		}
	}

	teams := make([]Team, humans)
	for place := range teams {
		teams[place] = Blue
		if best.red.has(place) {
			teams[place] = Red
		}
	}
	return teams
}

// bestSplit returns the split with the fewest swaps from any of the drafts that is within tolerance of the closest,
// and of those the one of best quality. To avoid a flaw it goes on to more swaps, and then to wider gaps.
func bestSplit(ranked []Player, drafts [][]Team, parties [][]int, s Settings) quality {
	searches, closest := make([]draftSearch, len(drafts)), math.Inf(1)
	for i, teams := range drafts {
		searches[i] = newDraftSearch(ranked, teams, parties, searchPool.Get().(*search))
		defer searchPool.Put(searches[i].search)
		below, above := searches[i].nearest()
		closest = min(closest, -below, above)
	}
	t, scorer := totalsDrawn(ranked, drafts[0]), newScorer(ranked)
	var best quality
	found := false
	for _, allowance := range [...]float64{0, flawAllowance / 4, flawAllowance / 2, flawAllowance} {
		if allowance > 0 && s.Tolerance == 0 {
			break // the admin wants the closest teams, whatever they look like
		}
		for swaps := 0; swaps <= len(ranked)/2; swaps++ {
			next, ok := bestAfter(searches, swaps, closest+s.allowedGap(t)+allowance*t.mean(), scorer)
			if ok && (!found || next.flaws() < best.flaws()) {
				best, found = next, true
			}
			if found && best.flaws() == 0 {
				return best
			}
		}
	}
	return best
}

// bestAfter returns the split of best quality among those that are at most maxGap apart after this many swaps.
func bestAfter(searches []draftSearch, swaps int, maxGap float64, scorer scorer) (best quality, found bool) {
	for _, d := range searches {
		compared := 0
		for t := range d.trades(swaps, -maxGap, maxGap) {
			m := scorer.quality(d.drafted^d.places(Red, t.red)^d.places(Blue, t.blue), math.Abs(t.lead))
			if !found || m.better(best) {
				best, found = m, true
			}
			if compared++; compared == maxCompared {
				break
			}
		}
	}
	return best, found
}

// draftSearch is a draft and the search for swaps from it.
type draftSearch struct {
	*search
	drafted placeSet      // who is red
	movable [3][]placeSet // by Team, the players that the search calls item 0, 1, ...
}

func newDraftSearch(ranked []Player, teams []Team, parties [][]int, s *search) draftSearch {
	teams, parties = unite(ranked, slices.Clone(teams), parties)
	if len(ranked) > maxExactPlayers {
		swapGreedily(ranked, teams, setOf(slices.Concat(parties...)))
	}
	var free [3][][]int
	for place, team := range teams {
		group := []int{place}
		if i := slices.IndexFunc(parties, func(party []int) bool { return slices.Contains(party, place) }); i >= 0 {
			group = parties[i]
		}
		if group[0] == place && !slices.ContainsFunc(group, func(member int) bool { return ranked[member].pinned() }) {
			free[team] = append(free[team], group)
		}
	}
	d := draftSearch{search: s, drafted: redOf(teams)}
	var items [3][]item
	for team, groups := range free {
		// If there are too many to search, take a sample from the whole range of skill.
		count := min(len(groups), maxMovables)
		for i := range count {
			group := groups[i*len(groups)/count]
			it := item{size: len(group)}
			for _, member := range group {
				it.weight += ranked[member].Skill
			}
			d.movable[team], items[team] = append(d.movable[team], setOf(group)), append(items[team], it)
		}
	}
	d.reset(items[Red], items[Blue], totalsDrawn(ranked, teams).lead())
	return d
}

func (d draftSearch) places(team Team, members uint16) (set placeSet) {
	for ; members != 0; members &= members - 1 {
		set |= d.movable[team][bits.TrailingZeros16(members)]
	}
	return set
}

// swapGreedily repeats the best single swap while that helps. It gives a closer start where not every player can be searched.
func swapGreedily(ranked []Player, teams []Team, fixed placeSet) {
	free := func(place int, team Team) bool {
		return teams[place] == team && !ranked[place].pinned() && !fixed.has(place)
	}
	for range MaxPlayers {
		lead := totalsDrawn(ranked, teams).lead()
		red, blue, least := 0, 0, math.Abs(lead)
		for i, p := range ranked {
			for j, q := range ranked {
				if gap := math.Abs(lead - 2*(p.Skill-q.Skill)); gap < least && free(i, Red) && free(j, Blue) {
					red, blue, least = i, j, gap
				}
			}
		}
		if red == blue {
			return
		}
		teams[red], teams[blue] = Blue, Red
	}
}

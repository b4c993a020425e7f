package balancer

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

// What it may add to the gap to keep friends together, and to spread newcomers or vary the teams.
// Both are shares of an average player, of the size of the error in a few players' ratings.
const (
	partyAllowance = 0.3
	faultAllowance = 0.25
)

// maxCompared bounds how many equally good splits are compared on their merits.
const maxCompared = 1 << 11

// searches spares a full server's draw a megabyte of garbage.
var searches = sync.Pool{New: func() any { return new(search) }}

// fair improves on the drafts, which differ in the team that has the odd player.
func fair(ranked []Player, drafts [][]Team, s Settings) []Team {
	humans := len(ranked)
	// The place of a missing player is filled by a bot now, and by whoever joins later.
	// Leaving room for a typical player keeps the teams even through both.
	if t := sidesDrawn(ranked, drafts[0]); humans%2 == 1 && s.botCount(t.shorter(), t) > s.botCount(t.shorter().Other(), t) {
		skills := s.botSkills(t)
		ranked = append(slices.Clip(ranked), Player{Skill: skills[nearest(skills, s.typical(t))]})
		drafts = [][]Team{append(slices.Clip(drafts[0]), t.shorter())}
	}

	best := bestSplit(ranked, drafts, nil, s)
	allowed := best.gap + partyAllowance*sidesDrawn(ranked, drafts[0]).mean()
	var kept [][]int
	parties := partiesOf(ranked)
	if len(parties) > 0 {
		// Two strong pairs can be kept apart from each other where neither could be kept alone.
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
// and of those the one with most merit. To avoid a fault it goes on to more swaps, and then to wider gaps.
func bestSplit(ranked []Player, drafts [][]Team, parties [][]int, s Settings) merit {
	starts, closest := make([]start, len(drafts)), math.Inf(1)
	for i, teams := range drafts {
		starts[i] = newStart(ranked, teams, parties, searches.Get().(*search))
		defer searches.Put(starts[i].search)
		below, above := starts[i].nearest()
		closest = min(closest, -below, above)
	}
	t, judge := sidesDrawn(ranked, drafts[0]), newJudge(ranked)
	var best merit
	found := false
	for _, share := range [...]float64{0, faultAllowance / 4, faultAllowance / 2, faultAllowance} {
		if share > 0 && s.Tolerance == 0 {
			break // the admin wants the closest teams, whatever they look like
		}
		for swaps := 0; swaps <= len(ranked)/2; swaps++ {
			next, ok := bestAfter(starts, swaps, closest+s.slack(t)+share*t.mean(), judge)
			if ok && (!found || next.faults() < best.faults()) {
				best, found = next, true
			}
			if found && best.faults() == 0 {
				return best
			}
		}
	}
	return best
}

// bestAfter returns the split with most merit among those that are at most maxGap apart after this many swaps.
func bestAfter(starts []start, swaps int, maxGap float64, judge judge) (best merit, found bool) {
	for _, st := range starts {
		compared := 0
		for t := range st.trades(swaps, -maxGap, maxGap) {
			m := judge.merit(st.drafted^st.places(Red, t.red)^st.places(Blue, t.blue), math.Abs(t.lead))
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

// start is a draft and the search for swaps from it.
type start struct {
	*search
	drafted placeSet      // who is red
	movable [3][]placeSet // by Team, the players that the search calls item 0, 1, ...
}

func newStart(ranked []Player, teams []Team, parties [][]int, trading *search) start {
	teams, parties = unite(ranked, slices.Clone(teams), parties)
	if len(ranked) > ExactPlayers {
		narrow(ranked, teams, setOf(slices.Concat(parties...)))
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
	st := start{search: trading, drafted: redOf(teams)}
	var items [3][]item
	for team, groups := range free {
		// Of too many, take some from all over the range of skill.
		count := min(len(groups), maxMovables)
		for i := range count {
			group := groups[i*len(groups)/count]
			it := item{heads: len(group)}
			for _, member := range group {
				it.weight += ranked[member].Skill
			}
			st.movable[team], items[team] = append(st.movable[team], setOf(group)), append(items[team], it)
		}
	}
	st.reset(items[Red], items[Blue], sidesDrawn(ranked, teams).lead())
	return st
}

func (st start) places(team Team, members uint16) (set placeSet) {
	for ; members != 0; members &= members - 1 {
		set |= st.movable[team][bits.TrailingZeros16(members)]
	}
	return set
}

// narrow makes the best single swap while that helps. It does the coarse work where not every player can be searched.
func narrow(ranked []Player, teams []Team, fixed placeSet) {
	free := func(place int, team Team) bool {
		return teams[place] == team && !ranked[place].pinned() && !fixed.has(place)
	}
	for range MaxPlayers {
		lead := sidesDrawn(ranked, teams).lead()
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

package balancer

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

const (
	// maxCompared bounds how many equally good splits are compared on their merits.
	maxCompared = 1 << 13
	// spareSwaps is how many swaps beyond the fewest it is worth to mend an irksome split.
	spareSwaps = 2
)

// searches spares a full server's draw a megabyte of garbage.
var searches = sync.Pool{New: func() any { return new(search) }}

// start is a draft and the search for swaps from it.
type start struct {
	*search
	teams   []Team
	sides   sides
	movable [3][]int // by Team, the places of the players that the search calls item 0, 1, ...
	// The leads for red that are good enough.
	lo, hi float64
}

// fair returns the split with the fewest swaps from any of the drafts that is good enough, and of those the one with most merit.
func fair(ranked []Player, drafts [][]Team, s Settings) []Team {
	starts := make([]*start, len(drafts))
	for i, teams := range drafts {
		if len(ranked) > ExactPlayers {
			narrow(ranked, teams, s)
		}
		starts[i] = newStart(ranked, teams, searches.Get().(*search))
		defer searches.Put(starts[i].search)
	}
	setBounds(starts, s)

	judge := newJudge(ranked)
	var best merit
	found := false
	swaps := 0
	for ; !found; swaps++ {
		best, found = bestSplit(starts, swaps, judge)
	}
	// The fewest swaps often leave a single choice, which would then come up map after map.
	for spare := 0; spare < spareSwaps && best.irksome(); spare++ {
		if next, ok := bestSplit(starts, swaps+spare, judge); ok && next.compareFaults(best) < 0 {
			best = next
		}
	}
	teams := make([]Team, len(ranked))
	for place := range teams {
		teams[place] = Blue
		if best.red>>place&1 == 1 {
			teams[place] = Red
		}
	}
	return teams
}

// narrow makes the best single swap while that helps. It does the coarse work where not every player can be searched.
func narrow(ranked []Player, teams []Team, s Settings) {
	players := slices.Clone(ranked)
	for i := range players {
		players[i].Team, players[i].Pinned = teams[i], ranked[i].pinned()
	}
	s.AddBotScaleFactor = 0 // the humans come first; see setBounds
	for range MaxPlayers {
		i, j, ok := BestSwap(players, s)
		if !ok {
			break
		}
		teams[i], teams[j] = teams[j], teams[i]
		players[i].Team, players[j].Team = teams[i], teams[j]
	}
}

func newStart(ranked []Player, teams []Team, trading *search) *start {
	st := &start{search: trading, teams: teams, sides: sidesDrawn(ranked, teams)}
	var items [3][]item
	for _, team := range [...]Team{Red, Blue} {
		var free []int
		for place, p := range ranked {
			if teams[place] == team && !p.pinned() {
				free = append(free, place)
			}
		}
		// Of too many, take some from all over the range of skill.
		count := min(len(free), maxMovables)
		for i := range count {
			place := free[i*len(free)/count]
			st.movable[team] = append(st.movable[team], place)
			items[team] = append(items[team], item{weight: ranked[place].Skill, heads: 1})
		}
	}
	st.reset(items[Red], items[Blue], st.sides.lead())
	return st
}

// setBounds decides which splits are good enough, by two tests.
//
// The humans must be within tolerance of their most even split. Judged by the gap with bots alone, any lopsided split
// would do whose gap happens to equal a bot's listed skill, which is the least certain number in the sum.
// Then the bots count: a gap that no bot makes up must also be within tolerance of what bots leave of such a split.
func setBounds(starts []*start, s Settings) {
	slack := s.slack(starts[0].sides)
	humans, field := math.Inf(1), math.Inf(1)
	for _, st := range starts {
		st.lo, st.hi = st.nearest()
		humans = min(humans, -st.lo, st.hi)
	}
	for _, st := range starts {
		for _, lead := range [...]float64{st.lo, st.hi} {
			if math.Abs(lead) <= humans+slack+roundingQuanta*st.quantum {
				field = min(field, s.fieldGap(st.sides.withLead(lead)))
			}
		}
	}
	for _, st := range starts {
		mayTrail := func(team Team) float64 {
			if s.botCount(team, st.sides) > 0 {
				return humans + slack
			}
			return min(humans, field) + slack
		}
		st.lo, st.hi = -mayTrail(Red), mayTrail(Blue)
	}
}

// bestSplit returns the split with most merit among those that are good enough after this many swaps.
func bestSplit(starts []*start, swaps int, judge judge) (best merit, found bool) {
	for _, st := range starts {
		var drafted placeSet
		for place, team := range st.teams {
			if team == Red {
				drafted |= 1 << place
			}
		}
		compared := 0
		for t := range st.trades(swaps, st.lo, st.hi) {
			m := judge.merit(drafted^st.places(Red, t.red)^st.places(Blue, t.blue), math.Abs(t.lead))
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

func (st *start) places(team Team, members uint16) (set placeSet) {
	for ; members != 0; members &= members - 1 {
		set |= 1 << st.movable[team][bits.TrailingZeros16(members)]
	}
	return set
}

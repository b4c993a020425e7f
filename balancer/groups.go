package balancer

import (
	"math/bits"
	"slices"
)

// Group is players who stay on one team, such as a platoon. A player alone is a group of one.
type Group struct {
	Size   int   // at least 1
	Weight int64 // of all of them; not negative
	Traits []Trait
}

// Trait is a quantity besides weight that both teams should have about as much of, such as players of one class.
// The caller numbers the traits.
type Trait struct {
	ID     int
	Amount int64 // not negative
}

// Add gives the group more of a trait.
func (g *Group) Add(id int, amount int64) {
	for i := range g.Traits {
		if g.Traits[i].ID == id {
			g.Traits[i].Amount += amount
			return
		}
	}
	g.Traits = append(g.Traits, Trait{id, amount})
}

// Amount returns how much of a trait the group has.
func (g *Group) Amount(id int) int64 {
	for _, t := range g.Traits {
		if t.ID == id {
			return t.Amount
		}
	}
	return 0
}

// AnyGap is the value in Gaps that sets no limit.
const AnyGap = 1 << 60

// Gaps are the most that two teams may differ by.
type Gaps struct {
	Size, Weight int64
	Traits       []int64 // by ID, for every trait in use
}

// GroupSplitter splits groups into two teams. The zero value is ready, and keeps its memory from one use to the next.
type GroupSplitter struct {
	backtracker
	search  search
	items   [3][]item // by Team
	movable [3][]int  // by Team, the groups that those items are
	moved   []int
}

// Split reports whether the groups make two teams within the gaps, and how many steps it took to find out.
// It gives up after maxSteps. It is quickest if the groups that are hardest to place come first, and equal ones are adjacent.
// The groups and gaps must not change before Even has been called.
func (s *GroupSplitter) Split(groups []Group, gaps Gaps, maxSteps int) (ok bool, steps int) {
	s.prepare(groups, gaps)
	return s.solve(maxSteps)
}

// evenRounds are the searches that Even makes in turn. Each further movable group doubles the cost,
// so the wider search runs only for the few splits that need it.
var evenRounds = [...]struct {
	movables int     // how many groups of each team may move
	above    float64 // the search runs only if the gap is above this share of a team's weight
}{{6, 0.002}, {7, 0.025}}

// evenSteps bounds the attempt to keep the stricter gaps.
const evenSteps = 200

// Even trades groups to narrow the gap in weight, after a Split that succeeded. It keeps within the gaps given to Split,
// and within the stricter ones for traits if it quickly finds such a split.
// It returns a team for each group, valid until the next Split, and the gap in weight.
func (s *GroupSplitter) Even(stricter []int64) (teams []Team, weightGap int64) {
	loose := s.gaps.Traits
	s.gaps.Traits = stricter
	if !s.traitsWithinGaps(s.lead) {
		if ok, _ := s.solve(evenSteps); !ok {
			s.gaps.Traits = loose
		}
	}
	for i, round := range evenRounds {
		if enough := round.above * float64(s.totalWeight) / 2; float64(abs64(s.weightLead)) > enough {
			s.chooseMovable(round.movables, i*len(s.groups)/len(evenRounds))
			s.makeBestTrade(enough)
		}
	}
	return s.teams, abs64(s.weightLead)
}

// chooseMovable chooses what the search may move: groups of as many different weights as there is room for.
// It goes backwards, because the last groups are the easiest to place, and first skips some.
func (s *GroupSplitter) chooseMovable(movables, skip int) {
	for team := range s.items {
		s.items[team], s.movable[team] = s.items[team][:0], s.movable[team][:0]
	}
	n := len(s.groups)
	for _, repeats := range [...]bool{false, true} {
		for k := range n {
			i := (2*n - 1 - k - skip) % n
			team, it := s.teams[i], item{weight: float64(s.groups[i].Weight), size: s.groups[i].Size}
			if len(s.items[team]) < movables && !slices.Contains(s.movable[team], i) && (repeats || !slices.Contains(s.items[team], it)) {
				s.items[team], s.movable[team] = append(s.items[team], it), append(s.movable[team], i)
			}
		}
	}
	s.search.reset(s.items[Red], s.items[Blue], float64(s.weightLead))
}

func (s *GroupSplitter) makeBestTrade(enough float64) {
	var best trade
	gap := float64(abs64(s.weightLead))
	for size := 1; size <= s.search.maxSize() && gap > enough; size++ {
		for t := range s.search.trades(size, 1-gap, gap-1) {
			if after := max(t.lead, -t.lead); after < gap && s.allows(t) {
				if best, gap = t, after; gap <= enough {
					break
				}
			}
		}
	}
	for _, i := range s.traded(best) {
		addTraits(s.lead, &s.groups[i], -2*s.teams[i].sign())
		s.weightLead -= 2 * s.teams[i].sign() * s.groups[i].Weight
		s.teams[i] = s.teams[i].Other()
	}
}

func (s *GroupSplitter) allows(t trade) bool {
	s.trial = append(s.trial[:0], s.lead...)
	for _, i := range s.traded(t) {
		addTraits(s.trial, &s.groups[i], -2*s.teams[i].sign())
	}
	return s.traitsWithinGaps(s.trial)
}

// traded returns the groups that a trade moves.
func (s *GroupSplitter) traded(t trade) []int {
	s.moved = s.moved[:0]
	for team, members := range [...]uint16{Red: t.red, Blue: t.blue} {
		for ; members != 0; members &= members - 1 {
			s.moved = append(s.moved, s.movable[team][bits.TrailingZeros16(members)])
		}
	}
	return s.moved
}

func (s *GroupSplitter) traitsWithinGaps(lead []int64) bool {
	for id, gap := range s.gaps.Traits {
		if abs64(lead[id]) > gap {
			return false
		}
	}
	return true
}

// sign is 1 for red and -1 for blue.
func (t Team) sign() int64 { return 3 - 2*int64(t) }

// addTraits adds a group's traits to sums, n times.
func addTraits(sums []int64, g *Group, n int64) {
	for _, t := range g.Traits {
		sums[t.ID] += n * t.Amount
	}
}

func abs64(n int64) int64 { return max(n, -n) }

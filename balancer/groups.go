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

// Trait is anything else that the teams should share out, such as players of one class. The caller numbers the traits.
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

// AnyGap lets the teams differ freely.
const AnyGap = 1 << 60

// Gaps are the most that two teams may differ by.
type Gaps struct {
	Size, Weight int64
	Traits       []int64 // by ID, for every trait in use
}

// GroupSplitter splits groups into two teams. The zero value is ready, and keeps its memory from one use to the next.
type GroupSplitter struct {
	deal
	trading search
	items   [3][]item // by Team
	movable [3][]int  // by Team, the groups that those items are
	moved   []int
}

// Split reports whether the groups make two teams within the gaps, and how many steps it took to find out.
// It gives up after effort steps. It is quickest with the most awkward groups first and equal ones next to each other.
// The groups and gaps must not change before Even has been called.
func (s *GroupSplitter) Split(groups []Group, gaps Gaps, effort int) (ok bool, steps int) {
	s.prepare(groups, gaps)
	return s.run(effort)
}

// evenRounds are the searches that Even makes, each only if the gap in weight is still above so much.
// Each movable more doubles the cost, so the wide one is kept for the few splits that need it.
var evenRounds = [...]struct {
	movables int // a side
	above    float64
}{{6, 0.002}, {7, 0.025}}

// evenEffort bounds the attempt to keep the stricter gaps.
const evenEffort = 200

// Even follows a Split that succeeded. It returns a team for each group, valid until the next Split, and the gap in weight.
// It keeps the stricter gaps for traits if it quickly can, and those of Split in any case,
// and trades groups to bring the weights together.
func (s *GroupSplitter) Even(stricter []int64) (teams []Team, weightGap int64) {
	loose := s.gaps.Traits
	s.gaps.Traits = stricter
	if !s.keepsTraits(s.lead) {
		if ok, _ := s.run(evenEffort); !ok {
			s.gaps.Traits = loose
		}
	}
	for i, round := range evenRounds {
		if enough := round.above * float64(s.totalWeight) / 2; float64(abs64(s.weightLead)) > enough {
			s.offer(round.movables, i*len(s.groups)/len(evenRounds))
			s.makeBestTrade(enough)
		}
	}
	return s.teams, abs64(s.weightLead)
}

// offer chooses what the search may move: groups of as many different weights as there is room for.
// It starts with the last, which are the least awkward, after passing over skip of them.
func (s *GroupSplitter) offer(movables, skip int) {
	for team := range s.items {
		s.items[team], s.movable[team] = s.items[team][:0], s.movable[team][:0]
	}
	n := len(s.groups)
	for _, repeats := range [...]bool{false, true} {
		for k := range n {
			i := (2*n - 1 - k - skip) % n
			team, it := s.teams[i], item{weight: float64(s.groups[i].Weight), heads: s.groups[i].Size}
			if len(s.items[team]) < movables && !slices.Contains(s.movable[team], i) && (repeats || !slices.Contains(s.items[team], it)) {
				s.items[team], s.movable[team] = append(s.items[team], it), append(s.movable[team], i)
			}
		}
	}
	s.trading.reset(s.items[Red], s.items[Blue], float64(s.weightLead))
}

func (s *GroupSplitter) makeBestTrade(enough float64) {
	var best trade
	gap := float64(abs64(s.weightLead))
	for heads := 1; heads <= s.trading.maxHeads() && gap > enough; heads++ {
		for t := range s.trading.trades(heads, 1-gap, gap-1) {
			if after := max(t.lead, -t.lead); after < gap && s.allows(t) {
				if best, gap = t, after; gap <= enough {
					break
				}
			}
		}
	}
	for _, i := range s.traded(best) {
		shift(s.lead, &s.groups[i], -2*s.teams[i].sign())
		s.weightLead -= 2 * s.teams[i].sign() * s.groups[i].Weight
		s.teams[i] = s.teams[i].Other()
	}
}

func (s *GroupSplitter) allows(t trade) bool {
	s.trial = append(s.trial[:0], s.lead...)
	for _, i := range s.traded(t) {
		shift(s.trial, &s.groups[i], -2*s.teams[i].sign())
	}
	return s.keepsTraits(s.trial)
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

func (s *GroupSplitter) keepsTraits(lead []int64) bool {
	for id, gap := range s.gaps.Traits {
		if abs64(lead[id]) > gap {
			return false
		}
	}
	return true
}

// sign is 1 for red and -1 for blue.
func (t Team) sign() int64 { return 3 - 2*int64(t) }

// shift adds a group's traits to sums, n times.
func shift(sums []int64, g *Group, n int64) {
	for _, t := range g.Traits {
		sums[t.ID] += n * t.Amount
	}
}

func abs64(n int64) int64 { return max(n, -n) }

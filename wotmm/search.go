package wotmm

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
)

// The first pass stays close to the preferred tickets, which favours the longest waits and is nearly always enough.
const (
	nearSpares = 3 // extra tickets from each lane
	nearSkips  = 3 // preferred players left out
)

// Some choices of players have no even split: at the top tiers every weight is a multiple of 8.
// So a battle whose gap in weight is above goodGap is compared with the next few, unless a long wait or a backlog is being served.
const (
	goodGap     = 0.005
	maxFinds    = 4
	retryEffort = 60
)

// splitEffort bounds the balancer's work on one choice of players.
const splitEffort = 5_000

// A search chooses who plays. It backtracks over how many of each kind to seat, in the order platoons, SPGs, scouts,
// the rest, and abandons a branch as soon as a finished class cannot be split between the teams. The balancer then
// makes the two teams. Unless it runs out of steps, it finds a battle whenever the shortlist holds one.
type search struct {
	searchParams
	candidates
	list     shortlist
	filled   totals
	steps    int // left
	groups   []balancer.Group
	gaps     [numTraits]int64
	stricter [numTraits]int64
	splitter balancer.GroupSplitter

	// The best of the legal battles found.
	found  int
	chosen []*ticket
	teams  []balancer.Team
	gap    float64
}

// find returns the tickets of a battle and the team of each. They are valid until the next call.
func (s *search) find(o searchParams) ([]*ticket, []balancer.Team, bool) {
	s.searchParams, s.found = o, 0
	seats := 2 * o.teamSize
	s.list.build(&s.searchParams, nearSpares)
	s.searchShortlist(nearSkips)
	if s.found == 0 && (s.list.truncated || s.list.seats > seats+nearSkips) {
		s.list.build(&s.searchParams, math.MaxInt)
		s.list.addCounterpart(&s.searchParams)
		s.searchShortlist(seats)
	}
	return s.chosen, s.teams, s.found > 0
}

// consider keeps the seated players if they make the most even battle so far, and reports whether to stop looking.
func (s *search) consider() bool {
	if !s.canSplitAll() {
		return false
	}
	teams, lead := s.evenTeams()
	if gap := 2 * float64(lead) / float64(s.filled.weight); s.found == 0 || gap < s.gap {
		s.gap, s.teams, s.chosen = gap, append(s.teams[:0], teams...), s.chosen[:0]
		for _, k := range s.kinds {
			s.chosen = append(s.chosen, s.tickets[k.from:k.from+k.count]...)
		}
	}
	s.found++
	s.steps = min(s.steps, retryEffort)
	return s.gap <= goodGap || s.found == maxFinds || s.required != nil || s.queue.players > 4*s.teamSize
}

func (s *search) searchShortlist(skips int) {
	s.sort(&s.list, &s.searchParams)
	s.filled, s.steps = totals{}, s.effort
	s.fill(0, skips, s.candidates.spgLimit)
}

// fill seats kind i and those after it, and reports whether to stop searching. It may leave out up to skips more of the
// preferred players, and seat up to spgs more SPGs.
func (s *search) fill(i, skips, spgs int) bool {
	if i == len(s.kinds) {
		return s.consider()
	}
	k := &s.kinds[i]
	free := 2*s.teamSize - s.filled.size
	// The preferred number first, then one fewer, one more, two fewer...
	for away := 0; s.steps > 0; away++ {
		fewer, more := k.preferred-away, k.preferred+away
		canSkip := fewer >= k.minCount && away*k.size <= skips
		canAdd := more <= k.to-k.from && more*k.size <= min(free, free-k.laterPreferred+skips)
		if !canSkip && !canAdd {
			break
		}
		if canSkip && s.seat(i, fewer, skips-away*k.size, spgs) || canAdd && away > 0 && s.seat(i, more, skips, spgs) {
			return true
		}
	}
	return false
}

func (s *search) seat(i, n, skips, spgs int) bool {
	k, g := &s.kinds[i], &s.first(i).group
	free := 2*s.teamSize - s.filled.size - n*k.size
	if spgs -= n * k.spgs; k.laterPreferred-skips > free || !s.canFill(i+1, free, spgs) {
		return false
	}
	s.steps--
	k.count = n
	s.filled.add(g, n)
	if s.validThrough(i) && s.fill(i+1, skips, spgs) {
		return true
	}
	s.filled.add(g, -n)
	k.count = 0
	return false
}

// validThrough tests the rules that the kinds after i can no longer change.
func (s *search) validThrough(i int) bool {
	if i+1 == len(s.kinds) {
		return s.limits.topTiersAreEven(&s.filled, 0)
	}
	t, next := s.first(i), s.first(i+1)
	step, nextStep := laneSteps[t.lane], laneSteps[next.lane]
	if nextStep == restStep && (step != restStep || next.tier() < t.tier()) && !s.limits.topTiersAreEven(&s.filled, next.tier()) {
		return false
	}
	finishes := func(part uint64) bool { return step <= part && part < nextStep }
	return (!finishes(spgStep) || s.canSplitClass(i, SPG)) && (!finishes(scoutStep) || s.canSplitClass(i, Scout))
}

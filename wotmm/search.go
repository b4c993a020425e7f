package wotmm

import "github.com/fairfrag/fairfrag/balancer"

// The first pass looks only near the wished battle, which keeps the longest waits in and is nearly always enough.
const (
	nearSpares = 3 // tickets a lane
	nearSkips  = 3 // wished players left out
)

// A search chooses who plays. It backtracks over how many of each kind to seat, in the order platoons, SPGs, scouts,
// the rest, and turns back as soon as a finished part cannot be shared out. The balancer then makes the two teams.
// Within its effort it finds a battle whenever the shortlist holds one.
type search struct {
	order
	list     shortlist
	kinds    []kind
	sorted   []*ticket
	filled   tally
	steps    int // left
	groups   []balancer.Group
	gaps     [numTraits]int64
	stricter [numTraits]int64
	splitter balancer.GroupSplitter
	chosen   []*ticket
}

// find returns the tickets of a battle and the team of each. They are valid until the next call.
func (s *search) find(o order) ([]*ticket, []balancer.Team, bool) {
	s.order = o
	seats := 2 * o.teamSize
	ok := s.pass(nearSpares, nearSkips)
	if !ok && (s.list.cut || s.list.seats > seats+nearSkips) {
		ok = s.pass(o.intake, seats)
	}
	if !ok {
		return nil, nil, false
	}
	s.chosen = s.chosen[:0]
	for _, k := range s.kinds {
		s.chosen = append(s.chosen, k.tickets[:k.count]...)
	}
	return s.chosen, s.bestTeams(), true
}

func (s *search) pass(spares, skips int) bool {
	s.list.draw(&s.order, spares)
	if s.list.seats < 2*s.teamSize {
		return false
	}
	s.kinds, s.sorted = s.list.sort(s.anchor, s.kinds, s.sorted)
	s.filled, s.steps = tally{}, s.effort
	return s.fill(0, skips)
}

// fill seats kind i and those after it, leaving out at most skips of the wished players.
func (s *search) fill(i, skips int) bool {
	if i == len(s.kinds) {
		return s.splitsWhole()
	}
	if s.steps--; s.steps < 0 {
		return false
	}
	k := &s.kinds[i]
	t := k.tickets[0]
	size, free := t.group.Size, 2*s.teamSize-s.filled.size
	low := max(k.least, k.wished-skips/size, (free-k.laterSeats+size-1)/size)
	high := min(len(k.tickets), free/size, (free-k.laterWished+skips)/size)
	// The wished number first, then one fewer, one more, two fewer...
	for away := 0; k.wished-away >= low || k.wished+away <= high; away++ {
		if n := k.wished - away; low <= n && n <= high && s.seat(i, n, skips-away*size) {
			return true
		}
		if n := k.wished + away; away > 0 && low <= n && n <= high && s.seat(i, n, skips) {
			return true
		}
	}
	return false
}

func (s *search) seat(i, n, skips int) bool {
	k := &s.kinds[i]
	k.count = n
	s.filled.add(&k.tickets[0].group, n)
	if s.soundThrough(i) && s.fill(i+1, skips) {
		return true
	}
	s.filled.add(&k.tickets[0].group, -n)
	k.count = 0
	return false
}

// soundThrough tests the rules that the kinds after i can no longer change.
func (s *search) soundThrough(i int) bool {
	t := s.kinds[i].tickets[0]
	if t.spgs > 0 && float64(s.filled.traits[spgs]) > 2*s.limits.MaxSPGs {
		return false
	}
	if i+1 == len(s.kinds) {
		return s.limits.topTiersPair(&s.filled, 0)
	}
	next := s.kinds[i+1].tickets[0]
	step, nextStep := laneSteps[t.lane], laneSteps[next.lane]
	if nextStep == restStep && (step != restStep || next.tier() < t.tier()) && !s.limits.topTiersPair(&s.filled, next.tier()) {
		return false
	}
	finishes := func(part uint64) bool { return step <= part && part < nextStep }
	return (!finishes(spgStep) || s.splitsClass(i, SPG)) && (!finishes(scoutStep) || s.splitsClass(i, Scout))
}

package wotmm

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// A stage is how far a wait has gone.
type stage uint8

const (
	fresh   stage = iota
	overdue       // past the variety hold: goes before the template and before the queues' shares
	urgent        // has top priority, and relaxes the rules of its battle
	late          // may get a short battle
	numStages
)

// A queue keeps its tickets in lanes: one for each class, and two for platoons.
const (
	platoonLane    = NumClasses
	spgPlatoonLane = NumClasses + 1 // apart, so that a flood of SPGs does not bury the other platoons
	numLanes       = NumClasses + 2
)

// A ticket is one player or one platoon, waiting.
type ticket struct {
	removed bool // lists delete it lazily
	held    bool // one of its queues keeps it from the others
	stage   stage
	lane    uint8
	spgs    uint8
	queues  queueSet
	seq     uint64 // lower goes first
	sortKey uint64 // see fillOrder
	since   time.Duration
	group   balancer.Group

	entries []Entry
	// These back group.Traits and entries, so that a ticket of one player takes one allocation.
	ownTraits [3]balancer.Trait
	ownEntry  [1]Entry
}

func newTicket(players []Player, platoon int, now time.Time, since time.Duration) *ticket {
	t := &ticket{since: since, lane: uint8(players[0].Vehicle.Class)}
	t.entries, t.group.Traits = slices.Grow(t.ownEntry[:0], len(players)), t.ownTraits[:0]
	for i := range players {
		t.entries = append(t.entries, Entry{Player: players[i], Platoon: platoon, Since: now})
		addVehicle(&t.group, &players[i].Vehicle)
	}
	t.spgs = uint8(t.group.Amount(spgs))
	if platoon != 0 {
		t.group.Add(platooned, int64(len(players)))
		t.lane = platoonLane + min(t.spgs, 1)
	}
	t.queues = queuesFor(allowedBattles(t.entries))
	t.sortKey = t.fillOrder()
	return t
}

// A battle is filled in these steps. Platoons come first because they bring SPGs and scouts with them.
const (
	platoonStep = iota
	spgStep
	scoutStep
	restStep
)

var laneSteps = [numLanes]uint64{Light: restStep, Scout: scoutStep, Medium: restStep, Heavy: restStep, TD: restStep, SPG: spgStep}

// fillOrder sorts tickets by step, then by falling tier and weight. Its low 16 bits are free for an index.
func (t *ticket) fillOrder() uint64 {
	const weightBits = 1<<32 - 1
	return laneSteps[t.lane]<<56 | uint64(MaxTier-t.tier())<<52 | uint64(weightBits-t.group.Weight)<<20 | uint64(t.lane)<<16
}

func (t *ticket) tier() int { return t.entries[0].Vehicle.Tier }

// equivalent reports whether no rule can tell two tickets apart.
func (t *ticket) equivalent(other *ticket) bool {
	return t.sortKey == other.sortKey && (t.group.Size == 1 || slices.Equal(t.group.Traits, other.group.Traits))
}

// A ticketList holds tickets in order of seq. It may still hold some that have been removed.
type ticketList []*ticket

// first returns the oldest ticket that has not been removed, or nil.
func (l *ticketList) first() *ticket {
	for len(*l) > 0 {
		if t := (*l)[0]; !t.removed {
			return t
		}
		l.pop()
	}
	return nil
}

func (l *ticketList) pop() {
	(*l)[0] = nil
	*l = (*l)[1:]
}

// compact drops the removed tickets among the first n, in time that does not depend on the list's length.
func (l *ticketList) compact(n int) {
	to := n
	for from := n - 1; from >= 0; from-- {
		if t := (*l)[from]; !t.removed {
			to--
			(*l)[to] = t
		}
	}
	clear((*l)[:to])
	*l = (*l)[to:]
}

// push adds a ticket at the end. A full list first makes room by dropping removed tickets.
func (l *ticketList) push(t *ticket) {
	if len(*l) == cap(*l) {
		l.compact(len(*l))
		*l = slices.Grow(*l, len(*l)+32)
	}
	*l = append(*l, t)
}

package wotmm

import (
	"iter"
	"math/bits"
	"time"
)

const numQueues = MaxBattleTier * NumModes

// A queueSet has one bit for each queue.
type queueSet uint64

const allQueues queueSet = 1<<numQueues - 1

func queueIndex(battleTier int, mode Mode) int { return (battleTier-1)*NumModes + int(mode) }

func queuesFor(tiers Range, modes Modes) (set queueSet) {
	for tier := tiers[0]; tier <= tiers[1]; tier++ {
		set |= queueSet(^modes&(NoEncounter|NoAssault)|1<<Standard) << queueIndex(tier, Standard)
	}
	return set
}

func (m *Matchmaker) queuesIn(set queueSet) iter.Seq[*queue] {
	return func(yield func(*queue) bool) {
		for set != 0 && yield(&m.queues[bits.TrailingZeros64(uint64(set))]) {
			set &= set - 1
		}
	}
}

// A queue is everyone who could play one mode at one battle tier.
type queue struct {
	bit        queueSet
	battleTier int
	mode       Mode

	players int
	held    int // players
	spgs    int
	odd     int // tickets of an odd size; teams of an odd size need two
	waiting [numLanes]int
	lanes   [numLanes]ticketList
	first   *ticket // what oldest last returned

	// tooLarge is a team size that a search in this tick has failed to fill. The counts above cannot show that in a
	// flood of SPGs.
	tooLarge int

	share
	template template
}

// count adds a ticket to the queue's totals (n = 1) or takes it off them (n = -1).
func (q *queue) count(t *ticket, n int) {
	q.players += n * t.group.Size
	if t.held {
		q.held += n * t.group.Size
	}
	q.spgs += n * int(t.spgs)
	q.odd += n * (t.group.Size & 1)
	q.waiting[t.lane] += n
}

// laneLimits are how many tickets of each lane a search looks at: enough for two battles, or for one in the case of SPGs,
// of which a battle takes few. Later tickets keep their places.
func (r *Rules) laneLimits() (laneLimits [numLanes]int) {
	for lane := range laneLimits {
		laneLimits[lane] = 4 * r.TeamSize
	}
	laneLimits[SPG], laneLimits[spgPlatoonLane] = 2*r.TeamSize, 2*r.TeamSize
	return laneLimits
}

// couldFill reports whether the queue has enough players for two teams of that size.
func (q *queue) couldFill(teamSize int, l *limits) bool {
	return q.players >= 2*teamSize && teamSize < q.tooLarge && !q.flooded(teamSize, l) && (teamSize%2 == 0 || q.odd >= 2)
}

// flooded reports whether the queue would be short of players even with all the SPGs that a battle can take.
func (q *queue) flooded(teamSize int, l *limits) bool {
	return q.players-q.spgs+l.spgLimit(teamSize) < 2*teamSize
}

// oldest returns the ticket that has waited longest, or nil.
func (q *queue) oldest() *ticket {
	if q.first == nil || q.first.removed {
		q.first = nil
		for i := range q.lanes {
			if t := q.lanes[i].first(); t != nil && (q.first == nil || t.seq < q.first.seq) {
				q.first = t
			}
		}
	}
	return q.first
}

func (q *queue) longestWait(now time.Duration) time.Duration {
	if t := q.oldest(); t != nil {
		return now - t.since
	}
	return 0
}

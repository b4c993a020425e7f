package wotmm

import (
	"math/bits"
	"time"
)

// Left alone, the queue that overlaps most would fill first every time: nobody would play assault, which some
// switch off, or battle tier 12, whose vehicles all fit lower ones. So each queue is owed a share of the battles,
// and one that has fallen behind may hold its vehicles while it fills.

const (
	maxBehind  = 2               // the limit on share.owed either way, not counting battles that the queue has the players for
	rateWindow = 2 * time.Minute // about how far back the arrival rates look
	spareSeats = 3               // a queue rarely finds a legal battle without a few vehicles to choose from
)

// A share is how far a queue is behind the others in battles played.
type share struct {
	owed      float64 // battles
	arrivals  float64 // players, since Matchmaker.ratesSince
	holdUntil time.Duration
}

// battleShares returns, for each mode, the battles that one player's arrival is worth.
func (r *Rules) battleShares() [NumModes]float64 {
	s := r.Variety.ModeShares
	all := (s.Standard + s.Encounter + s.Assault) * float64(2*r.TeamSize)
	return [NumModes]float64{s.Standard / all, s.Encounter / all, s.Assault / all}
}

// creditArrival adds an arrival to what its queues are owed, spread evenly over its battle tiers.
func (m *Matchmaker) creditArrival(t *ticket) {
	size := float64(t.group.Size)
	perTier := size / float64(bits.OnesCount64(uint64(t.queues&standardQueues)))
	for q := range m.queuesIn(t.queues) {
		q.arrivals += size
		q.owed += perTier * m.shares[q.mode]
	}
}

var standardQueues = queuesFor(Range{1, MaxBattleTier}, NoEncounter|NoAssault)

// markServed takes one battle off what a queue is owed, and ends its hold. It is called when the queue has played or
// its hold has run out.
func (m *Matchmaker) markServed(q *queue) {
	q.owed = max(-maxBehind, min(q.owed-1, maxBehind+float64(q.players)/float64(2*m.rules.TeamSize)))
	m.tierServedAt[q.battleTier], m.modeServedAt[q.mode] = m.now, m.now
	if m.holds(q) {
		m.toggleHold(q)
	}
}

func (m *Matchmaker) holds(q *queue) bool { return m.holding&q.bit != 0 }

// available returns how many players a queue may use.
func (m *Matchmaker) available(q *queue) int {
	if m.holds(q) {
		return q.players
	}
	return q.players - q.held
}

// toggleHold starts or ends a queue's hold.
func (m *Matchmaker) toggleHold(q *queue) {
	m.holding ^= q.bit
	for _, lane := range q.lanes {
		for _, t := range lane {
			if t.removed || t.held == (t.queues&m.holding != 0) {
				continue
			}
			change := t.group.Size
			if t.held = !t.held; !t.held {
				change = -change
				m.frozen &^= t.queues
			}
			for other := range m.queuesIn(t.queues) {
				other.held += change
			}
		}
	}
}

func (m *Matchmaker) endHolds() {
	for q := range m.queuesIn(m.holding) {
		if m.now >= q.holdUntil {
			m.markServed(q)
		}
	}
}

// startHolds lets the queues that are furthest behind hold, if they can expect to fill in time.
// Queues within two battle tiers share vehicles, so only one of them holds at once.
func (m *Matchmaker) startHolds() {
	for m.now-m.ratesSince > rateWindow {
		m.ratesSince += (m.now - m.ratesSince) / 2
		for q := range m.queuesIn(allQueues) {
			q.arrivals /= 2
		}
	}
	m.holdForLongWaits()
	for {
		free := allQueues
		for q := range m.queuesIn(m.holding) {
			free &^= queuesFor(Range{max(1, q.battleTier-2), min(MaxBattleTier, q.battleTier+2)}, 0)
		}
		var next *queue
		for q := range m.queuesIn(free) {
			if q.owed >= 1 && (next == nil || m.furtherBehind(q, next)) && m.planHold(q) {
				next = q
			}
		}
		if next == nil {
			return
		}
		m.toggleHold(next)
	}
}

// holdForLongWaits starts a hold for a vehicle that fits only slow queues, such as a tier 1 or the Valentine II, so
// that it gets a battle before the rules relax.
func (m *Matchmaker) holdForLongWaits() {
	for q := range m.queuesIn(standardQueues) {
		t := q.oldest()
		if t == nil || t.stage != overdue || m.now-t.since <= 2*m.stageEnds[fresh] || t.queues&m.holding != 0 || m.busiest(t) != q {
			continue
		}
		q.holdUntil = t.since + m.stageEnds[overdue]
		if toFill := m.timeToFill(q, q.players); toFill > 0 && toFill < float64(m.stageEnds[overdue]) && m.now < q.holdUntil {
			m.toggleHold(q)
		}
	}
}

// busiest returns the ticket's queue that fills fastest.
func (m *Matchmaker) busiest(t *ticket) (best *queue) {
	for q := range m.queuesIn(t.queues & standardQueues) {
		if best == nil || q.arrivals > best.arrivals {
			best = q
		}
	}
	return best
}

// timeToFill is how long, in nanoseconds, the queue should take to have a battle and its spares at the recent rate.
func (m *Matchmaker) timeToFill(q *queue, players int) float64 {
	return float64(2*m.rules.TeamSize+spareSeats-players) / q.arrivals * float64(m.now-m.ratesSince)
}

// shouldWaitForSpares reports whether a busy queue that is only just full should wait a moment for more players.
// Without spares, most searches fail and the template has no effect.
func (m *Matchmaker) shouldWaitForSpares(q *queue) bool {
	toFill := m.timeToFill(q, m.available(q))
	return toFill > 0 && toFill < float64(m.stageEnds[fresh]/10) && m.now > rateWindow/4 && q.oldest().stage == fresh
}

func (m *Matchmaker) idle(q *queue) bool {
	return m.now-min(m.tierServedAt[q.battleTier], m.modeServedAt[q.mode]) >= m.rules.Variety.IdleAfter.duration()
}

func (m *Matchmaker) furtherBehind(a, b *queue) bool {
	if m.idle(a) != m.idle(b) {
		return m.idle(a)
	}
	return a.owed > b.owed
}

// planHold sets when a hold would have to end, and reports whether the queue should be full by then.
func (m *Matchmaker) planHold(q *queue) bool {
	allowed := m.rules.Variety.Hold
	if m.idle(q) {
		allowed = m.rules.Variety.IdleHold
	}
	limit := min(allowed, m.rules.RelaxAfter).duration()
	toFill := m.timeToFill(q, q.players)
	if toFill <= 0 || toFill > float64(limit) {
		return false
	}
	// The hold also delays players who have switched this mode off, because it takes their team mates.
	limit -= m.queues[queueIndex(q.battleTier, Standard)].longestWait(m.now)
	q.holdUntil = m.now + limit
	return toFill <= float64(limit)
}

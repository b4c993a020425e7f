package wotmm

// The step limits of one search. A queue without long waits gives up early, because the next arrival makes the search
// easier.
const (
	quickEffort    = 500
	thoroughEffort = 10_000
)

// maxUrgentFailures is how many urgent tickets may fail in one queue in one tick before the rest of them are passed over.
const maxUrgentFailures = 8

// serve starts every battle that it can find, and leaves the queues frozen.
func (m *Matchmaker) serve() {
	for m.frozen != allQueues {
		for q := range m.queuesIn(allQueues &^ m.frozen) {
			q.tooLarge = maxTeamSize + 1
		}
		m.serveUrgent()
		for q := m.nextQueue(); q != nil; q = m.nextQueue() {
			if !m.serveQueue(q) {
				m.frozen |= q.bit
			}
		}
	}
}

// nextQueue returns the full queue to search next, or nil: one that is holding, then the one with the oldest overdue
// ticket, then the one that is owed most battles. It freezes the queues that are not full.
func (m *Matchmaker) nextQueue() *queue {
	var best *queue
	var bestSeq uint64
	for q := range m.queuesIn(allQueues &^ m.frozen) {
		if m.available(q) < 2*m.rules.TeamSize || !q.couldFill(m.rules.TeamSize, &m.rules.Normal) || m.shouldWaitForSpares(q) {
			m.frozen |= q.bit
			continue
		}
		seq := m.lastSeq + 1
		if m.holds(q) {
			seq = 0
		} else if t := q.oldest(); t.stage >= overdue {
			seq = t.seq
		}
		if best == nil || seq < bestSeq || seq == bestSeq && q.owed > best.owed {
			best, bestSeq = q, seq
		}
	}
	return best
}

// serveQueue looks for a battle by the normal rules: with the longest wait in it if that is overdue, or else any.
func (m *Matchmaker) serveQueue(q *queue) bool {
	o := searchParams{queue: q, teamSize: m.rules.TeamSize, limits: &m.rules.Normal, effort: quickEffort, skipHeld: !m.holds(q)}
	if t := q.oldest(); t.stage >= overdue {
		o.effort = thoroughEffort
		withOldest := o
		withOldest.required = t
		if !o.skips(t) && m.try(withOldest) {
			return true
		}
	}
	return m.try(o)
}

// serveUrgent gives top priority to the long waits, longest first.
func (m *Matchmaker) serveUrgent() {
	for s := late; s >= urgent; s-- {
		if m.stages[s].first() == nil {
			continue
		}
		var failures [numQueues]int
		open := m.queuesFillableAt(s, allQueues&^m.frozen)
		seen := 0
		for ; seen < len(m.stages[s]) && open != 0; seen++ {
			t := m.stages[s][seen]
			switch {
			case t.removed || t.queues&open == 0:
			case m.serveTicket(t, t.queues&open):
				open = m.queuesFillableAt(s, open)
			case s == urgent:
				for q := range m.queuesIn(t.queues & open) {
					i := queueIndex(q.battleTier, q.mode)
					if failures[i]++; failures[i] == maxUrgentFailures {
						open &^= q.bit
					}
				}
			}
		}
		m.stages[s].compact(seen)
	}
}

// queuesFillableAt returns the queues of a set that have enough players for a ticket at that stage.
func (m *Matchmaker) queuesFillableAt(s stage, set queueSet) (open queueSet) {
	for q := range m.queuesIn(set) {
		if s == late && q.players >= 2 || q.couldFill(m.rules.TeamSize, &m.rules.Relaxed) {
			open |= q.bit
		}
	}
	return open
}

// serveTicket finds a ticket the best battle that its wait allows: a normal one, or else the largest.
func (m *Matchmaker) serveTicket(t *ticket, open queueSet) bool {
	o := searchParams{required: t, teamSize: m.rules.TeamSize, limits: &m.rules.Normal, effort: quickEffort}
	if m.tryQueues(open, o) {
		return true
	}
	smallest := o.teamSize
	if t.stage == late {
		smallest = t.group.Size
	}
	for o.limits, o.effort = &m.rules.Relaxed, thoroughEffort; o.teamSize >= smallest; o.teamSize-- {
		if m.tryQueues(open, o) {
			return true
		}
	}
	return false
}

// tryQueues tries a search in each queue of a set, the one that is owed most first.
func (m *Matchmaker) tryQueues(set queueSet, o searchParams) bool {
	for {
		o.queue = nil
		for q := range m.queuesIn(set) {
			if !q.couldFill(o.teamSize, o.limits) {
				set &^= q.bit
			} else if o.queue == nil || q.owed > o.queue.owed {
				o.queue = q
			}
		}
		if o.queue == nil {
			return false
		}
		if m.try(o) {
			return true
		}
		set &^= o.queue.bit
	}
}

// try searches for the battle that o describes and, if the two teams pass the check, starts it.
func (m *Matchmaker) try(o searchParams) bool {
	q, window := o.queue, m.rules.TemplateWindow.duration()
	o.laneLimits, o.byTemplate = &m.laneLimits, q.template.ready(m.now, window)
	tickets, sides, ok := m.search.find(o)
	if !ok {
		// If the queue is too small with every ticket and every SPG allowed, no later search in this tick need try that size.
		unrestricted := !o.skipHeld && o.spgLimit() == m.rules.Relaxed.spgLimit(m.rules.TeamSize)
		if most := m.search.mostSeats() / 2; most < o.teamSize && unrestricted {
			q.tooLarge = most + 1
		}
		return false
	}
	var teams [2]totals
	for i, t := range tickets {
		teams[sides[i]-1].add(&t.group, 1)
	}
	if teams[0].size != o.teamSize || len(o.limits.violations(&teams[0], &teams[1])) > 0 {
		return false
	}

	seats := make([]Entry, 2*o.teamSize)
	b := Battle{Time: m.wallTime, BattleTier: q.battleTier, Mode: q.mode}
	b.Teams[0], b.Teams[1] = seats[:0:o.teamSize], seats[o.teamSize:o.teamSize]
	for i, t := range tickets {
		b.Teams[sides[i]-1] = append(b.Teams[sides[i]-1], t.entries...)
		m.remove(t)
	}
	if m.rand.IntN(2) == 0 { // the search favours one side, and players would notice
		b.Teams[0], b.Teams[1] = b.Teams[1], b.Teams[0]
	}
	m.battles = append(m.battles, b)
	teams[0].merge(&teams[1], 1)
	q.template.learn(&teams[0], m.now, window)
	m.markServed(q)
	return true
}

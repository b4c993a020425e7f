// Package wotmm is a matchmaker in the style of World of Tanks random battles, versions 0.8.5 to 0.8.10.
//
// A game calls Enqueue and Cancel as its players ask, and Tick to collect battles and time-outs.
// The package reads no clock and starts no goroutine: the same calls with the same seed give the same battles.
package wotmm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// Errors from Enqueue.
var (
	ErrQueued      = errors.New("is already queued")
	ErrPlatoonSize = errors.New("a platoon is two or three players")
)

// TimeoutAdvice is what to tell a player who timed out.
const TimeoutAdvice = "no battle could be found for this vehicle: choose another one"

// Matchmaker holds the queues. It is not safe for concurrent use.
// Its time never runs backwards: a time earlier than one it has seen counts as that one.
type Matchmaker struct {
	rules *Rules
	rand  *rand.Rand

	started      bool
	start        time.Time
	wallTime     time.Time     // the latest time passed in
	now          time.Duration // the same, counted from start
	stageEnds    [numStages]time.Duration
	lastSeq      uint64
	platoons     int
	tickets      map[string]*ticket // by player
	arrived      []*ticket          // since the last tick
	stages       [numStages]ticketList
	queues       [numQueues]queue
	laneLimits   [numLanes]int
	frozen       queueSet // queues that had no battle when last searched, and have not changed since
	holding      queueSet // queues that keep their vehicles from the others; see variety.go
	shares       [NumModes]float64
	tierServedAt [MaxBattleTier + 1]time.Duration
	modeServedAt [NumModes]time.Duration
	ratesSince   time.Duration

	search  search
	battles []Battle // of the tick in progress
}

// New returns a matchmaker with empty queues. The seed decides ties, such as between players who queue at the same instant.
func New(rules *Rules, seed uint64) *Matchmaker {
	m := &Matchmaker{rules: rules, rand: rand.New(rand.NewPCG(seed, 0)), tickets: map[string]*ticket{}, shares: rules.battleShares()}
	m.laneLimits = rules.laneLimits()
	m.stageEnds = [numStages]time.Duration{
		min(rules.Variety.Hold, rules.RelaxAfter).duration(),
		rules.RelaxAfter.duration(), rules.ShortAfter.duration(), rules.LeaveAfter.duration(),
	}
	for i := range m.queues {
		m.queues[i] = queue{bit: 1 << i, battleTier: i/NumModes + 1, mode: Mode(i % NumModes)}
	}
	return m
}

// Enqueue queues one player, or two or three as a platoon. After an error none of them has been queued.
func (m *Matchmaker) Enqueue(now time.Time, players ...Player) error {
	if len(players) == 0 || len(players) > MaxPlatoon {
		return fmt.Errorf("%w, not %d", ErrPlatoonSize, len(players))
	}
	for i := range players {
		id := players[i].ID
		if m.tickets[id] != nil || slices.ContainsFunc(players[:i], func(mate Player) bool { return mate.ID == id }) {
			return fmt.Errorf("player %q %w", id, ErrQueued)
		}
		if err := players[i].Vehicle.validate(); err != nil {
			return fmt.Errorf("player %q: %w", id, err)
		}
	}
	m.advance(now)
	platoon := 0
	if len(players) > 1 {
		m.platoons++
		platoon = m.platoons
	}
	t := newTicket(players, platoon, m.wallTime, m.now)
	for i := range players {
		m.tickets[players[i].ID] = t
	}
	t.held = t.queues&m.holding != 0
	m.arrived = append(m.arrived, t)
	for q := range m.queuesIn(t.queues) {
		if q.count(t, 1); q.waiting[t.lane] <= m.laneLimits[t.lane] {
			m.frozen &^= q.bit
		}
	}
	return nil
}

// Cancel takes a player out of the queues, with any platoon mates, and returns who left: nil if the player was not waiting.
func (m *Matchmaker) Cancel(id string) (left []Player) {
	t := m.tickets[id]
	if t == nil {
		return nil
	}
	m.remove(t)
	for _, e := range t.entries {
		left = append(left, e.Player)
	}
	return left
}

// Waiting returns how many players are in the queues.
func (m *Matchmaker) Waiting() int { return len(m.tickets) }

// Tick returns the battles that can start now, and the players who have waited too long and left the queues.
// Call it on a timer or, for the shortest waits, after each change and at the time that Next gives.
func (m *Matchmaker) Tick(now time.Time) (battles []Battle, timedOut []Entry) {
	m.advance(now)
	m.admitArrivals()
	m.advanceStages()
	timedOut = m.expire(timedOut, m.stageEnds[late]+1)
	m.endHolds()
	m.serve()
	timedOut = m.expire(timedOut, m.stageEnds[late]) // these have just had their last search
	battles, m.battles = m.battles, nil
	if len(battles) > 0 {
		m.startHolds()
	}
	return battles, timedOut
}

// Next returns when Tick may have something new to return if nobody else queues, and false if nobody waits.
func (m *Matchmaker) Next() (time.Time, bool) {
	if len(m.tickets) == 0 {
		return time.Time{}, false
	}
	if len(m.arrived) > 0 || m.frozen != allQueues {
		return m.wallTime, true
	}
	next := m.now + m.stageEnds[late]
	for s := range m.stages {
		if t := m.stages[s].first(); t != nil {
			// A stage ends when its time is exceeded, and the whole wait when its time is reached.
			next = min(next, t.since+min(m.stageEnds[s]+time.Millisecond, m.stageEnds[late]))
		}
	}
	for q := range m.queuesIn(m.holding) {
		next = min(next, q.holdUntil)
	}
	return m.wallTime.Add(next - m.now), true
}

func (m *Matchmaker) advance(now time.Time) {
	if !m.started {
		m.started, m.start, m.wallTime = true, now, now
	}
	if now.After(m.wallTime) {
		m.wallTime, m.now = now, now.Sub(m.start)
	}
}

// admitArrivals puts the new tickets in the queues. Those that arrived at the same instant are shuffled, or a file
// sorted by tier or class would give battles of one tier or class.
func (m *Matchmaker) admitArrivals() {
	for rest := m.arrived; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].since == rest[0].since {
			n++
		}
		m.rand.Shuffle(n, func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		rest = rest[n:]
	}
	for _, t := range m.arrived {
		if t.removed {
			continue
		}
		m.lastSeq++
		t.seq = m.lastSeq
		m.stages[fresh].push(t)
		for q := range m.queuesIn(t.queues) {
			q.lanes[t.lane].push(t)
		}
		m.creditArrival(t)
	}
	clear(m.arrived)
	m.arrived = m.arrived[:0]
}

// advanceStages moves tickets on to the stages that their waits have reached.
func (m *Matchmaker) advanceStages() {
	for s := fresh; s < late; s++ {
		for t := m.stages[s].first(); t != nil && m.now-t.since > m.stageEnds[s]; t = m.stages[s].first() {
			m.stages[s].pop()
			m.stages[s+1].push(t)
			t.stage++
			m.frozen &^= t.queues
		}
	}
}

// expire removes those who have waited at least that long.
func (m *Matchmaker) expire(timedOut []Entry, wait time.Duration) []Entry {
	for s := range m.stages {
		for t := m.stages[s].first(); t != nil && m.now-t.since >= wait; t = m.stages[s].first() {
			timedOut = append(timedOut, t.entries...)
			m.remove(t)
		}
	}
	return timedOut
}

func (m *Matchmaker) remove(t *ticket) {
	t.removed = true
	for i := range t.entries {
		delete(m.tickets, t.entries[i].ID)
	}
	for q := range m.queuesIn(t.queues) {
		// A frozen queue needs another search only if this moves a later ticket within the lane's limit.
		if q.count(t, -1); q.waiting[t.lane] >= m.laneLimits[t.lane] {
			m.frozen &^= q.bit
		}
	}
}

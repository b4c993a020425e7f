package wotmm

import (
	"fmt"
	"time"
)

// Cause is what keeps a player from a battle.
type Cause string

// The causes.
const (
	TooFew     Cause = "too_few"    // no queue of theirs has enough players
	Flooded    Cause = "flooded"    // the queue is frozen: it has more SPGs than a battle can take, and too few others
	Held       Cause = "held"       // a queue that is behind on its share is gathering vehicles
	Unbalanced Cause = "unbalanced" // there are enough players, but no legal teams with this one
)

// Reason says why a player is waiting.
type Reason struct {
	Cause  Cause
	Waited time.Duration
	// These describe the queue that holds the player or, if none does, their fullest queue.
	BattleTier int
	Mode       Mode
	Players    int
	Needed     int
	// Next says what changes next as the wait goes on, and In is the time until then.
	Next string
	In   time.Duration
}

// Why explains a wait as of the last Tick. It returns false if the player is not waiting.
func (m *Matchmaker) Why(id string, now time.Time) (Reason, bool) {
	t := m.tickets[id]
	if t == nil {
		return Reason{}, false
	}
	var q *queue
	for other := range m.queuesIn(t.queues) {
		if q == nil || other.players > q.players {
			q = other
		}
	}
	r := Reason{Cause: Unbalanced, Waited: max(0, now.Sub(t.entries[0].Since)), Needed: 2 * m.rules.TeamSize}
	if q.players < r.Needed {
		r.Cause = TooFew
	} else if q.flooded(m.rules.TeamSize, &m.rules.Normal) {
		r.Cause = Flooded
	}
	if t.stage < urgent {
		for holder := range m.queuesIn(m.holding & t.queues) {
			q, r.Cause = holder, Held
		}
	}
	r.BattleTier, r.Mode, r.Players = q.battleTier, q.mode, q.players
	next := max(t.stage, overdue)
	for next < late && m.stageEnds[next] >= m.stageEnds[late] {
		next++
	}
	r.Next = [...]string{overdue: "the rules relax", urgent: "smaller teams are allowed", late: "the wait ends"}[next]
	r.In = max(0, m.stageEnds[next]-r.Waited)
	return r, true
}

// String is a sentence for the player.
func (r Reason) String() string {
	var cause string
	switch r.Cause {
	case TooFew:
		cause = fmt.Sprintf("battle tier %d has %d of the %d players it needs", r.BattleTier, r.Players, r.Needed)
	case Flooded:
		cause = fmt.Sprintf("battle tier %d has more SPGs than a battle can take, and too few other vehicles", r.BattleTier)
	case Held:
		cause = fmt.Sprintf("players are being gathered for %s mode at battle tier %d (%d so far)", r.Mode, r.BattleTier, r.Players)
	case Unbalanced:
		cause = fmt.Sprintf("the %d players at battle tier %d do not make even teams with this vehicle yet", r.Players, r.BattleTier)
	}
	return fmt.Sprintf("%s; %s in %s", cause, r.Next, r.In.Round(time.Second))
}

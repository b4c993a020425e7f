package sim

import (
	"context"
	"net"
	"time"
)

// Lockstep returns a Bridge without a network, for a caller who plays fairfrag's end with AdvanceWith.
func Lockstep() Bridge {
	return Bridge{Secret: "lockstep", Dial: func(ctx context.Context) (net.Conn, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}}
}

// Counterpart is fairfrag's end of a Lockstep bridge. It must not call the server.
type Counterpart interface {
	// Reply takes a report of the mutator, and returns the orders to carry out.
	Reply(now time.Time, report string) (orders []string)
	// Due says whether it wants a report although the roster has not changed.
	Due(now time.Time) bool
}

// AdvanceWith is Advance for a server with a Lockstep bridge. Nothing waits for a real clock, so weeks of play take a moment.
func (s *Server) AdvanceWith(d time.Duration, other Counterpart) {
	defer s.enter()()
	for ; d >= time.Second; d -= time.Second {
		s.second()
		if s.level == nil || s.level.mutator.link == nil {
			continue
		}
		m := &s.level.mutator
		k := m.link
		k.commands, k.silence, k.unanswered = " ", 0, maxUnanswered // welcomed, and sending no reports of its own
		if current := m.fingerprint(); current != k.reported || other.Due(s.now) {
			k.reported = current
			for _, order := range other.Reply(s.now, m.report(k.synced)) {
				k.obey(order)
			}
		}
	}
}

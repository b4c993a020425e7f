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

// AdvanceWith is Advance for a server with a Lockstep bridge. Each second in which the roster has changed, and at the end,
// it gives the mutator's report to reply and carries out the orders that come back. Nothing waits for a real clock,
// so weeks of play take a moment. reply must not call the server.
func (s *Server) AdvanceWith(d time.Duration, reply func(now time.Time, report string) (orders []string)) {
	defer s.enter()()
	for ; d >= time.Second; d -= time.Second {
		s.second()
		if s.level == nil || s.level.mutator.link == nil {
			continue
		}
		m := &s.level.mutator
		k := m.link
		k.commands, k.silence, k.unanswered = " ", 0, maxUnanswered // welcomed, and sending no reports of its own
		if current := m.fingerprint(); current != k.reported || d < 2*time.Second {
			k.reported = current
			for _, order := range reply(s.now, m.report(k.synced)) {
				k.obey(order)
			}
		}
	}
}

package sim

import (
	"context"
	"net"
	"time"
)

// DialTCP returns a Bridge.Dial for a real socket.
func DialTCP(address string) func(context.Context) (net.Conn, error) {
	return func(ctx context.Context) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "tcp", address) }
}

// DropBridge closes the mutator's connection, as a network fault would. The mutator reconnects by itself.
func (s *Server) DropBridge() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.engine.Mutator; m != nil {
		m.Disconnect()
	}
}

// SendOnBridge writes any bytes to the mutator's connection, and reports whether there is one.
func (s *Server) SendOnBridge(raw string) (sent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.engine.Mutator != nil && s.engine.Mutator.SendRaw(raw)
}

// Lockstep returns a Bridge that uses no network. Run the server with AdvanceWith, which calls fairfrag's end directly.
func Lockstep() Bridge {
	return Bridge{Secret: "lockstep", Dial: func(ctx context.Context) (net.Conn, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}}
}

// Peer is fairfrag's end of a Lockstep bridge. Its methods must not call the server.
type Peer interface {
	// Reply takes a report from the mutator, and returns the orders to carry out.
	Reply(now time.Time, report string) (orders []string)
	// Due reports whether a report is wanted although nothing has changed.
	Due(now time.Time) bool
}

// AdvanceWith is like Advance for a server with a Lockstep bridge, and advances by whole seconds.
// Nothing waits for a real clock, so it can play weeks in a second.
func (s *Server) AdvanceWith(d time.Duration, other Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.engine
	due := func() bool { return other.Due(e.Clock.Second) }
	reply := func(report string) []string { return other.Reply(e.Clock.Second, report) }
	for ; d >= time.Second; d -= time.Second {
		if e.Step(); e.Mutator != nil {
			e.Mutator.Exchange(due, reply)
		}
	}
}

package ut2k4

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/commands"
)

const (
	// mapChangeTime is how long a link may be gone before that is a fault. A map takes about 8 s to load.
	mapChangeTime = 30 * time.Second
	// reconnectTime is the longest that the mutator takes to connect again: an attempt times out after 5 s, and the next comes 3 s later.
	reconnectTime = 10 * time.Second
)

var errNoMutator = errors.New("the mutator is not connected: is the game running with " + bridge.Mutator + "? See `fairfrag doctor`")

// runBridge serves one connection after another: the mutator makes a new one on every map.
func (s *Sidecar) runBridge(ctx context.Context) {
	greeted := make(chan *bridge.Conn)
	var accepting sync.WaitGroup
	defer accepting.Wait()
	accepting.Go(func() { s.acceptMutators(ctx, greeted) })

	var conn *bridge.Conn
	for ctx.Err() == nil {
		if conn != nil {
			s.setBridgeErr(nil)
			conn = s.serveMutator(ctx, conn, greeted)
			s.setOffline(Bridge)
			continue
		}
		select {
		case <-ctx.Done():
		case conn = <-greeted:
		case <-s.timer(s.now().Add(mapChangeTime)):
			if s.Status().BridgeErr == nil {
				s.setBridgeErr(errNoMutator)
			}
		}
	}
	if conn != nil {
		conn.Close()
	}
}

func (s *Sidecar) setBridgeErr(err error) {
	s.updateStatus(func(status *Status) { s.setLinkErr("bridge", &status.BridgeErr, err) })
}

func (s *Sidecar) acceptMutators(ctx context.Context, greeted chan<- *bridge.Conn) {
	words, _ := commands.Words()
	if s.opts.DryRun {
		words = nil // the mutator then passes every command on, as if it were not there
	}
	bridge.Serve(ctx, s.opts.Bridge, s.opts.BridgeSecret, words, func(conn *bridge.Conn) {
		select {
		case greeted <- conn:
		case <-ctx.Done():
			conn.Close()
		}
	}, s.reportRefusal)
}

// reportRefusal reports a connection that was refused. While the bridge is up, it comes from another server's mutator
// and is no fault of this link.
func (s *Sidecar) reportRefusal(err error) {
	switch {
	case errors.Is(err, bridge.ErrUnknownHost):
		s.opts.Log.Warn().Msg("bridge: " + err.Error())
	case s.View().Link == Bridge:
		s.warnOnce("bridge: a second mutator was turned away: " + err.Error())
	default:
		s.setBridgeErr(err)
	}
}

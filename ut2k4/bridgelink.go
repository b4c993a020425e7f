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
	// mapChange is how long a link may be gone before that is a fault. A map takes about 8 s to load.
	mapChange = 30 * time.Second
	// redial is how long the mutator takes to connect again, at most: it gives a try 5 s, and makes the next 3 s later.
	redial = 10 * time.Second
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
			s.lose(Bridge)
			continue
		}
		select {
		case <-ctx.Done():
		case conn = <-greeted:
		case <-s.alarm(s.now().Add(mapChange)):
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
	s.count(func(status *Status) { s.report("bridge", &status.BridgeErr, err) })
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
	}, s.refused)
}

// refused reports a mutator that was turned away. Beside a working link it is some other server's, and no fault of this one.
func (s *Sidecar) refused(err error) {
	switch {
	case errors.Is(err, bridge.ErrStranger):
		s.opts.Log.Warn().Msg("bridge: " + err.Error())
	case s.View().Link == Bridge:
		s.warnOnce("bridge: a second mutator was turned away: " + err.Error())
	default:
		s.setBridgeErr(err)
	}
}

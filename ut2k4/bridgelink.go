package ut2k4

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

const (
	// mapChange is how long a link may be gone before that is a fault. A map takes about 8 s to load.
	mapChange = 30 * time.Second
	// redial is how long the mutator takes to connect again, at most: it gives a try 5 s, and makes the next 3 s later.
	redial = 10 * time.Second
	// maxCallers limits the connections that have yet to give the secret.
	maxCallers = 16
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

// report logs a link's fault when it is new, and its end.
func (s *Sidecar) report(link string, last *error, err error) {
	switch {
	case err != nil && (*last == nil || (*last).Error() != err.Error()):
		s.opts.Log.Warn().Msgf("%s: %v", link, err)
	case err == nil && *last != nil:
		s.opts.Log.Info().Msgf("%s: working", link)
	}
	*last = err
}

func (s *Sidecar) acceptMutators(ctx context.Context, greeted chan<- *bridge.Conn) {
	listener := netutil.LimitListener(s.opts.Bridge, maxCallers)
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	var greeting sync.WaitGroup
	defer greeting.Wait()

	words := commandWords
	if s.opts.DryRun {
		words = nil // the mutator then passes every command on, as if it were not there
	}
	for {
		raw, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) || ctx.Err() != nil {
			return
		}
		if err != nil {
			s.setBridgeErr(err) // out of file handles, most likely
			time.Sleep(time.Second)
			continue
		}
		greeting.Go(func() {
			defer context.AfterFunc(ctx, func() { raw.Close() })()
			conn, err := bridge.Greet(raw, s.opts.BridgeSecret, words)
			if errors.Is(err, bridge.ErrWrongSecret) || errors.Is(err, bridge.ErrWrongVersion) {
				s.refused(err)
			}
			if err != nil {
				return
			}
			select {
			case greeted <- conn:
			case <-ctx.Done():
				conn.Close()
			}
		})
	}
}

// refused reports a mutator that was turned away. Beside a working link it is some other server's, and no fault of this one.
func (s *Sidecar) refused(err error) {
	if s.View().Link == Bridge {
		s.warnOnce("bridge: a second mutator was turned away: " + err.Error())
	} else {
		s.setBridgeErr(err)
	}
}

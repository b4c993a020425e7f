package bridge

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"testing"
	"time"
)

type served struct {
	address string
	greeted chan *Conn
	refused chan error
}

func serve(t *testing.T, listener net.Listener) served {
	t.Helper()
	s := served{listener.Addr().String(), make(chan *Conn, 8), make(chan error, 8)}
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		Serve(ctx, listener, "s3cret", nil, func(c *Conn) { s.greeted <- c }, func(err error) { s.refused <- err })
	})
	t.Cleanup(func() { stop(); serving.Wait() })
	return s
}

func (s served) call(t *testing.T, hello string) {
	t.Helper()
	conn, err := net.Dial("tcp4", s.address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_, _ = io.WriteString(conn, hello) // a refused connection may be closed already
}

// outcome is nil for a mutator that was greeted.
func (s served) outcome(t *testing.T, within time.Duration) error {
	t.Helper()
	select {
	case conn := <-s.greeted:
		return conn.Close()
	case err := <-s.refused:
		return err
	case <-time.After(within):
		return context.DeadlineExceeded
	}
}

func onLoopback(t *testing.T) net.Listener {
	t.Helper()
	listener, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}

func TestIdleConnectionsDoNotKeepTheMutatorOut(t *testing.T) {
	s := serve(t, onLoopback(t))
	for range maxPending + 50 {
		s.call(t, "")
	}
	s.call(t, "HELLO\t1\ts3cret\t2\n")
	// Waiting for an idle connection to time out would take longer than this.
	if err := s.outcome(t, helloTimeout-time.Second); err != nil {
		t.Error(err)
	}
}

func TestListenerAcceptsOnlyTheGameServer(t *testing.T) {
	for host, want := range map[string]error{"127.0.0.1": nil, "localhost": nil, "127.0.0.2": ErrUnknownHost} {
		s := serve(t, filterByHost(onLoopback(t), []string{host}))
		s.call(t, "HELLO\t1\ts3cret\t2\n")
		if err := s.outcome(t, 20*time.Second); !errors.Is(err, want) {
			t.Errorf("with the game at %s: got %v, want %v", host, err, want)
		}
	}
}

func TestNoOpenListenerWithoutAGameHost(t *testing.T) {
	if _, err := Listen("0.0.0.0:0"); !errors.Is(err, ErrNoGameHost) {
		t.Errorf("got %v", err)
	}
}

func TestServeReportsAWrongSecret(t *testing.T) {
	s := serve(t, onLoopback(t))
	s.call(t, "HELLO\t1\tguess\t2\n")
	if err := s.outcome(t, 20*time.Second); !errors.Is(err, ErrWrongSecret) {
		t.Errorf("got %v", err)
	}
}

package browsertest

import (
	"net"
	"sync"
	"testing"
)

// Proxy stands between a browser and a server on this machine, as a network that can fail.
type Proxy struct {
	listener net.Listener
	target   string

	mu    sync.Mutex
	state proxyState
	era   int // rises at each stall; connections from an earlier era carry nothing any more
	conns []net.Conn
}

type proxyState int

const (
	working proxyState = iota
	cut
	stalled
)

// NewProxy forwards connections to a host:port until the test ends.
func NewProxy(t *testing.T, target string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{listener: listener, target: target}
	t.Cleanup(func() {
		listener.Close()
		p.Cut()
	})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			p.accept(conn)
		}
	}()
	return p
}

// URL returns the address to open in place of the server's.
func (p *Proxy) URL() string { return "http://" + p.listener.Addr().String() }

// Cut closes every connection, and each new one until Restore. Both ends notice at once.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		conn.Close()
	}
	p.state, p.conns = cut, nil
}

// Stall makes every connection silent for good, and each new one until Restore. Neither end is told.
func (p *Proxy) Stall() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = stalled
	p.era++
}

// Restore lets new connections through again.
func (p *Proxy) Restore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = working
}

func (p *Proxy) accept(browser net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns = append(p.conns, browser)
	switch p.state {
	case stalled:
		return
	case cut:
		browser.Close()
		return
	}
	server, err := net.Dial("tcp", p.target)
	if err != nil {
		browser.Close()
		return
	}
	p.conns = append(p.conns, server)
	go p.forward(browser, server, p.era)
	go p.forward(server, browser, p.era)
}

func (p *Proxy) forward(from, to net.Conn, era int) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		p.mu.Lock()
		silent := era != p.era
		p.mu.Unlock()
		if silent {
			return
		}
		if _, failed := to.Write(buffer[:n]); err != nil || failed != nil {
			to.Close()
			return
		}
	}
}

package browsertest

import (
	"net"
	"sync"
	"testing"
)

// Proxy forwards TCP connections from a browser to a server on this machine, and can simulate a network that fails.
type Proxy struct {
	listener net.Listener
	target   string

	mu     sync.Mutex
	state  proxyState
	stalls int // how often Stall has been called; connections made before the latest call forward nothing
	conns  []net.Conn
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

// Stall stops forwarding on every open connection for good, and on each new one until Restore. It closes nothing, so neither end notices.
func (p *Proxy) Stall() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = stalled
	p.stalls++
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
	go p.forward(browser, server, p.stalls)
	go p.forward(server, browser, p.stalls)
}

func (p *Proxy) forward(from, to net.Conn, stallsAtStart int) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		p.mu.Lock()
		silent := stallsAtStart != p.stalls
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

package bridge

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// maxCallers limits the connections that have yet to give the secret. One more pushes out the oldest.
	maxCallers    = 256
	lookupEvery   = time.Minute
	lookupTimeout = 2 * time.Second
)

// Why a listener does not start, or turns a caller away.
var (
	ErrNoGameHost = errors.New("a bridge that listens beyond this machine must know the game server's address")
	ErrStranger   = errors.New("turned away a caller that is not the game server")
)

// Listen listens on an IPv4 address, as the game has no other kind. Unless that is a loopback address,
// Accept gives ErrStranger for each caller that is not one of gameHosts, which are names or addresses.
func Listen(address string, gameHosts ...string) (net.Listener, error) {
	local := IsLoopback(address)
	if !local && len(gameHosts) == 0 {
		return nil, ErrNoGameHost
	}
	listener, err := net.Listen("tcp4", address)
	if err != nil || local {
		return listener, err
	}
	return guard(listener, gameHosts), nil
}

// IsLoopback reports whether only this machine can reach a listener on address, which is a host and a port.
func IsLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// guardedListener looks its hosts up again now and then, because a rented server can move.
type guardedListener struct {
	net.Listener
	lookups rate.Sometimes
	mu      sync.Mutex
	hosts   map[string][]netip.Addr
}

func guard(listener net.Listener, hosts []string) *guardedListener {
	g := &guardedListener{Listener: listener, lookups: rate.Sometimes{Interval: lookupEvery}, hosts: map[string][]netip.Addr{}}
	for _, host := range hosts {
		g.hosts[host] = nil
	}
	return g
}

func (g *guardedListener) Accept() (net.Conn, error) {
	conn, err := g.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if caller := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap(); !g.allows(caller) {
		conn.Close()
		return nil, fmt.Errorf("%w: %s", ErrStranger, caller)
	}
	return conn, nil
}

func (g *guardedListener) allows(caller netip.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.lookups.Do(g.lookUp)
	for _, addresses := range g.hosts {
		if slices.ContainsFunc(addresses, func(a netip.Addr) bool { return a.Unmap() == caller }) {
			return true
		}
	}
	return false
}

// lookUp keeps a host's last addresses while its name cannot be looked up.
func (g *guardedListener) lookUp() {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	for host := range g.hosts {
		if addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", host); err == nil {
			g.hosts[host] = addresses
		}
	}
}

// Serve greets every caller at once, so that idle ones cannot keep the mutator waiting, and hands each mutator to greeted.
// It tells refused of a wrong secret or version, of a stranger (once a minute at most), and of a failure to accept.
// Both may be called from several goroutines. When ctx ends, Serve closes the listener and waits for them to return.
func Serve(ctx context.Context, listener net.Listener, secret string, commands []string, greeted func(*Conn), refused func(error)) {
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	var greeting sync.WaitGroup
	defer greeting.Wait()
	var waiting callers
	defer waiting.closeAll()
	strangers := rate.Sometimes{Interval: time.Minute}
	for {
		raw, err := listener.Accept()
		switch {
		case err == nil:
			waiting.add(raw)
			greeting.Go(func() {
				conn, err := Greet(raw, secret, commands)
				if stillOpen := waiting.remove(raw); stillOpen && err == nil {
					greeted(conn)
				} else if errors.Is(err, ErrWrongSecret) || errors.Is(err, ErrWrongVersion) {
					refused(err)
				}
			})
		case errors.Is(err, net.ErrClosed) || ctx.Err() != nil:
			return
		case errors.Is(err, ErrStranger):
			strangers.Do(func() { refused(err) })
		default: // out of file handles, most likely
			refused(err)
			time.Sleep(time.Second)
		}
	}
}

// callers are the connections that have yet to give the secret, oldest first.
type callers struct {
	mu    sync.Mutex
	conns []net.Conn
}

func (c *callers) add(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.conns) == maxCallers {
		c.conns[0].Close()
		c.conns = slices.Delete(c.conns, 0, 1)
	}
	c.conns = append(c.conns, conn)
}

// remove reports whether conn was still waiting.
func (c *callers) remove(conn net.Conn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.Index(c.conns, conn)
	if i >= 0 {
		c.conns = slices.Delete(c.conns, i, i+1)
	}
	return i >= 0
}

func (c *callers) closeAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
}

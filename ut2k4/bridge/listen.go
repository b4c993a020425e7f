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
	// maxPending limits the connections that have not sent the secret yet. Beyond it, the oldest is closed.
	maxPending     = 256
	lookupInterval = time.Minute
	lookupTimeout  = 2 * time.Second
)

// These are the errors of Listen and of its listener's Accept.
var (
	ErrNoGameHost  = errors.New("a bridge that listens beyond this machine must know the game server's address")
	ErrUnknownHost = errors.New("turned away a caller that is not the game server")
)

// Listen listens on an IPv4 address, as the game has no other kind. Unless that is a loopback address,
// Accept returns ErrUnknownHost for each connection that is not from one of gameHosts, which are names or addresses.
func Listen(address string, gameHosts ...string) (net.Listener, error) {
	local := IsLoopback(address)
	if !local && len(gameHosts) == 0 {
		return nil, ErrNoGameHost
	}
	listener, err := net.Listen("tcp4", address)
	if err != nil || local {
		return listener, err
	}
	return filterByHost(listener, gameHosts), nil
}

// IsLoopback reports whether only this machine can reach a listener on address, which is a host and a port.
func IsLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// filteredListener accepts connections only from some hosts. It resolves their names again at intervals,
// because a rented server's address can change.
type filteredListener struct {
	net.Listener
	lookups rate.Sometimes
	mu      sync.Mutex
	hosts   map[string][]netip.Addr
}

func filterByHost(listener net.Listener, hosts []string) *filteredListener {
	g := &filteredListener{Listener: listener, lookups: rate.Sometimes{Interval: lookupInterval}, hosts: map[string][]netip.Addr{}}
	for _, host := range hosts {
		g.hosts[host] = nil
	}
	return g
}

func (g *filteredListener) Accept() (net.Conn, error) {
	conn, err := g.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if peer := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap(); !g.allows(peer) {
		conn.Close()
		return nil, fmt.Errorf("%w: %s", ErrUnknownHost, peer)
	}
	return conn, nil
}

func (g *filteredListener) allows(peer netip.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.lookups.Do(g.lookUp)
	for _, addresses := range g.hosts {
		if slices.ContainsFunc(addresses, func(a netip.Addr) bool { return a.Unmap() == peer }) {
			return true
		}
	}
	return false
}

// lookUp keeps a host's last addresses while its name cannot be looked up.
func (g *filteredListener) lookUp() {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	for host := range g.hosts {
		if addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", host); err == nil {
			g.hosts[host] = addresses
		}
	}
}

// Serve accepts connections and calls greeted with each that passes [Greet]. It greets them concurrently,
// so that idle connections cannot keep the mutator waiting.
// It calls refused for a wrong secret or version, for an unknown host (once a minute at most), and if Accept fails.
// Both may be called from several goroutines. When ctx ends, Serve closes the listener and waits for them to return.
func Serve(ctx context.Context, listener net.Listener, secret string, commands []string, greeted func(*Conn), refused func(error)) {
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	var greeting sync.WaitGroup
	defer greeting.Wait()
	var waiting pendingConns
	defer waiting.closeAll()
	unknownHosts := rate.Sometimes{Interval: time.Minute}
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
		case errors.Is(err, ErrUnknownHost):
			unknownHosts.Do(func() { refused(err) })
		default: // out of file handles, most likely
			refused(err)
			time.Sleep(time.Second)
		}
	}
}

// pendingConns are the connections that have not sent the secret yet, oldest first.
type pendingConns struct {
	mu    sync.Mutex
	conns []net.Conn
}

func (c *pendingConns) add(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.conns) == maxPending {
		c.conns[0].Close()
		c.conns = slices.Delete(c.conns, 0, 1)
	}
	c.conns = append(c.conns, conn)
}

// remove reports whether conn was still waiting.
func (c *pendingConns) remove(conn net.Conn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.Index(c.conns, conn)
	if i >= 0 {
		c.conns = slices.Delete(c.conns, i, i+1)
	}
	return i >= 0
}

func (c *pendingConns) closeAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
}

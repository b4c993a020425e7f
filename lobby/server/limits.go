package server

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// What one connection may do. Sixteen WebRTC peers who set up their links through the relay stay within it.
const (
	messageBytes = 8 << 10
	messageRate  = 50 // a second
	messageBurst = 200
	maxTooFast   = 1000 // refusals before the connection is closed
	helloTimeout = time.Minute
)

// What one address may do. A large LAN party behind one router stays within it.
const (
	connectionsPerAddress         = 1000
	connectionsPerAddressWhenFull = 16 // keeps an address that has filled the lobby from connecting again
	guestBurstPerAddress          = 1000
	guestRatePerAddress           = 1 // a second
)

// The limits on all connections together.
const (
	defaultCapacity  = 10_000
	spareConnections = 100                         // for new connections, while those that made room for them are closing
	idleAfter        = time.Minute                 // a guest with no request for this long is the first to give way
	pingEvery        = 10 * time.Second            // so that a dead connection is noticed within 25 seconds
	readLimit        = 16 * messageBytes           // a message up to this size gets an error, and a longer one ends the connection
	backlogBytes     = messageBurst * messageBytes // one sender's burst alone does not drop a reader
)

// addressTable counts the connections and new guests of each IP address.
type addressTable struct {
	mu        sync.Mutex
	byNetwork map[netip.Prefix]*address
}

type address struct {
	network     string // empty for this machine
	connections int
	newGuests   *rate.Limiter
}

func newAddressTable() *addressTable { return &addressTable{byNetwork: map[netip.Prefix]*address{}} }

// admit returns the request's address, and whether it has fewer connections than limit.
func (t *addressTable) admit(r *http.Request, limit int) (*address, bool) {
	ip := remoteAddress(r)
	if ip.IsLoopback() { // the admin's own programs, or all visitors if a proxy sends no X-Forwarded-For
		return &address{newGuests: rate.NewLimiter(rate.Inf, 0)}, true
	}
	network, _ := ip.Prefix(min(64, ip.BitLen())) // an IPv6 home has a whole /64
	t.mu.Lock()
	defer t.mu.Unlock()
	a := t.byNetwork[network]
	if a == nil {
		a = &address{network: network.String(), newGuests: rate.NewLimiter(guestRatePerAddress, guestBurstPerAddress)}
		t.byNetwork[network] = a
	}
	return a, a.connections < limit
}

func (t *addressTable) addConnections(a *address, connections int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	a.connections += connections
}

// prune forgets the addresses that have no connections and have their whole allowance of new guests.
func (t *addressTable) prune(now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.byNetwork, func(_ netip.Prefix, a *address) bool {
		return a.connections == 0 && a.newGuests.TokensAt(now) >= guestBurstPerAddress
	})
}

// remoteAddress trusts X-Forwarded-For only from a proxy on this machine, and only the last entry, which that proxy
// wrote.
func remoteAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http wrote it
	if peer.Addr().IsLoopback() {
		chain := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if client, err := netip.ParseAddr(strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])); err == nil {
			return client.Unmap()
		}
	}
	return peer.Addr().Unmap()
}

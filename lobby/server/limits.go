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
	helloWithin  = time.Minute
)

// What one address may do. A large LAN party behind one router stays within it.
const (
	connectionsPerAddress = 1000
	guestBurstPerAddress  = 1000
	guestRatePerAddress   = 1 // a second
)

// What the sockets may cost.
const (
	maxConnections   = 10_000
	spareConnections = 100                         // for newcomers, while the idle guests who give way to them are closing
	idleAfter        = time.Minute                 // without a request, an idle guest gives way in a full lobby
	pingEvery        = 10 * time.Second            // so that a dead connection is noticed within 25 seconds
	readLimit        = 16 * messageBytes           // up to here the sender gets an error and stays connected
	backlogBytes     = messageBurst * messageBytes // one sender's burst alone does not drop a reader
)

// visitors counts what each address has taken.
type visitors struct {
	mu        sync.Mutex
	byAddress map[netip.Prefix]*visitor
}

type visitor struct {
	network     string // empty for this machine
	connections int
	guests      *rate.Limiter
}

func newVisitors() *visitors { return &visitors{byAddress: map[netip.Prefix]*visitor{}} }

// admit returns who is asking, and whether they may have another connection.
func (vs *visitors) admit(r *http.Request) (*visitor, bool) {
	address := visitorAddress(r)
	if address.IsLoopback() { // the admin's own programs, or everyone, behind a proxy that does not say who
		return &visitor{guests: rate.NewLimiter(rate.Inf, 0)}, true
	}
	network, _ := address.Prefix(min(64, address.BitLen())) // an IPv6 home has a whole /64
	vs.mu.Lock()
	defer vs.mu.Unlock()
	v := vs.byAddress[network]
	if v == nil {
		v = &visitor{network: network.String(), guests: rate.NewLimiter(guestRatePerAddress, guestBurstPerAddress)}
		vs.byAddress[network] = v
	}
	return v, v.connections < connectionsPerAddress
}

func (vs *visitors) count(v *visitor, connections int) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	v.connections += connections
}

// sweep forgets the addresses of which there is nothing to remember.
func (vs *visitors) sweep(now time.Time) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	maps.DeleteFunc(vs.byAddress, func(_ netip.Prefix, v *visitor) bool {
		return v.connections == 0 && v.guests.TokensAt(now) >= guestBurstPerAddress
	})
}

// visitorAddress believes X-Forwarded-For only from a proxy on this machine, and only the last entry, which that proxy wrote.
func visitorAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http wrote it
	if peer.Addr().IsLoopback() {
		chain := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if client, err := netip.ParseAddr(strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])); err == nil {
			return client.Unmap()
		}
	}
	return peer.Addr().Unmap()
}

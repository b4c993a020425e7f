package web

import (
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// socketLimits bound what the clients of one WebSocket endpoint can cost.
type socketLimits struct {
	connections  int   // at once; more get status 503
	messageBytes int64 // of one message from a client; a longer one closes its connection with code 1009
	backlogBytes int   // waiting to be written to one client; one that falls further behind is dropped
}

// socketPool accepts the WebSockets of one endpoint.
type socketPool struct {
	site     *Site
	limits   socketLimits
	upgrader websocket.Upgrader
	// pingEvery keeps proxies from closing a quiet connection. A client that is silent for two pings is dropped.
	pingEvery time.Duration

	mu     sync.Mutex
	open   map[*socket]struct{}
	closed bool
}

// newSocketPool is for use before the Site serves.
func (s *Site) newSocketPool(limits socketLimits) *socketPool {
	p := &socketPool{site: s, limits: limits, pingEvery: 25 * time.Second, open: map[*socket]struct{}{}}
	p.upgrader = websocket.Upgrader{
		HandshakeTimeout: writeTimeout,
		ReadBufferSize:   512,            // unset, it would keep net/http's buffer, and the whole request with it
		WriteBufferPool:  new(sync.Pool), // an idle connection holds no buffer
		CheckOrigin:      s.ownOrigin,
		Error:            s.refuseUpgrade,
	}
	s.pools = append(s.pools, p)
	return p
}

// serve upgrades the request and starts use in its own goroutine. It must end by calling the socket's read.
// If the request is refused, it is answered and use does not run.
func (p *socketPool) serve(w http.ResponseWriter, r *http.Request, use func(*socket)) {
	c := &socket{backlogLimit: p.limits.backlogBytes, pingEvery: p.pingEvery}
	if !p.add(c) {
		p.site.fail(w, r, errBusy)
		return
	}
	conn, err := p.upgrader.Upgrade(w, r, nil)
	if err != nil {
		p.remove(c)
		return // refuseUpgrade has answered
	}
	conn.SetReadLimit(p.limits.messageBytes)
	c.attach(conn)
	go p.run(c, use)
}

// run is apart from the request's goroutine so that net/http can let go of its buffers, which halves a socket's memory.
// It takes over net/http's promise that a panic costs one connection, and not the process.
func (p *socketPool) run(c *socket, use func(*socket)) {
	defer p.remove(c)
	defer c.drop()
	defer func() {
		if cause := recover(); cause != nil {
			p.site.log.Error().Any("panic", cause).Bytes("stack", debug.Stack()).Msg("dropped a WebSocket")
		}
	}()
	use(c)
}

func (p *socketPool) add(c *socket) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || len(p.open) >= p.limits.connections {
		return false
	}
	p.open[c] = struct{}{}
	return true
}

func (p *socketPool) remove(c *socket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, c)
}

func (p *socketPool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	for c := range p.open {
		c.drop()
	}
}

// ownOrigin lets in our own pages, and programs, which send no Origin.
// The public host counts too, because a proxy may put its own in the Host header.
func (s *Site) ownOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	from, err := url.Parse(origin)
	return err == nil && from.Host != "" && (strings.EqualFold(from.Host, r.Host) || strings.EqualFold(from.Host, s.origin.Host))
}

func (s *Site) refuseUpgrade(w http.ResponseWriter, r *http.Request, status int, _ error) {
	message := "This address is a WebSocket. If one was asked for, the proxy must pass on the Upgrade and Connection headers."
	if status == http.StatusForbidden {
		message = "Pages of other sites cannot open this WebSocket. If this is the site's own address, set it as public_url."
	}
	s.fail(w, r, &refusal{status, message})
}

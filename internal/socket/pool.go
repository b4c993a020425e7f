// Package socket accepts WebSockets from the open internet, and limits the memory and time that each client can use.
package socket

import (
	"cmp"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/rs/zerolog"
)

// DefaultPingEvery is often enough to keep proxies from closing a quiet connection.
const DefaultPingEvery = 25 * time.Second

// Options configure a Pool.
type Options struct {
	Connections  int   // at once; more get status 503
	MessageBytes int64 // of one message from a client; a longer one closes its connection with code 1009
	BacklogBytes int   // waiting to be written to one client; one that falls further behind is dropped
	// PingEvery is DefaultPingEvery if zero. A client that answers neither of two pings is dropped.
	PingEvery time.Duration
	// PublicHost returns a host whose pages may connect, besides the request's Host, which a proxy may have changed. It
	// may be nil.
	PublicHost func() string
	Log        zerolog.Logger
	// Refuse answers a request that gets no WebSocket. If nil, the answer is plain text.
	Refuse func(w http.ResponseWriter, r *http.Request, status int, message string)
}

// Pool accepts the WebSockets of one endpoint.
type Pool struct {
	opts     Options
	upgrader websocket.Upgrader

	mu     sync.Mutex
	open   map[*Conn]struct{}
	closed bool
}

// NewPool returns a Pool with no connections.
func NewPool(opts Options) *Pool {
	opts.PingEvery = cmp.Or(opts.PingEvery, DefaultPingEvery)
	if opts.Refuse == nil {
		opts.Refuse = func(w http.ResponseWriter, _ *http.Request, status int, message string) {
			http.Error(w, message, status)
		}
	}
	p := &Pool{opts: opts, open: map[*Conn]struct{}{}}
	p.upgrader = websocket.Upgrader{
		HandshakeTimeout: writeTimeout,
		ReadBufferSize:   512,            // with zero, gorilla keeps net/http's buffer, and the whole request with it
		WriteBufferPool:  new(sync.Pool), // an idle connection holds no buffer
		CheckOrigin:      p.originAllowed,
		Error:            p.refuseUpgrade,
	}
	return p
}

// Serve upgrades the request and runs use in a new goroutine. The connection ends when use returns, so use normally
// ends by calling Read. If the request is refused, Serve answers it and use does not run.
func (p *Pool) Serve(w http.ResponseWriter, r *http.Request, use func(*Conn)) {
	c := &Conn{backlogLimit: p.opts.BacklogBytes, pingEvery: p.opts.PingEvery}
	if !p.add(c) {
		p.opts.Refuse(w, r, http.StatusServiceUnavailable, "Too many people are connected. Try again in a moment.")
		return
	}
	conn, err := p.upgrader.Upgrade(w, r, nil)
	if err != nil {
		p.remove(c)
		return // refuseUpgrade has answered
	}
	conn.SetReadLimit(p.opts.MessageBytes)
	c.attach(conn)
	go p.run(c, use)
}

// run has a goroutine of its own so that net/http can free the request's buffers, which halves a socket's memory. As in
// net/http, a panic ends one connection and not the process.
func (p *Pool) run(c *Conn, use func(*Conn)) {
	defer p.remove(c)
	defer c.drop()
	defer func() {
		if cause := recover(); cause != nil {
			p.opts.Log.Error().Any("panic", cause).Bytes("stack", debug.Stack()).Msg("dropped a WebSocket")
		}
	}()
	use(c)
}

func (p *Pool) add(c *Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || len(p.open) >= p.opts.Connections {
		return false
	}
	p.open[c] = struct{}{}
	return true
}

func (p *Pool) remove(c *Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, c)
}

// Len returns the number of open connections.
func (p *Pool) Len() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.open)
}

// Close drops every connection and refuses new ones. http.Server's Shutdown leaves WebSockets alone.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	for c := range p.open {
		c.drop()
	}
}

// originAllowed accepts the site's own pages, and programs, which send no Origin.
func (p *Pool) originAllowed(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	from, err := url.Parse(origin)
	return err == nil && from.Host != "" && (strings.EqualFold(from.Host, r.Host) ||
		p.opts.PublicHost != nil && strings.EqualFold(from.Host, p.opts.PublicHost()))
}

func (p *Pool) refuseUpgrade(w http.ResponseWriter, r *http.Request, status int, _ error) {
	message := "This address is a WebSocket. If one was asked for, the proxy must pass on the Upgrade and Connection headers."
	if status == http.StatusForbidden {
		message = "Pages of other sites cannot open this WebSocket. If this is the site's own address, set it as public_url."
	}
	p.opts.Refuse(w, r, status, message)
}

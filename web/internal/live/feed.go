package live

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/internal/socket"
)

// heartbeatInterval is how often the page gets an empty message. JavaScript cannot see WebSocket pings,
// so it needs these to tell a quiet server from a dead connection.
const heartbeatInterval = 10 * time.Second

// A feed is a WebSocket endpoint. It sends a new viewer the latest message about each server, and then every change.
// It renders nothing while nobody is watching.
type feed struct {
	hub       *Hub
	render    func(Server) ([]byte, error)
	heartbeat time.Duration // zero for none

	mu      sync.Mutex
	latest  map[int][]byte // by the server's index; out of date while there is no viewer
	viewers map[*socket.Conn]struct{}
	beating bool // whether the next heartbeat is scheduled
}

func newFeed(hub *Hub, heartbeat time.Duration, render func(Server) ([]byte, error)) *feed {
	return &feed{hub: hub, render: render, heartbeat: heartbeat, latest: map[int][]byte{}, viewers: map[*socket.Conn]struct{}{}}
}

func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.hub.pool.Serve(w, r, func(c *socket.Conn) {
		f.join(c)
		defer f.leave(c)
		c.Read(func([]byte) {})
	})
}

func (f *feed) join(c *socket.Conn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.viewers) == 0 {
		for _, server := range f.hub.Servers() {
			f.update(server)
		}
	}
	f.viewers[c] = struct{}{}
	for _, index := range slices.Sorted(maps.Keys(f.latest)) {
		c.Send(f.latest[index])
	}
	if f.heartbeat > 0 && !f.beating {
		f.beating = true
		time.AfterFunc(f.heartbeat, f.sendHeartbeat)
	}
}

func (f *feed) sendHeartbeat() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.beating = len(f.viewers) > 0; f.beating {
		f.broadcast([]byte{})
		time.AfterFunc(f.heartbeat, f.sendHeartbeat)
	}
}

func (f *feed) leave(c *socket.Conn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.viewers, c)
}

func (f *feed) send(server Server) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.viewers) > 0 {
		f.update(server)
	}
}

// update renders a server, and sends the message unless it is the same as the last. The caller holds f.mu.
func (f *feed) update(server Server) {
	message, err := f.render(server)
	if err != nil {
		f.hub.log.Error().Err(err).Str("server", server.Name).Msg("cannot update the live view")
		return
	}
	if !bytes.Equal(f.latest[server.Index], message) {
		f.latest[server.Index] = message
		f.broadcast(message)
	}
}

func (f *feed) broadcast(message []byte) {
	for c := range f.viewers {
		c.Send(message)
	}
}

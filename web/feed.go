package web

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/internal/socket"
)

// heartbeatEvery is how often the page gets an empty message. A script cannot see pings,
// so without one it could not tell a quiet server from a dead connection.
const heartbeatEvery = 10 * time.Second

// feed is a WebSocket that sends a viewer the latest message about each server, and then every new one.
// It renders no message while nobody is watching.
type feed struct {
	live      *live
	render    func(liveServer) ([]byte, error)
	heartbeat time.Duration // zero for none

	mu      sync.Mutex
	latest  map[int][]byte // by the server's index; out of date while there is no viewer
	viewers map[*socket.Conn]struct{}
	beating bool
}

func (l *live) newFeed(heartbeat time.Duration, render func(liveServer) ([]byte, error)) *feed {
	return &feed{live: l, render: render, heartbeat: heartbeat, latest: map[int][]byte{}, viewers: map[*socket.Conn]struct{}{}}
}

func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.live.pool.Serve(w, r, func(c *socket.Conn) {
		f.join(c)
		defer f.leave(c)
		c.Read(func([]byte) {})
	})
}

func (f *feed) join(c *socket.Conn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.viewers) == 0 {
		for _, server := range f.live.current() {
			f.update(server)
		}
	}
	f.viewers[c] = struct{}{}
	for _, index := range slices.Sorted(maps.Keys(f.latest)) {
		c.Send(f.latest[index])
	}
	if f.heartbeat > 0 && !f.beating {
		f.beating = true
		time.AfterFunc(f.heartbeat, f.beat)
	}
}

func (f *feed) beat() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.beating = len(f.viewers) > 0; f.beating {
		f.broadcast([]byte{})
		time.AfterFunc(f.heartbeat, f.beat)
	}
}

func (f *feed) leave(c *socket.Conn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.viewers, c)
}

func (f *feed) send(server liveServer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.viewers) > 0 {
		f.update(server)
	}
}

func (f *feed) update(server liveServer) {
	message, err := f.render(server)
	if err != nil {
		f.live.log.Error().Err(err).Str("server", server.Name).Msg("cannot update the live view")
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

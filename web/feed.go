package web

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"sync"
)

// feed is a WebSocket that sends a viewer the latest message about each server, and then every new one.
// It writes no message while nobody is watching.
type feed struct {
	live   *live
	pool   *socketPool
	render func(liveServer) ([]byte, error)

	mu      sync.Mutex
	latest  map[int][]byte // by the server's index; out of date while there is no viewer
	viewers map[*socket]struct{}
}

func (l *live) newFeed(pool *socketPool, render func(liveServer) ([]byte, error)) *feed {
	return &feed{live: l, pool: pool, render: render, latest: map[int][]byte{}, viewers: map[*socket]struct{}{}}
}

func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.pool.serve(w, r, func(c *socket) {
		f.join(c)
		defer f.leave(c)
		c.read(func([]byte) {})
	})
}

func (f *feed) join(c *socket) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.viewers) == 0 {
		for _, server := range f.live.current() {
			f.update(server)
		}
	}
	f.viewers[c] = struct{}{}
	for _, index := range slices.Sorted(maps.Keys(f.latest)) {
		c.send(f.latest[index])
	}
}

func (f *feed) leave(c *socket) {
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
		f.live.site.log.Error().Err(err).Str("server", server.Name).Msg("cannot update the live view")
		return
	}
	if bytes.Equal(f.latest[server.Index], message) {
		return
	}
	f.latest[server.Index] = message
	for c := range f.viewers {
		c.send(message)
	}
}

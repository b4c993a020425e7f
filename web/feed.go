package web

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"sync"
)

// feed is a WebSocket that sends a viewer the latest message about each server, and then every new one.
type feed struct {
	pool *socketPool

	mu      sync.Mutex
	latest  map[int][]byte // by the server's index
	viewers map[*socket]struct{}
}

func newFeed(pool *socketPool) *feed {
	return &feed{pool: pool, latest: map[int][]byte{}, viewers: map[*socket]struct{}{}}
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

func (f *feed) send(server int, message []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if bytes.Equal(f.latest[server], message) {
		return
	}
	f.latest[server] = message
	for c := range f.viewers {
		c.send(message)
	}
}

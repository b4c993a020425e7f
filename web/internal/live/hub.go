// Package live holds the current state of each game server, and sends its changes to viewers over WebSockets.
package live

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/ut2k4"
)

// Options configure a Hub.
type Options struct {
	// RenderHTML renders one server's section of the page.
	RenderHTML func(Server) ([]byte, error)
	// PublicHost returns the host, besides the request's own, whose pages may connect.
	PublicHost func() string
	// Refuse answers a request that cannot become a WebSocket.
	Refuse func(w http.ResponseWriter, r *http.Request, status int, message string)
	Log    zerolog.Logger
}

// A Hub holds the latest state of each server, and passes changes on to its two feeds.
type Hub struct {
	log        zerolog.Logger
	pool       *socket.Pool // the connections of both feeds
	html, json *feed

	mu      sync.Mutex
	servers []Server
	queue   []int // the indexes of servers whose changes have not been sent yet, oldest first
	sending bool  // whether sendQueued is running
}

// NewHub returns a Hub with no servers.
func NewHub(o Options) *Hub {
	// Viewers send nothing, and their queues share the same messages, so each costs little more than its connection.
	h := &Hub{log: o.Log, pool: socket.NewPool(socket.Options{
		Connections: 5000, MessageBytes: 128, BacklogBytes: 1 << 20, Log: o.Log, PublicHost: o.PublicHost, Refuse: o.Refuse,
	})}
	h.html = newFeed(h, heartbeatInterval, o.RenderHTML)
	h.json = newFeed(h, 0, func(server Server) ([]byte, error) { return json.Marshal(server) })
	return h
}

// HTMLFeed returns the WebSocket for the page. It sends HTML, so that the page and its updates come from one template.
func (h *Hub) HTMLFeed() http.Handler { return h.html }

// JSONFeed returns the WebSocket for programs.
func (h *Hub) JSONFeed() http.Handler { return h.json }

// Close disconnects every viewer.
func (h *Hub) Close() { h.pool.Close() }

// Servers returns the latest state of every server, in the order in which they were first published.
func (h *Hub) Servers() []Server {
	h.mu.Lock()
	defer h.mu.Unlock()
	return append([]Server{}, h.servers...)
}

// Publish replaces the state of the server named v.Name, and sends it to the viewers in the background.
// If a server changes faster than it can be sent, only its latest state is sent.
func (h *Hub) Publish(v ut2k4.View) {
	server := newServer(v)
	h.mu.Lock()
	defer h.mu.Unlock()
	server.Index = slices.IndexFunc(h.servers, func(known Server) bool { return known.Name == v.Name })
	if server.Index < 0 {
		server.Index, h.servers = len(h.servers), append(h.servers, Server{})
	}
	h.servers[server.Index] = server
	if !slices.Contains(h.queue, server.Index) {
		h.queue = append(h.queue, server.Index)
	}
	if !h.sending {
		h.sending = true
		go h.sendQueued()
	}
}

func (h *Hub) sendQueued() {
	for {
		server, ok := h.dequeue()
		if !ok {
			return
		}
		h.html.send(server)
		h.json.send(server)
	}
}

// dequeue returns the next server to send. If there is none, it notes that sendQueued is about to return.
func (h *Hub) dequeue() (Server, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.queue) == 0 {
		h.sending = false
		return Server{}, false
	}
	server := h.servers[h.queue[0]]
	h.queue = h.queue[1:]
	return server, true
}

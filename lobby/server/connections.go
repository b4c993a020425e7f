package server

import (
	"cmp"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/lobby"
)

// ServeHTTP opens a WebSocket.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	limit := connectionsPerAddress
	if s.pool.Len() >= s.opts.Capacity {
		limit = connectionsPerAddressWhenFull
	}
	from, ok := s.addresses.admit(r, limit)
	if !ok {
		w.Header().Set("Retry-After", "30")
		http.Error(w, "Too many connections come from your address.", http.StatusTooManyRequests)
		return
	}
	s.pool.Serve(w, r, func(conn *socket.Conn) { s.serve(conn, from) })
}

// serve handles one connection until it ends.
func (s *Server) serve(conn *socket.Conn, from *address) {
	s.addresses.addConnections(from, +1)
	defer s.addresses.addConnections(from, -1)

	c := &client{server: s, socket: conn, address: from, limiter: rate.NewLimiter(messageRate, messageBurst)}
	c.helloTimer = time.AfterFunc(helloTimeout, func() { conn.Close(websocket.ClosePolicyViolation, "no hello") })
	defer c.helloTimer.Stop()

	s.withLobby(func() {
		if len(s.connections) >= s.opts.Capacity {
			s.makeRoom()
		}
		s.lastSeq++
		c.seq, s.connections[c] = s.lastSeq, struct{}{}
	})
	defer s.withLobby(func() { s.disconnect(c) })
	conn.Read(c.receive)
}

// makeRoom closes one guest's connection. It runs before the new client has said who they are, so that a player with a
// claimed rank gets in too. Such players are never closed: if there is no guest, the pool fills up and refuses new
// connections.
func (s *Server) makeRoom() {
	if c := cmp.Or(s.longestIdleGuest(), s.newestGuestOfBusiestAddress()); c != nil {
		c.closeWith(lobby.Idle, "The lobby is full, so your connection has gone to someone else. Players who have claimed their rank keep theirs.")
		s.disconnect(c)
	}
}

// longestIdleGuest returns nil if no idle guest has gone without a request for idleAfter.
func (s *Server) longestIdleGuest() (found *client) {
	since := s.opts.Now().Add(-idleAfter)
	for _, c := range s.clients {
		if c.lastRequest.Before(since) && s.lobby.Idle(c.id) && !s.lobby.Claimed(c.id) {
			found, since = c, c.lastRequest
		}
	}
	return found
}

// newestGuestOfBusiestAddress counts a client that has not said hello as a guest. It returns nil if there is no guest.
func (s *Server) newestGuestOfBusiestAddress() (found *client) {
	s.addresses.mu.Lock()
	defer s.addresses.mu.Unlock()
	for c := range s.connections {
		goesFirst := found == nil || cmp.Or(c.address.connections-found.address.connections, c.seq-found.seq) > 0
		if goesFirst && !s.lobby.Claimed(c.id) {
			found = c
		}
	}
	return found
}

// remove forgets a connection, and reports whether it was its player's current one. The Server must be locked.
func (s *Server) remove(c *client) bool {
	delete(s.connections, c)
	if s.clients[c.id] != c {
		return false
	}
	delete(s.clients, c.id)
	return true
}

// disconnect forgets a connection, and tells the lobby that its player is away. The Server must be locked.
func (s *Server) disconnect(c *client) {
	if s.remove(c) {
		s.lobby.Disconnect(c.id)
	}
}

package server

import (
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
)

// client is one connection. Only its own goroutine changes its fields, and others read them with the Server locked.
type client struct {
	server  *Server
	socket  *socket.Conn
	visitor *visitor
	pace    *rate.Limiter
	tooFast int
	unnamed *time.Timer    // closes a connection that never says hello
	id      lobby.PlayerID // empty until hello
	watches bool           // gets the census unasked
	active  time.Time      // its last request
}

// ServeHTTP opens a WebSocket.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	v, ok := s.visitors.admit(r)
	if !ok {
		w.Header().Set("Retry-After", "30")
		http.Error(w, "Too many connections come from your address.", http.StatusTooManyRequests)
		return
	}
	if s.pool.Len() >= maxConnections {
		s.event(s.dropIdleGuest)
	}
	s.pool.Serve(w, r, func(conn *socket.Conn) {
		s.visitors.count(v, +1)
		defer s.visitors.count(v, -1)
		c := &client{server: s, socket: conn, visitor: v, pace: rate.NewLimiter(messageRate, messageBurst)}
		c.unnamed = time.AfterFunc(helloWithin, func() { conn.Close(websocket.ClosePolicyViolation, "no hello") })
		defer c.gone()
		conn.Read(c.receive)
	})
}

// dropIdleGuest closes the connection of the guest who has done nothing for longest, if there is one.
func (s *Server) dropIdleGuest() {
	var idlest *client
	since := s.opts.Now().Add(-idleAfter)
	for _, c := range s.clients {
		if c.active.Before(since) && s.lobby.IdleGuest(c.id) {
			idlest, since = c, c.active
		}
	}
	if idlest != nil {
		idlest.dismiss(lobby.Idle, "The lobby is full, and you were not searching or about to play, so someone else has your connection.")
		s.lobby.Disconnect(idlest.id)
	}
}

// dismiss closes a connection that should not be opened again by itself. The Server is locked.
func (c *client) dismiss(code lobby.Code, text string) {
	delete(c.server.clients, c.id)
	c.tell(&lobby.Error{Code: code, Text: text})
	c.socket.Close(websocket.CloseNormalClosure, string(code))
}

func (c *client) gone() {
	c.unnamed.Stop()
	s := c.server
	s.event(func() {
		if s.clients[c.id] == c {
			delete(s.clients, c.id)
			s.lobby.Disconnect(c.id)
		}
	})
}

func (c *client) tell(m lobby.Message) { c.socket.Send(c.server.encode(m)) }

func (c *client) receive(message []byte) {
	err := c.handle(message)
	if err == nil {
		return
	}
	refused, ok := errors.AsType[*lobby.Error](err)
	if !ok {
		c.server.opts.Log.Error().Err(err).Msg("cannot answer a lobby request")
		refused = errInternal
	}
	c.tell(refused)
}

func (c *client) handle(message []byte) error {
	s := c.server
	if !c.pace.AllowN(s.opts.Now(), 1) {
		if c.tooFast++; c.tooFast > maxTooFast {
			c.socket.Close(websocket.ClosePolicyViolation, "too many messages")
		}
		return lobby.Refuse(lobby.TooFast, "The limit is %d messages a second. This one was ignored.", messageRate)
	}
	if len(message) > messageBytes {
		return lobby.Refuse(lobby.TooLarge, "The limit is %d bytes a message.", messageBytes)
	}
	r, err := parseRequest(message)
	switch {
	case err != nil:
		return err
	case r.Type == "hello":
		return c.hello(r)
	case c.id == "":
		return lobby.Refuse(lobby.HelloFirst, "Send hello first.")
	}
	// These need the ranking, which is not asked with the Server locked.
	switch r.Type {
	case "rename":
		err = s.accounts.Rename(c.id, r.Name)
		s.refreshProfile(c.id)
		return err
	case "together", "apart", "unfriend":
		defer s.refreshProfile(c.id)
	case "random", "friend", "private", "enter", "rematch":
		s.refreshProfile(c.id) // a page stays open from one game to the next
	}
	s.event(func() {
		if s.clients[c.id] == c {
			err = c.do(r)
		}
	})
	return err
}

func (c *client) hello(r request) error {
	if c.id != "" {
		return lobby.Refuse(lobby.BadRequest, "You have already said hello.")
	}
	s := c.server
	account, token, err := c.identify(r)
	if err != nil {
		return err
	}
	profile, err := s.profile(account)
	if err != nil {
		return err
	}
	c.id, c.watches, c.active = account.ID, r.Watch, s.opts.Now()
	c.unnamed.Stop()
	s.event(func() {
		if earlier := s.clients[c.id]; earlier != nil {
			earlier.dismiss(lobby.Replaced, "You have opened the lobby somewhere else.")
		}
		s.clients[c.id] = c
		c.tell(lobby.Welcome{Person: profile.Person, Token: token})
		circle := s.accounts.Circle(c.id)
		var friends []lobby.PlayerID
		for _, f := range circle.Friends {
			friends = append(friends, f.ID)
		}
		if len(friends)+len(circle.Incoming)+len(circle.Outgoing) > 0 {
			s.showFriends(c.id)
		}
		c.showClaimCode()
		s.lobby.Connect(profile, friends, lobby.Client{ReadyCheck: r.ReadyCheck, Suggestions: r.Watch, Network: c.visitor.network})
	})
	return nil
}

func (c *client) identify(r request) (account accounts.Account, token string, err error) {
	s, now := c.server, c.server.opts.Now()
	if r.Token != "" {
		account, err = s.accounts.Login(r.Token, now)
		return account, r.Token, err
	}
	if !c.visitor.guests.AllowN(now, 1) {
		return account, "", lobby.Refuse(lobby.LimitReached, "Too many new guests have come from your address. Try again in a minute.")
	}
	s.event(func() { account, token, err = s.accounts.Create(r.Name, now, s.lobby.Has) })
	return account, token, err
}

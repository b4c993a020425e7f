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

// client is one connection. Only its own goroutine touches its fields, but anyone may use its socket.
type client struct {
	lobby   *Server
	socket  *socket.Conn
	visitor *visitor
	pace    *rate.Limiter
	tooFast int
	unnamed *time.Timer    // closes a connection that never says hello
	id      lobby.PlayerID // empty until hello
}

// ServeHTTP opens a WebSocket.
func (l *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	v, ok := l.visitors.admit(r)
	if !ok {
		w.Header().Set("Retry-After", "30")
		http.Error(w, "Too many connections come from your address.", http.StatusTooManyRequests)
		return
	}
	l.pool.Serve(w, r, func(s *socket.Conn) {
		l.visitors.count(v, +1)
		defer l.visitors.count(v, -1)
		c := &client{lobby: l, socket: s, visitor: v, pace: rate.NewLimiter(messageRate, messageBurst)}
		c.unnamed = time.AfterFunc(helloWithin, func() { s.Close(websocket.ClosePolicyViolation, "no hello") })
		defer c.gone()
		s.Read(c.receive)
	})
}

func (c *client) gone() {
	c.unnamed.Stop()
	l := c.lobby
	l.event(func() {
		if l.clients[c.id] == c {
			delete(l.clients, c.id)
			l.core.Disconnect(c.id)
		}
	})
}

func (c *client) tell(m lobby.Message) { c.socket.Send(c.lobby.encode(m)) }

func (c *client) receive(message []byte) {
	err := c.handle(message)
	if err == nil {
		return
	}
	refused, ok := errors.AsType[*lobby.Error](err)
	if !ok {
		c.lobby.log.Error().Err(err).Msg("cannot answer a lobby request")
		refused = errInternal
	}
	c.tell(refused)
}

func (c *client) handle(message []byte) error {
	l := c.lobby
	if !c.pace.AllowN(l.now(), 1) {
		if c.tooFast++; c.tooFast > maxTooFast {
			c.socket.Close(websocket.ClosePolicyViolation, "too many messages")
		}
		return lobby.Refuse(lobby.TooFast, "The limit is %d messages a second. This one was ignored.", messageRate)
	}
	if len(message) > messageBytes {
		return lobby.Refuse(lobby.TooLarge, "The limit is %d bytes a message.", messageBytes)
	}
	r, err := lobby.ParseRequest(message)
	switch {
	case err != nil:
		return err
	case r.Type == "hello":
		return c.hello(r)
	case c.id == "":
		return lobby.Refuse(lobby.HelloFirst, "Send hello first.")
	case r.Type == "rename":
		err = l.book.Rename(c.id, r.Name)
		l.refreshProfile(c.id)
		return err
	case r.Type == "random" || r.Type == "friend" || r.Type == "private" || r.Type == "enter":
		l.refreshProfile(c.id) // a page stays open from one game to the next
	}
	l.event(func() {
		if l.clients[c.id] == c {
			err = c.do(r)
		}
	})
	return err
}

func (c *client) hello(r lobby.Request) error {
	if c.id != "" {
		return lobby.Refuse(lobby.BadRequest, "You have already said hello.")
	}
	l := c.lobby
	account, token, err := c.identify(r)
	if err != nil {
		return err
	}
	profile, err := l.profile(account)
	if err != nil {
		return err
	}
	c.id = account.ID
	c.unnamed.Stop()
	l.event(func() {
		if earlier := l.clients[c.id]; earlier != nil {
			earlier.tell(&lobby.Error{Code: lobby.Replaced, Text: "You have opened the lobby somewhere else."})
			earlier.socket.Close(websocket.CloseNormalClosure, "replaced")
		}
		l.clients[c.id] = c
		c.tell(lobby.Welcome{Person: profile.Person, Token: token})
		circle := l.book.Circle(c.id)
		var friends []lobby.PlayerID
		for _, f := range circle.Friends {
			friends = append(friends, f.ID)
		}
		if len(friends)+len(circle.Incoming)+len(circle.Outgoing) > 0 {
			l.showFriends(c.id)
		}
		l.core.Connect(profile, friends)
	})
	return nil
}

func (c *client) identify(r lobby.Request) (account accounts.Account, token string, err error) {
	l, now := c.lobby, c.lobby.now()
	if r.Token != "" {
		account, err = l.book.Login(r.Token, now)
		return account, r.Token, err
	}
	if !c.visitor.guests.AllowN(now, 1) {
		return account, "", lobby.Refuse(lobby.LimitReached, "Too many new guests have come from your address. Try again in a minute.")
	}
	l.event(func() { account, token, err = l.book.Create(r.Name, now, l.core.Has) })
	return account, token, err
}

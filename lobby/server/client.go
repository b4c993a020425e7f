package server

import (
	"errors"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
)

// client is one connection. Only its own goroutine changes its fields. Fields that other goroutines read are changed
// with the Server locked.
type client struct {
	server      *Server
	socket      *socket.Conn
	address     *address
	seq         int // order of arrival
	limiter     *rate.Limiter
	tooFast     int            // messages that limiter has refused
	helloTimer  *time.Timer    // closes a connection that never says hello
	id          lobby.PlayerID // empty until hello
	watches     bool           // gets the census unasked
	lastRequest time.Time
}

// closeWith sends an error that tells the client not to reconnect, and closes the connection. The Server must be locked.
func (c *client) closeWith(code lobby.Code, text string) {
	c.send(&lobby.Error{Code: code, Text: text})
	c.socket.Close(websocket.CloseNormalClosure, string(code))
}

func (c *client) send(m lobby.Message) { c.socket.Send(c.server.encode(m)) }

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
	c.send(refused)
}

func (c *client) handle(message []byte) error {
	s := c.server
	if !c.limiter.AllowN(s.opts.Now(), 1) {
		if c.tooFast++; c.tooFast > maxTooFast {
			c.socket.Close(websocket.ClosePolicyViolation, "too many messages")
		}
		return lobby.Errorf(lobby.TooFast, "The limit is %d messages a second. This one was ignored.", messageRate)
	}
	if len(message) > messageBytes {
		return lobby.Errorf(lobby.TooLarge, "The limit is %d bytes a message.", messageBytes)
	}
	r, err := parseRequest(message)
	switch {
	case err != nil:
		return err
	case r.Type == "hello":
		return c.hello(r)
	case c.id == "":
		return lobby.Errorf(lobby.HelloFirst, "Send hello first.")
	}
	// These requests look the player up in the ranking, which must not be done with the Server locked.
	switch r.Type {
	case "rename":
		err = s.accounts.Rename(c.id, r.Name)
		s.refreshProfile(c.id)
		return err
	case "together", "apart", "unfriend":
		defer s.refreshProfile(c.id)
	case "random", "friend", "private", "enter", "rematch":
		s.refreshProfile(c.id) // their rank may have changed since hello
	}
	s.withLobby(func() {
		if s.clients[c.id] == c {
			err = c.dispatch(r)
		}
	})
	return err
}

func (c *client) hello(r request) error {
	if c.id != "" {
		return lobby.Errorf(lobby.BadRequest, "You have already said hello.")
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
	c.helloTimer.Stop()
	s.withLobby(func() {
		if _, open := s.connections[c]; !open {
			return
		}
		c.id, c.watches, c.lastRequest = account.ID, r.Watch, s.opts.Now()
		if earlier := s.clients[c.id]; earlier != nil {
			s.remove(earlier)
			earlier.closeWith(lobby.Replaced, "You have opened the lobby somewhere else.")
		}
		s.clients[c.id] = c
		c.send(lobby.Welcome{Person: profile.Person, Token: token})
		contacts := s.accounts.Contacts(c.id)
		var friends []lobby.PlayerID
		for _, f := range contacts.Friends {
			friends = append(friends, f.ID)
		}
		if len(friends)+len(contacts.Incoming)+len(contacts.Outgoing) > 0 {
			s.sendFriends(c.id)
		}
		c.sendClaimCode()
		s.lobby.Connect(profile, friends, lobby.Client{ReadyCheck: r.ReadyCheck, Suggestions: r.Watch, Network: c.address.network})
	})
	return nil
}

func (c *client) identify(r request) (account accounts.Account, token string, err error) {
	s, now := c.server, c.server.opts.Now()
	if r.Token != "" {
		account, err = s.accounts.Login(r.Token, now)
		return account, r.Token, err
	}
	if !c.address.newGuests.AllowN(now, 1) {
		return account, "", lobby.Errorf(lobby.LimitReached, "Too many new guests have come from your address. Try again in a minute.")
	}
	s.withLobby(func() { account, token, err = s.accounts.Create(r.Name, now, s.lobby.Has) })
	return account, token, err
}

package server

import (
	"math"

	"github.com/fairfrag/fairfrag/lobby"
)

// dispatch carries out a request from a client who has said hello. The Server is locked.
func (c *client) dispatch(r request) error {
	s, l := c.server, c.server.lobby
	if r.Type == "census" { // the page sends it unprompted, so it is no sign of activity
		c.send(l.Census())
		return nil
	}
	c.lastRequest = s.opts.Now()
	switch r.Type {
	case "random":
		return l.Searches.Search(c.id, r.search())
	case "friend", "private":
		return c.requestRoom(r)
	case "tank":
		return l.Tanks.Queue(c.id, r.tank())
	case "enter":
		return l.Enter(c.id, r.Match, r.Key, r.Switch)
	case "invite":
		return c.invite(r.Player)
	case "uninvite":
		return l.Rooms.Uninvite(c.id, r.Player)
	case "decline":
		return l.Rooms.Decline(c.id, r.Match)
	case "boot":
		return l.Rooms.Boot(c.id, r.Player)
	case "start":
		return l.Rooms.Start(c.id)
	case "cancel":
		return l.Cancel(c.id)
	case "ready":
		return l.Ready(c.id)
	case "vote":
		return l.Vote(c.id, lobby.Choice{GameType: r.GameType, Map: r.Map})
	case "rematch":
		return l.Pickups.Rematch(c.id)
	case "relay":
		return l.Pickups.Relay(c.id, r.To, r.Data)
	case "befriend":
		return c.befriend(r.Player)
	case "unfriend":
		return c.unfriend(r.Player)
	case "together", "apart":
		return c.setTogether(r.Player, r.Type == "together")
	case "claim":
		_, err := s.accounts.NewCode(c.id, s.opts.Now())
		c.sendClaimCode()
		return err
	}
	return lobby.Errorf(lobby.UnknownType, "There is no message of type %.40q.", r.Type)
}

func (c *client) requestRoom(r request) error {
	s, room := c.server, lobby.RoomRequest{Method: lobby.Method(r.Type), How: r.How, Controller: r.Controller}
	for _, whom := range r.Invite {
		guest, err := s.accounts.Get(whom)
		if err != nil {
			return err
		}
		room.Invite = append(room.Invite, guest.Person())
	}
	if r.How == lobby.Await && r.Controller != "" {
		if _, err := s.accounts.Get(r.Controller); err != nil {
			return err
		}
	}
	return s.lobby.Rooms.Request(c.id, room)
}

func (c *client) invite(whom lobby.PlayerID) error {
	guest, err := c.server.accounts.Get(whom)
	if err != nil {
		return err
	}
	return c.server.lobby.Rooms.Invite(c.id, guest.Person())
}

func (c *client) befriend(whom lobby.PlayerID) error {
	mutual, err := c.server.accounts.Befriend(c.id, whom)
	if err == nil {
		c.server.lobby.SetFriends(c.id, whom, mutual)
		c.server.sendFriends(c.id, whom)
	}
	return err
}

func (c *client) unfriend(whom lobby.PlayerID) error {
	removed, err := c.server.accounts.Unfriend(c.id, whom)
	if removed {
		c.server.lobby.SetFriends(c.id, whom, false)
		c.server.sendFriends(c.id, whom)
	}
	return err
}

func (c *client) setTogether(whom lobby.PlayerID, together bool) error {
	err := c.server.accounts.SetTogether(c.id, whom, together)
	if err == nil {
		c.server.sendFriends(c.id, whom)
	}
	return err
}

func (c *client) sendClaimCode() {
	if code, left := c.server.accounts.Code(c.id, c.server.opts.Now()); code != "" {
		c.send(lobby.ClaimCode{Code: code, ExpiresIn: math.Ceil(left.Seconds())})
	}
}

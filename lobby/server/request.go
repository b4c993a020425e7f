package server

import (
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
)

// do carries out a request from a client who has said hello. The lobby is locked.
func (c *client) do(r lobby.Request) error {
	l, core := c.lobby, c.lobby.core
	switch r.Type {
	case "random":
		return core.Search(c.id, r.Wish())
	case "friend", "private":
		return l.meet(c.id, r)
	case "tank":
		return core.QueueTank(c.id, r.TankWish())
	case "enter":
		return core.Enter(c.id, r.Match, r.Key)
	case "invite":
		return l.invite(c.id, r.Player)
	case "uninvite":
		return core.Uninvite(c.id, r.Player)
	case "boot":
		return core.Boot(c.id, r.Player)
	case "start":
		return core.Start(c.id)
	case "cancel":
		return core.Cancel(c.id)
	case "relay":
		return core.Relay(c.id, r.To, r.Data)
	case "befriend":
		return l.befriend(c.id, r.Player)
	case "unfriend":
		return l.unfriend(c.id, r.Player)
	case "claim":
		return c.showClaimCode()
	case "census":
		c.tell(core.Census())
		return nil
	}
	return lobby.Refuse(lobby.UnknownType, "There is no message of type %.40q.", r.Type)
}

func (l *Server) meet(id lobby.PlayerID, r lobby.Request) error {
	meeting := lobby.Meeting{Method: lobby.Method(r.Type), How: r.How, Controller: r.Controller}
	for _, whom := range r.Invite {
		guest, err := l.book.Get(whom)
		if err != nil {
			return err
		}
		meeting.Invite = append(meeting.Invite, guest.Person())
	}
	if r.How == lobby.Await && r.Controller != "" {
		if _, err := l.book.Get(r.Controller); err != nil {
			return err
		}
	}
	return l.core.Meet(id, meeting)
}

func (l *Server) invite(id, whom lobby.PlayerID) error {
	guest, err := l.book.Get(whom)
	if err != nil {
		return err
	}
	return l.core.Invite(id, guest.Person())
}

func (l *Server) befriend(id, whom lobby.PlayerID) error {
	mutual, err := l.book.Befriend(id, whom)
	if err == nil {
		l.core.SetFriends(id, whom, mutual)
		l.showFriends(id, whom)
	}
	return err
}

func (l *Server) unfriend(id, whom lobby.PlayerID) error {
	parted, err := l.book.Unfriend(id, whom)
	if parted {
		l.core.SetFriends(id, whom, false)
		l.showFriends(id, whom)
	}
	return err
}

func (c *client) showClaimCode() error {
	code, err := c.lobby.book.NewCode(c.id, c.lobby.now())
	if err == nil {
		c.tell(lobby.ClaimCode{Code: code, ExpiresIn: accounts.CodeLife.Seconds()})
	}
	return err
}

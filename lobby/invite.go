package lobby

import (
	"crypto/subtle"
	"slices"
)

var errListFull = Refuse(LimitReached, "A match can have %d invitees.", MaxInvitees)

// Invite puts anyone, connected or not, on the list of the private match that a player controls.
func (l *Lobby) Invite(id PlayerID, guest Person) error {
	m, err := l.controlledPrivate(id)
	switch {
	case err != nil:
		return err
	case guest.ID == id:
		return Refuse(BadRequest, "You cannot invite yourself.")
	case m.invitee(guest.ID) < 0 && len(m.invitees) == MaxInvitees:
		return errListFull
	}
	l.invite(m, guest)
	l.showInvitees(m)
	return nil
}

// Uninvite withdraws an invitation. An invitee who has already entered is booted.
func (l *Lobby) Uninvite(id, whom PlayerID) error {
	m, err := l.controlledPrivate(id)
	if err != nil {
		return err
	}
	if m.invitee(whom) < 0 {
		return Refuse(NoSuchPlayer, "Nobody on your list has that id.")
	}
	if p := m.member(whom); p != nil {
		l.boot(m, p)
		return nil
	}
	l.strike(m, whom)
	l.refreshAll([]PlayerID{whom})
	l.showInvitees(m)
	return nil
}

func (l *Lobby) controlledPrivate(id PlayerID) (*match, error) {
	m, err := l.controlled(id)
	if err == nil && m.method != Private {
		err = Refuse(BadRequest, "Only a private match has invitations.")
	}
	return m, err
}

func (m *match) invitee(id PlayerID) int {
	return slices.IndexFunc(m.invitees, func(p Person) bool { return p.ID == id })
}

func (m *match) opensTo(key string) bool {
	return m.key != "" && subtle.ConstantTimeCompare([]byte(key), []byte(m.key)) == 1
}

func (l *Lobby) randomKey() string { return l.randomName() + l.randomName() }

func (l *Lobby) invite(m *match, guest Person) {
	if m.invitee(guest.ID) >= 0 {
		return
	}
	l.list(m, guest)
	if p := l.players[guest.ID]; p != nil {
		if p.awaits == "" {
			l.tell(p, Invited(m.offer()))
		}
		l.refresh(p)
	}
}

func (l *Lobby) list(m *match, guest Person) {
	m.invitees = append(m.invitees, Person{ID: guest.ID, Name: guest.Name})
	at, _ := slices.BinarySearchFunc(l.invitations[guest.ID], m, olderMatch)
	l.invitations[guest.ID] = slices.Insert(l.invitations[guest.ID], at, m)
}

// strike takes an invitee off the list.
func (l *Lobby) strike(m *match, id PlayerID) {
	i := m.invitee(id)
	m.invitees = slices.Delete(m.invitees, i, i+1)
	if l.invitations[id] = without(l.invitations[id], m); len(l.invitations[id]) == 0 {
		delete(l.invitations, id)
	}
	if p := l.players[id]; p != nil && p.awaits == "" {
		l.tell(p, Uninvited{Match: m.id})
	}
}

func (l *Lobby) showInvitations(p *player) {
	for _, m := range l.invitations[p.ID] {
		l.tell(p, Invited(m.offer()))
	}
}

func (l *Lobby) showInvitees(m *match) {
	if m.method == Private {
		l.tell(m.controller, Invitees{Match: m.id, Players: append([]Person{}, m.invitees...), Key: m.key})
	}
}

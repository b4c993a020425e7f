package lobby

import (
	"crypto/subtle"
	"slices"
)

var errListFull = Refuse(LimitReached, "A match can have %d invitees.", MaxInvitees)

// Invite puts anyone, connected or not, on the list of the private match that a player controls.
func (all *Rooms) Invite(id PlayerID, guest Person) error {
	r, err := all.controlledPrivate(id)
	switch {
	case err != nil:
		return err
	case guest.ID == id:
		return Refuse(BadRequest, "You cannot invite yourself.")
	case r.invitee(guest.ID) < 0 && len(r.invitees) == MaxInvitees:
		return errListFull
	}
	r.invite(guest)
	r.showInvitees()
	return nil
}

// Uninvite withdraws an invitation. An invitee who has already entered is booted.
func (all *Rooms) Uninvite(id, whom PlayerID) error {
	r, err := all.controlledPrivate(id)
	if err != nil {
		return err
	}
	if r.invitee(whom) < 0 {
		return Refuse(NoSuchPlayer, "Nobody on your list has that id.")
	}
	if p := find(r.members, whom); p != nil {
		r.boot(p)
	} else {
		r.withdraw(whom)
	}
	return nil
}

// Decline takes a player off the list of a private match that they have not entered.
func (all *Rooms) Decline(id PlayerID, match MatchID) error {
	r := all.open[match]
	if r == nil || r.invitee(id) < 0 || find(r.members, id) != nil {
		return errNoSuchMatch
	}
	r.withdraw(id)
	return nil
}

func (all *Rooms) controlledPrivate(id PlayerID) (*room, error) {
	r, err := all.controlled(id)
	if err == nil && r.method != Private {
		err = Refuse(BadRequest, "Only a private match has invitations.")
	}
	return r, err
}

func (all *Rooms) showInvitations(p *player) {
	if !p.awaiting() {
		for _, r := range all.invitations[p.ID] {
			all.tell(p, Invited(r.offer()))
		}
	}
}

func (r *room) invitee(id PlayerID) int {
	return slices.IndexFunc(r.invitees, func(p Person) bool { return p.ID == id })
}

func (r *room) newKey() { r.key = r.rooms.randomName() + r.rooms.randomName() }

func sameKey(key, given string) bool {
	return key != "" && subtle.ConstantTimeCompare([]byte(key), []byte(given)) == 1
}

func (r *room) invite(guest Person) {
	if r.invitee(guest.ID) >= 0 {
		return
	}
	r.list(guest)
	if p := r.rooms.players[guest.ID]; p != nil && !p.awaiting() {
		r.rooms.tell(p, Invited(r.offer()))
	}
	r.rooms.refresh(guest.ID)
}

func (r *room) withdraw(id PlayerID) {
	r.strike(id)
	r.rooms.refresh(id)
	r.showInvitees()
}

func (r *room) list(guest Person) {
	r.invitees = append(r.invitees, Person{ID: guest.ID, Name: guest.Name})
	theirs := r.rooms.invitations[guest.ID]
	at, _ := slices.BinarySearchFunc(theirs, r, olderRoom)
	r.rooms.invitations[guest.ID] = slices.Insert(theirs, at, r)
}

// strike takes an invitee off the list.
func (r *room) strike(id PlayerID) {
	all, i := r.rooms, r.invitee(id)
	r.invitees = slices.Delete(r.invitees, i, i+1)
	if all.invitations[id] = without(all.invitations[id], r); len(all.invitations[id]) == 0 {
		delete(all.invitations, id)
	}
	if p := all.players[id]; p != nil && !p.awaiting() {
		all.tell(p, Uninvited{Match: r.id})
	}
}

func (r *room) showInvitees() {
	if r.method == Private {
		r.rooms.tell(r.controller, Invitees{Match: r.id, Players: append([]Person{}, r.invitees...), Key: r.key})
	}
}

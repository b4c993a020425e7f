package lobby

import (
	"crypto/subtle"
	"slices"
)

var errTooManyInvitees = Errorf(LimitReached, "A match can have %d invitees.", MaxInvitees)

// Invite adds a guest, connected or not, to the invitees of the private match that id controls.
func (all *Rooms) Invite(id PlayerID, guest Person) error {
	r, err := all.controlledPrivate(id)
	switch {
	case err != nil:
		return err
	case guest.ID == id:
		return Errorf(BadRequest, "You cannot invite yourself.")
	case r.inviteeIndex(guest.ID) < 0 && len(r.invitees) == MaxInvitees:
		return errTooManyInvitees
	}
	r.invite(guest)
	r.sendInvitees()
	return nil
}

// Uninvite withdraws an invitation. An invitee who has already entered is booted.
func (all *Rooms) Uninvite(id, whom PlayerID) error {
	r, err := all.controlledPrivate(id)
	if err != nil {
		return err
	}
	if r.inviteeIndex(whom) < 0 {
		return Errorf(NoSuchPlayer, "Nobody on your list has that id.")
	}
	if p := findPlayer(r.members, whom); p != nil {
		r.boot(p)
	} else {
		r.withdraw(whom)
	}
	return nil
}

// Decline turns down an invitation to a private match that the player has not entered.
func (all *Rooms) Decline(id PlayerID, match MatchID) error {
	r := all.open[match]
	if r == nil || r.inviteeIndex(id) < 0 || findPlayer(r.members, id) != nil {
		return errNoSuchMatch
	}
	r.withdraw(id)
	return nil
}

func (all *Rooms) controlledPrivate(id PlayerID) (*room, error) {
	r, err := all.controlled(id)
	if err == nil && r.method != Private {
		err = Errorf(BadRequest, "Only a private match has invitations.")
	}
	return r, err
}

func (all *Rooms) sendInvitations(p *player) {
	if !p.awaiting() {
		for _, r := range all.invitations[p.ID] {
			all.send(p, Invited(r.offer()))
		}
	}
}

func (r *room) inviteeIndex(id PlayerID) int {
	return slices.IndexFunc(r.invitees, func(p Person) bool { return p.ID == id })
}

func (r *room) newKey() { r.key = r.rooms.randomID() + r.rooms.randomID() }

func sameKey(key, given string) bool {
	return key != "" && subtle.ConstantTimeCompare([]byte(key), []byte(given)) == 1
}

func (r *room) invite(guest Person) {
	if r.inviteeIndex(guest.ID) >= 0 {
		return
	}
	r.addInvitee(guest)
	if p := r.rooms.players[guest.ID]; p != nil && !p.awaiting() {
		r.rooms.send(p, Invited(r.offer()))
	}
	r.rooms.refresh(guest.ID)
}

func (r *room) withdraw(id PlayerID) {
	r.removeInvitee(id)
	r.rooms.refresh(id)
	r.sendInvitees()
}

func (r *room) addInvitee(guest Person) {
	r.invitees = append(r.invitees, Person{ID: guest.ID, Name: guest.Name})
	theirs := r.rooms.invitations[guest.ID]
	at, _ := slices.BinarySearchFunc(theirs, r, olderRoom)
	r.rooms.invitations[guest.ID] = slices.Insert(theirs, at, r)
}

func (r *room) removeInvitee(id PlayerID) {
	all, i := r.rooms, r.inviteeIndex(id)
	r.invitees = slices.Delete(r.invitees, i, i+1)
	if all.invitations[id] = without(all.invitations[id], r); len(all.invitations[id]) == 0 {
		delete(all.invitations, id)
	}
	if p := all.players[id]; p != nil && !p.awaiting() {
		all.send(p, Uninvited{Match: r.id})
	}
}

func (r *room) sendInvitees() {
	if r.method == Private {
		r.rooms.send(r.controller, Invitees{Match: r.id, Players: append([]Person{}, r.invitees...), Key: r.key})
	}
}

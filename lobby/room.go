package lobby

import (
	"cmp"
	"slices"
	"time"
)

// HostGrace replaces Grace for a controller, who may be pasting the invitation into another app on a phone.
const HostGrace = 5 * time.Minute

// Method is a way of matching.
type Method string

// The methods.
const (
	Random  Method = "random"
	Friend  Method = "friend"
	Private Method = "private"
	Tank    Method = "tank"
)

// How says what a request for a friend or private match should do.
type How string

// The ways to ask.
const (
	Default How = "default" // open a match if none is available, and otherwise lurk
	Create  How = "create"
	Lurk    How = "lurk"
	Await   How = "await" // private only: wait for one controller's match
)

// RoomRequest is a request for a friend or private match.
type RoomRequest struct {
	Method     Method
	How        How
	Invite     []Person // private only; used if a match is opened
	Controller PlayerID // with Await
}

func (r RoomRequest) validate(sender PlayerID) error {
	switch {
	case r.Method != Friend && r.Method != Private:
		return Errorf(BadRequest, "Only friend and private matches have a controller.")
	case r.Method == Friend && (r.How == Await || len(r.Invite) > 0):
		return Errorf(BadRequest, "await and invite are for private matches.")
	case r.How != Default && r.How != Create && r.How != Lurk && r.How != Await:
		return Errorf(BadRequest, "how must be default, create, lurk or, for a private match, await.")
	case r.How == Await && (r.Controller == "" || r.Controller == sender):
		return Errorf(BadRequest, "await needs the id of another player in controller.")
	case len(r.Invite) > MaxInvitees:
		return errTooManyInvitees
	}
	return nil
}

var (
	errNoSuchMatch = Errorf(NoSuchMatch, "No such match is open to you. It may have started or been cancelled.")
	errNotInMatch  = Errorf(NoSuchPlayer, "No other player in your match has that id.")
)

// Rooms manages the friend and private matches that have not started, and the players who wait for one.
type Rooms struct {
	*core
	pickups     *Pickups
	ready       *readyCheck
	open        map[MatchID]*room
	invitations map[PlayerID][]*room // oldest first; the invitee need not be connected
}

// room is a friend or private match until it starts.
type room struct {
	rooms      *Rooms
	id         MatchID
	seq        uint64
	method     Method
	controller *player
	members    []*player // in order of arrival
	invitees   []Person
	key        string
	starting   []*player // the players in the ready check; nil until the controller starts
}

// Request opens a friend or private match, or waits for one.
func (all *Rooms) Request(id PlayerID, request RoomRequest) error {
	p, err := all.availablePlayer(id)
	if err != nil {
		return err
	}
	if err := request.validate(id); err != nil {
		return err
	}
	all.leave(p)
	switch {
	case request.How == Await:
		all.await(p, request.Controller)
	case request.How == Lurk || request.How == Default && len(all.enterable(p, request.Method)) > 0:
		all.lurk(p, request.Method)
	default:
		all.create(p, request)
	}
	return nil
}

func (all *Rooms) create(p *player, request RoomRequest) {
	r := &room{rooms: all, id: MatchID(all.randomID()), seq: all.nextSeq(), method: request.Method, controller: p}
	all.open[r.id] = r
	r.addMember(p)
	if r.method == Private {
		r.newKey()
		for _, guest := range request.Invite {
			if guest.ID != p.ID {
				r.invite(guest)
			}
		}
		r.sendInvitees()
	}
	r.refreshAudience()
}

func (all *Rooms) enter(p *player, id MatchID, key string) error {
	r := all.open[id]
	switch {
	case r == nil || p.place == r || !r.admits(p) && !sameKey(r.key, key):
		return errNoSuchMatch
	case len(r.members) == MaxPlayers:
		return Errorf(MatchFull, "That match is full.")
	case !r.admits(p) && len(r.invitees) == MaxInvitees:
		return errTooManyInvitees
	}
	all.leave(p)
	if !r.admits(p) {
		r.addInvitee(p.Person)
		r.sendInvitees()
	}
	r.addMember(p)
	return nil
}

// controlled returns the room that a player controls.
func (all *Rooms) controlled(id PlayerID) (*room, error) {
	p, err := all.player(id)
	if err != nil {
		return nil, err
	}
	if r, ok := p.place.(*room); ok && r.controller == p {
		return r, nil
	}
	return nil, Errorf(NotController, "Only the controller of a match that has not started can do that.")
}

// Boot removes a player from the controller's match and makes them a lurker. In a private match it also withdraws their
// invitation.
func (all *Rooms) Boot(id, whom PlayerID) error {
	r, err := all.controlled(id)
	if err != nil {
		return err
	}
	p := findPlayer(r.members, whom)
	if p == nil || p == r.controller {
		return errNotInMatch
	}
	r.boot(p)
	return nil
}

// Start starts the match that a player controls, once everyone is ready. Those who are away are left out.
// If anyone drops out of the ready check, the controller has to start again.
func (all *Rooms) Start(id PlayerID) error {
	r, err := all.controlled(id)
	if err != nil {
		return err
	}
	r.starting = connected(r.members)
	all.ready.markReady(r.controller)
	r.advance()
	return nil
}

func (r *room) admits(p *player) bool {
	if r.method == Friend {
		return slices.Contains(r.controller.friends, p.ID)
	}
	return r.inviteeIndex(p.ID) >= 0
}

func (r *room) addMember(p *player) {
	r.rooms.setPlace(p, r)
	r.members = append(r.members, p)
	if r.advance(); len(r.members) == MaxPlayers {
		r.refreshAudience()
	}
}

func (r *room) boot(p *player) {
	r.rooms.dismiss(p, Booted{Match: r.id})
	if r.method == Private {
		r.removeInvitee(p.ID)
		r.newKey() // they may hold the old one
		r.sendInvitees()
	}
	r.rooms.lurk(p, r.method)
}

func (r *room) remove(p *player) {
	r.members = without(r.members, p)
	if p == r.controller {
		r.close()
		for _, other := range slices.Clone(r.members) {
			r.rooms.dismiss(other, Left{Reason: "closed", Text: p.Name + " has closed the match."})
			r.rooms.lurk(other, r.method)
		}
	} else if r.rooms.open[r.id] != nil {
		if r.advance(); len(r.members) == MaxPlayers-1 {
			r.refreshAudience()
		}
	}
}

func (r *room) update(p *player) {
	if p == r.controller {
		r.refreshAudience() // their name may be new
	}
	r.advance()
}

func (r *room) sendState(p *player) {
	if p == r.controller {
		r.sendInvitees()
	}
}

func (r *room) players() []*player { return r.members }

func (r *room) keepsWhileAway(p *player) bool {
	return p == r.controller && r.rooms.now().Sub(p.awaySince) < HostGrace
}

// advance starts the match if its ready check has passed, and calls the check off if someone has dropped out. Unless
// the match starts, it sends everyone the roster.
func (r *room) advance() {
	why := Waiting{For: "start", Text: "Waiting for " + r.controller.Name + " to start the match."}
	if slices.ContainsFunc(r.starting, func(p *player) bool { return p.Away || p.place != r }) {
		r.starting = nil
		r.rooms.broadcast(ids(r.members), CalledOff{Match: r.id, Text: "Someone has dropped out of the ready check, so the host has to start again."})
	}
	if r.starting != nil {
		if r.starting, why = connected(r.members), waitingForReady; r.rooms.ready.advance(r.starting) {
			r.start()
			return
		}
	}
	roster := newRoster(r.id, r.method, r.members)
	roster.Controller, roster.Choice = r.controller.ID, countVotes(r.members, r.controller)
	r.rooms.broadcast(ids(r.members), roster)
	r.rooms.broadcast(ids(r.members), why)
}

func (r *room) start() {
	audience, key := append(slices.Clone(r.audience()), ids(r.members)...), r.key
	r.close()
	for _, p := range slices.Clone(r.members) {
		if p.Away {
			r.rooms.dismiss(p, Left{Reason: "not_ready", Text: "The match has started while you were away."})
		}
	}
	origin := origin{
		method: r.method, seq: r.rooms.nextSeq(), host: r.controller,
		admits: func(p *player, given string) bool { return slices.Contains(audience, p.ID) || sameKey(key, given) },
	}
	r.rooms.pickups.start(r.id, origin, r.members, len(r.members))
}

// close withdraws the room's invitations, and removes it from the lists of open matches.
func (r *room) close() {
	audience := r.audience()
	delete(r.rooms.open, r.id)
	for _, guest := range slices.Clone(r.invitees) {
		r.removeInvitee(guest.ID)
	}
	r.rooms.refresh(audience...)
}

func (r *room) offer() Offer {
	return Offer{Match: r.id, Controller: r.controller.ID, Name: r.controller.Name}
}

// refreshAudience updates the lists of everyone who may enter the room.
func (r *room) refreshAudience() { r.rooms.refresh(r.audience()...) }

func (r *room) audience() []PlayerID {
	if r.method == Friend {
		return r.controller.friends
	}
	audience := make([]PlayerID, len(r.invitees))
	for i, p := range r.invitees {
		audience[i] = p.ID
	}
	return audience
}

func olderRoom(a, b *room) int { return cmp.Compare(a.seq, b.seq) }

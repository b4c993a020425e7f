package lobby

import (
	"cmp"
	"slices"
	"time"
)

// HostGrace takes the place of Grace for a controller, who may be pasting the invitation into another app on a phone.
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

func (r RoomRequest) check(sender PlayerID) error {
	switch {
	case r.Method != Friend && r.Method != Private:
		return Refuse(BadRequest, "Only friend and private matches have a controller.")
	case r.Method == Friend && (r.How == Await || len(r.Invite) > 0):
		return Refuse(BadRequest, "await and invite are for private matches.")
	case r.How != Default && r.How != Create && r.How != Lurk && r.How != Await:
		return Refuse(BadRequest, "how must be default, create, lurk or, for a private match, await.")
	case r.How == Await && (r.Controller == "" || r.Controller == sender):
		return Refuse(BadRequest, "await needs the id of another player in controller.")
	case len(r.Invite) > MaxInvitees:
		return errListFull
	}
	return nil
}

var (
	errNoSuchMatch = Refuse(NoSuchMatch, "No such match is open to you. It may have started or been cancelled.")
	errNoSuchMate  = Refuse(NoSuchPlayer, "No other player in your match has that id.")
)

// Rooms are the friend and private matches that have not started, and those who wait for one.
type Rooms struct {
	*hub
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
	starting   []*player // those whose ready check the start waits for
}

// Meet opens a friend or private match, or waits for one.
func (all *Rooms) Meet(id PlayerID, request RoomRequest) error {
	p, err := all.free(id)
	if err != nil {
		return err
	}
	if err := request.check(id); err != nil {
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
	r := &room{rooms: all, id: MatchID(all.randomName()), seq: all.next(), method: request.Method, controller: p}
	all.open[r.id] = r
	r.seat(p)
	if r.method == Private {
		r.newKey()
		for _, guest := range request.Invite {
			if guest.ID != p.ID {
				r.invite(guest)
			}
		}
		r.showInvitees()
	}
	r.advertise()
}

func (all *Rooms) enter(p *player, id MatchID, key string) error {
	r := all.open[id]
	switch {
	case r == nil || p.place == r || !r.admits(p) && !sameKey(r.key, key):
		return errNoSuchMatch
	case len(r.members) == MaxPlayers:
		return Refuse(MatchFull, "That match is full.")
	case !r.admits(p) && len(r.invitees) == MaxInvitees:
		return errListFull
	}
	all.leave(p)
	if !r.admits(p) {
		r.list(p.Person)
		r.showInvitees()
	}
	r.seat(p)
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
	return nil, Refuse(NotController, "Only the controller of a match that has not started can do that.")
}

// Boot puts a player out of the controller's match and into its lurker queue. A private match also strikes them off its list.
func (all *Rooms) Boot(id, whom PlayerID) error {
	r, err := all.controlled(id)
	if err != nil {
		return err
	}
	p := find(r.members, whom)
	if p == nil || p == r.controller {
		return errNoSuchMate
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
	r.starting = present(r.members)
	all.ready.imply(r.controller)
	r.settle()
	return nil
}

func (r *room) admits(p *player) bool {
	if r.method == Friend {
		return slices.Contains(r.controller.friends, p.ID)
	}
	return r.invitee(p.ID) >= 0
}

func (r *room) seat(p *player) {
	r.rooms.put(p, r)
	r.members = append(r.members, p)
	if r.settle(); len(r.members) == MaxPlayers {
		r.advertise()
	}
}

func (r *room) boot(p *player) {
	r.rooms.dismiss(p, Booted{Match: r.id})
	if r.method == Private {
		r.strike(p.ID)
		r.newKey() // they may hold the old one
		r.showInvitees()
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
		if r.settle(); len(r.members) == MaxPlayers-1 {
			r.advertise()
		}
	}
}

func (r *room) update(p *player) {
	if p == r.controller {
		r.advertise() // their name may be new
	}
	r.settle()
}

func (r *room) recap(p *player) {
	if p == r.controller {
		r.showInvitees()
	}
}

func (r *room) players() []*player { return r.members }

func (r *room) keeps(p *player) bool {
	return p == r.controller && r.rooms.now().Sub(p.awaySince) < HostGrace
}

// settle takes a start one step further, if there is one, and otherwise tells everyone how the room stands.
func (r *room) settle() {
	why := Waiting{For: "start", Text: "Waiting for " + r.controller.Name + " to start the match."}
	if slices.ContainsFunc(r.starting, func(p *player) bool { return p.Away || p.place != r }) {
		r.starting = nil
		r.rooms.tellAll(ids(r.members), CalledOff{Match: r.id, Text: "Someone has dropped out of the ready check, so the host has to start again."})
	}
	if r.starting != nil {
		if r.starting, why = present(r.members), waitingForReady; r.rooms.ready.passed(r.starting) {
			r.start()
			return
		}
	}
	roster := newRoster(r.id, r.method, r.members)
	roster.Controller, roster.Choice = r.controller.ID, tally(r.members, r.controller)
	r.rooms.tellAll(ids(r.members), roster)
	r.rooms.tellAll(ids(r.members), why)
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
		method: r.method, seq: r.rooms.next(), host: r.controller,
		admits: func(p *player, given string) bool { return slices.Contains(audience, p.ID) || sameKey(key, given) },
	}
	r.rooms.pickups.start(r.id, origin, r.members, len(r.members))
}

// close takes a room off every list.
func (r *room) close() {
	audience := r.audience()
	delete(r.rooms.open, r.id)
	for _, guest := range slices.Clone(r.invitees) {
		r.strike(guest.ID)
	}
	r.rooms.refresh(audience...)
}

func (r *room) offer() Offer {
	return Offer{Match: r.id, Controller: r.controller.ID, Name: r.controller.Name}
}

// advertise brings up to date everyone to whom a room is open.
func (r *room) advertise() { r.rooms.refresh(r.audience()...) }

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

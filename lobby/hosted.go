package lobby

import "slices"

// How says what a request for a friend or private match should do.
type How string

// The ways to ask.
const (
	Default How = "default" // open a match if none is available, and otherwise lurk
	Create  How = "create"
	Lurk    How = "lurk"
	Await   How = "await" // private only: wait for one controller's match
)

// Meeting is a request for a friend or private match.
type Meeting struct {
	Method     Method
	How        How
	Invite     []Person // private only; used if a match is opened
	Controller PlayerID // with Await
}

func (r Meeting) check(sender PlayerID) error {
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

// Meet opens a friend or private match, or waits for one.
func (l *Lobby) Meet(id PlayerID, r Meeting) error {
	p, err := l.free(id)
	if err != nil {
		return err
	}
	if err := r.check(id); err != nil {
		return err
	}
	l.leave(p)
	switch {
	case r.How == Await:
		l.await(p, r.Controller)
	case r.How == Lurk || r.How == Default && len(l.offers(p, r.Method)) > 0:
		l.lurk(p, r.Method)
	default:
		l.open(p, r)
	}
	return nil
}

func (l *Lobby) open(p *player, r Meeting) {
	m := l.newMatch(r.Method)
	m.controller = p
	m.seat(p)
	l.matches[m.id] = m
	l.announce(m)
	if m.method == Private {
		m.key = l.randomKey()
		for _, guest := range r.Invite {
			if guest.ID != p.ID {
				l.invite(m, guest)
			}
		}
		l.showInvitees(m)
	}
	l.advertise(m)
}

// Enter joins a match that is open to the player. With a private match's key, it first puts them on the list.
func (l *Lobby) Enter(id PlayerID, name MatchID, key string) error {
	p, err := l.free(id)
	if err != nil {
		return err
	}
	m := l.matches[name]
	switch {
	case m == nil || !m.admits(p) && !m.opensTo(key):
		return Refuse(NoSuchMatch, "No such match is open to you. It may have started or been cancelled.")
	case len(m.members) == MaxPlayers:
		return Refuse(MatchFull, "That match is full.")
	case !m.admits(p) && len(m.invitees) == MaxInvitees:
		return errListFull
	}
	l.leave(p)
	if !m.admits(p) {
		l.list(m, p.Person)
		l.showInvitees(m)
	}
	l.enter(p, m)
	return nil
}

func (m *match) admits(p *player) bool {
	if m.method == Friend {
		return slices.Contains(m.controller.friends, p.ID)
	}
	return m.invitee(p.ID) >= 0
}

func (l *Lobby) enter(p *player, m *match) {
	m.seat(p)
	l.announce(m)
	if len(m.members) == MaxPlayers {
		l.advertise(m)
	}
}

func (l *Lobby) leaveHosted(p *player) {
	m := p.match
	m.unseat(p)
	l.announce(m)
	if len(m.members) == MaxPlayers-1 {
		l.advertise(m)
	}
}

// controlled returns the match that a player controls.
func (l *Lobby) controlled(id PlayerID) (*match, error) {
	p, err := l.player(id)
	if err != nil {
		return nil, err
	}
	if p.match == nil || p.match.controller != p {
		return nil, Refuse(NotController, "Only the controller of a match that has not started can do that.")
	}
	return p.match, nil
}

// Boot puts a player out of the controller's match and into its lurker queue. A private match also strikes them off its list.
func (l *Lobby) Boot(id, whom PlayerID) error {
	m, err := l.controlled(id)
	if err != nil {
		return err
	}
	p := m.member(whom)
	if p == nil || p == m.controller {
		return Refuse(NoSuchPlayer, "No other player in your match has that id.")
	}
	l.boot(m, p)
	return nil
}

func (l *Lobby) boot(m *match, p *player) {
	l.tell(p, Booted{Match: m.id})
	if m.method == Private {
		l.strike(m, p.ID)
		m.key = l.randomKey() // they may hold the old one
		l.showInvitees(m)
	}
	l.leaveHosted(p)
	l.lurk(p, m.method)
}

// Start starts the match that a player controls.
func (l *Lobby) Start(id PlayerID) error {
	m, err := l.controlled(id)
	if err != nil {
		return err
	}
	l.close(m)
	l.start(m)
	return nil
}

// dissolve ends a match whose controller is leaving, and sends the others to its lurker queue.
func (l *Lobby) dissolve(m *match) {
	host := m.controller
	m.unseat(host)
	l.close(m)
	for _, p := range m.members {
		p.match = nil
		l.tell(p, Left{Reason: "closed", Text: host.Name + " has closed the match."})
		l.lurk(p, m.method)
	}
}

// close takes a match off every list.
func (l *Lobby) close(m *match) {
	audience := m.audience()
	delete(l.matches, m.id)
	for _, guest := range slices.Clone(m.invitees) {
		l.strike(m, guest.ID)
	}
	m.controller = nil
	l.refreshAll(audience)
}

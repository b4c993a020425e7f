package lobby

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// Claim is who a player has proved to be in the game: an ID of the ranking. A guest has zero.
type Claim uint64

// Profile is what the lobby is told about a player.
type Profile struct {
	Person
	Claim Claim
	// Skill and Newcomer are as balancer.Player has them.
	Skill    float64
	Newcomer bool
}

// player is someone who is connected, or was within Grace. At most one of match, lurks, awaits and tank is set.
type player struct {
	Profile
	friends  []PlayerID
	grace    timer
	lastTeam balancer.Team // so that the same people get other teams next time

	match  *match
	ticket ticket   // while match is a random one that has not started
	lurks  Method   // whose lurker queue they are in
	shown  []Offer  // the list that a lurker was last sent
	awaits PlayerID // the controller whose personal queue they are in
	tank   *tanker
}

func (p *player) idle() bool {
	return p.match == nil && p.lurks == "" && p.awaits == "" && p.tank == nil
}

// Connect brings a player in, or back, and tells them where they stand.
func (l *Lobby) Connect(profile Profile, friends []PlayerID) {
	p := l.players[profile.ID]
	if p == nil {
		p = &player{Profile: profile, friends: slices.Clone(friends)}
		p.Away = true
		l.players[p.ID] = p
	}
	l.timers.stop(&p.grace)
	l.update(p, profile)
	l.setAway(p, false)
	l.recap(p)
}

// Disconnect keeps a player's place for Grace, and then removes every trace of them.
func (l *Lobby) Disconnect(id PlayerID) {
	p := l.players[id]
	if p == nil || p.Away {
		return
	}
	l.setAway(p, true)
	if p.idle() {
		delete(l.players, id)
		return
	}
	l.timers.set(&p.grace, l.now.Add(Grace), func() {
		l.leave(p)
		delete(l.players, id)
	})
}

// Has reports whether a player is connected or still holds a place.
func (l *Lobby) Has(id PlayerID) bool { return l.players[id] != nil }

// Update changes a player's name, rank or skill. A random request keeps the rank that it was made with.
func (l *Lobby) Update(profile Profile) {
	if p := l.players[profile.ID]; p != nil && l.update(p, profile) {
		l.tell(p, Self(p.Person))
		l.tellAll(slices.Clone(p.friends), p.presence())
	}
}

// update reports whether anything changed that others can see.
func (l *Lobby) update(p *player, profile Profile) bool {
	profile.Away = p.Away
	visible := profile.Person != p.Person
	claimed := profile.Claim != p.Claim
	p.Profile = profile
	switch m := p.match; {
	case m == nil || m.started == nil:
	case m.obstacles != "": // the stranger on the server may be this player
		l.retry(m)
	case claimed && l.holds[m.started.Server] == m:
		l.reserve(m)
	}
	if visible && p.match != nil {
		l.announce(p.match)
		if p.match.controller == p {
			l.advertise(p.match)
		}
	}
	return visible
}

// SetFriends makes or ends a friendship. Neither player has to be connected.
func (l *Lobby) SetFriends(a, b PlayerID, friends bool) {
	for _, pair := range [][2]PlayerID{{a, b}, {b, a}} {
		if p := l.players[pair[0]]; p != nil {
			p.friends = without(p.friends, pair[1])
			if friends {
				p.friends = append(p.friends, pair[1])
			}
			l.refresh(p)
		}
	}
}

// Cancel takes a player out of their match or queue. From a friend or private match that has not started,
// they go to its lurker queue; if they control it, so does everyone in it.
func (l *Lobby) Cancel(id PlayerID) error {
	p, err := l.player(id)
	if err != nil {
		return err
	}
	m := p.match
	if p.idle() {
		return Refuse(NotWaiting, "You are not in a match or a queue.")
	}
	l.tell(p, Left{Reason: "cancelled", Text: "You have left."})
	hosted := m != nil && m.controller != nil
	l.leave(p)
	if hosted {
		l.lurk(p, m.method)
	}
	return nil
}

func (l *Lobby) player(id PlayerID) (*player, error) {
	if p := l.players[id]; p != nil {
		return p, nil
	}
	return nil, Refuse(HelloFirst, "Send hello first.")
}

// free returns a player who may make a new request: one whom nobody else is counting on.
func (l *Lobby) free(id PlayerID) (*player, error) {
	p, err := l.player(id)
	if err == nil && (p.tank != nil || p.match != nil && p.match.started == nil) {
		err = Refuse(Busy, "You are already in a match or a queue. Cancel that first.")
	}
	return p, err
}

// leave takes a player out of wherever they are.
func (l *Lobby) leave(p *player) {
	switch m := p.match; {
	case p.tank != nil:
		l.leaveTanks(p)
	case p.awaits != "":
		p.awaits = ""
		l.showInvitations(p)
	case m == nil:
		p.lurks, p.shown = "", nil
	case m.started != nil:
		l.leaveStarted(p)
	case m.method == Random:
		l.leaveRandom(p)
	case m.controller == p:
		l.dissolve(m)
	default:
		l.leaveHosted(p)
	}
}

func (l *Lobby) setAway(p *player, away bool) {
	if p.Away == away {
		return
	}
	p.Away = away
	watchers := slices.Clone(p.friends)
	if p.match != nil {
		watchers = append(watchers, without(ids(p.match.members), p.ID)...)
	}
	if len(watchers) > 0 {
		slices.Sort(watchers)
		l.tellAll(slices.Compact(watchers), p.presence())
	}
}

func (p *player) presence() Presence { return Presence{Player: p.ID, Name: p.Name, Away: p.Away} }

// recap tells a player who has just connected all that they would know had they never been away.
func (l *Lobby) recap(p *player) {
	if p.awaits != "" {
		l.tell(p, waitingForInvitation)
		return
	}
	l.showInvitations(p)
	switch m := p.match; {
	case m != nil:
		l.describe(m, []PlayerID{p.ID})
		if m.started != nil {
			l.describeStart(m, []PlayerID{p.ID})
		} else if m.controller == p {
			l.showInvitees(m)
		}
	case p.lurks != "":
		l.lurk(p, p.lurks)
	case p.tank != nil:
		l.tell(p, p.tank.told)
	}
}

func ids(players []*player) []PlayerID {
	list := make([]PlayerID, len(players))
	for i, p := range players {
		list[i] = p.ID
	}
	return list
}

// without removes x from list, in place.
func without[T comparable](list []T, x T) []T {
	if i := slices.Index(list, x); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

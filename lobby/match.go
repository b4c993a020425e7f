package lobby

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// Method is a way of matching.
type Method string

// The methods.
const (
	Random  Method = "random"
	Friend  Method = "friend"
	Private Method = "private"
	Tank    Method = "tank"
)

// match is a group of players, from the first one's arrival until the last has left.
type match struct {
	id      MatchID
	seq     uint64
	method  Method
	members []*player // in order of arrival
	clock   timer     // the countdown and, after the start, the hold on a server

	counting bool  // a random match that has reached its least
	joint    entry // its place in Lobby.countdowns, if so

	controller *player // of a friend or private match, until it starts
	invitees   []Person
	key        string

	started   *Started
	drawn     []draftee // also those who have left the lobby since, as they do for the game
	obstacles string    // why no server can take it, while it waits for one
}

// draftee is a player on the team that they were drawn for.
type draftee struct {
	*player
	team balancer.Team
}

func (l *Lobby) newMatch(method Method) *match {
	return &match{id: MatchID(l.randomName()), seq: l.next(), method: method}
}

func (m *match) seat(p *player) {
	p.match = m
	m.members = append(m.members, p)
}

func (m *match) unseat(p *player) {
	p.match = nil
	m.members = without(m.members, p)
}

func (m *match) member(id PlayerID) *player {
	if i := slices.IndexFunc(m.members, func(p *player) bool { return p.ID == id }); i >= 0 {
		return m.members[i]
	}
	return nil
}

func olderMatch(a, b *match) int { return cmp.Compare(a.seq, b.seq) }

// announce tells everyone in a match how it stands.
func (l *Lobby) announce(m *match) {
	if len(m.members) > 0 {
		l.describe(m, ids(m.members))
	}
}

// describe sends the roster and, before the start, what the match is waiting for.
func (l *Lobby) describe(m *match, to []PlayerID) {
	roster := m.roster()
	switch {
	case m.started != nil:
		l.tellAll(to, roster)
	case m.controller != nil:
		l.tellAll(to, roster)
		l.tellAll(to, Waiting{For: "start", Text: "Waiting for " + m.controller.Name + " to start the match."})
	default:
		roster.Least, roster.Most = sizes(m.members)
		if m.counting {
			roster.StartsIn = new(m.clock.at.Sub(l.now).Seconds())
		}
		l.tellAll(to, roster)
		l.tellAll(to, l.explainSearch(roster))
	}
}

func (m *match) roster() Roster {
	r := Roster{Match: m.id, Method: m.method, Players: make([]Person, len(m.members))}
	for i, p := range m.members {
		r.Players[i] = p.Person
	}
	if m.controller != nil {
		r.Controller = m.controller.ID
	}
	return r
}

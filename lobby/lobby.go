// Package lobby matches players who are online together: at random, among friends, by invitation, or by the rules of wotmm.
// It follows each match from the ready check through teams, a server and a map to its result.
//
// A Lobby is a state machine with no clock, socket or goroutine. For each event, call Advance with the time,
// then the method for the event, then Drain for what to tell whom. It is not safe for concurrent use.
package lobby

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// The lobby's limits.
const (
	MaxPlayers  = 64  // in one match
	MaxInvitees = 200 // on one match's list
	// Grace is how long a dropped connection keeps its place: the 30 seconds that are promised, and time to reconnect.
	Grace = 35 * time.Second
)

// PlayerID names a player. It is public.
type PlayerID string

// MatchID names a match. Knowing it opens nothing.
type MatchID string

// Lobby holds everyone who is connected. Its fields take the requests that concern one stage of a match.
type Lobby struct {
	Searches *Searches // random matches that are gathering
	Rooms    *Rooms    // friend and private matches that are gathering
	Tanks    *Tanks
	Pickups  *Pickups // matches that have their teams
	Servers  *Servers

	*hub
	ready       *readyCheck
	suggestions *suggestions
}

// Output is what the lobby wants done.
type Output struct {
	Notices      []Notice   // in the order in which to send them
	HangUps      []PlayerID // connections that have stopped answering, whose players now count as away
	Reservations []Reservation
	MapChanges   []MapChange
	Openings     []Opening
}

// Notice is one message for some players. Those who are not connected miss it, and are brought up to date when they return.
type Notice struct {
	To      []PlayerID
	Message Message
}

// New returns an empty lobby that makes teams with the given settings.
// Invitation keys come from random, so in a public lobby it must be unpredictable, such as a secretly seeded rand.ChaCha8.
func New(settings balancer.Settings, random rand.Source) *Lobby {
	h := &hub{rand: rand.New(random), players: map[PlayerID]*player{}}
	l := &Lobby{hub: h, ready: &readyCheck{h}, Tanks: newTanks(h)}
	l.Servers = &Servers{hub: h, ready: l.ready, noShows: map[string]time.Time{}}
	l.Pickups = &Pickups{hub: h, Settings: settings, servers: l.Servers, ready: l.ready, short: map[MatchID]*pickup{}}
	l.Searches = &Searches{hub: h, pickups: l.Pickups, ready: l.ready}
	l.Rooms = &Rooms{hub: h, pickups: l.Pickups, ready: l.ready, open: map[MatchID]*room{}, invitations: map[PlayerID][]*room{}}
	l.suggestions = &suggestions{hub: h, rooms: l.Rooms, pickups: l.Pickups}
	return l
}

// Advance moves the clock to now and does what has fallen due. Call it before each event, and several times a second.
func (l *Lobby) Advance(now time.Time) {
	l.clock.Advance(now)
	l.Tanks.advance()
}

// Drain returns what has built up since the last call. Its Notices are valid until the next call of any method.
func (l *Lobby) Drain() Output {
	l.suggestions.flush()
	out := l.out
	l.out = Output{Notices: out.Notices[:0]}
	return out
}

// Census counts who is here. It names nobody.
func (l *Lobby) Census() Census {
	c := l.Servers.census()
	c.Online, c.Searching = l.online, l.Searches.queue.Len()
	return c
}

// Connect brings a player in, or back, and tells them where they stand.
func (l *Lobby) Connect(profile Profile, friends []PlayerID, client Client) {
	p := l.players[profile.ID]
	if p == nil {
		p = &player{Profile: profile, friends: slices.Clone(friends)}
		p.Away = true
		l.players[p.ID] = p
	}
	l.clock.Stop(&p.grace)
	p.ready.reset(&l.clock)
	profile.Away = p.Away
	p.Profile, p.client, p.suggested = profile, client, nil
	l.setAway(p, false)
	l.touch(p)

	if p.missed != nil {
		l.tell(p, p.missed)
		p.missed = nil
	}
	l.Servers.showGames(p)
	l.Rooms.showInvitations(p)
	if p.place != nil {
		p.place.recap(p)
	}
	p.changed()
}

// Disconnect keeps a player's place for Grace, or longer for a host and for someone who has been sent to a server.
// Until they are back they count towards no start.
func (l *Lobby) Disconnect(id PlayerID) {
	if p := l.players[id]; p != nil && !p.Away {
		l.disconnect(p)
	}
}

// Has reports whether a player is connected or still holds a place.
func (l *Lobby) Has(id PlayerID) bool { return l.players[id] != nil }

// Players returns everyone for whom Has is true.
func (l *Lobby) Players() []PlayerID { return slices.Collect(maps.Keys(l.players)) }

// IdleGuest reports whether a player has claimed no rank, and neither searches nor has a match ahead of them.
func (l *Lobby) IdleGuest(id PlayerID) bool {
	p := l.players[id]
	return p != nil && !p.Claimed && p.idle()
}

// Update changes a player's name, rank or skill. A random request keeps the rank that it was made with.
func (l *Lobby) Update(profile Profile) {
	p := l.players[profile.ID]
	if p == nil {
		return
	}
	before := p.Profile
	profile.Away = p.Away
	p.Profile = profile
	if p.Person != before.Person {
		l.tell(p, Self(p.Person))
		l.tellAll(slices.Clone(p.friends), p.presence())
	}
	if p.Person != before.Person || p.Ranked != before.Ranked {
		p.changed()
	}
}

// SetFriends makes or ends a friendship. Neither player has to be connected.
func (l *Lobby) SetFriends(a, b PlayerID, friends bool) {
	for _, pair := range [][2]PlayerID{{a, b}, {b, a}} {
		if p := l.players[pair[0]]; p != nil {
			p.friends = without(p.friends, pair[1])
			if friends {
				p.friends = append(p.friends, pair[1])
			}
			l.Rooms.refresh(p.ID)
		}
	}
}

// Enter joins a friend or private match that is open to the player, or takes an open seat in a match that has its teams.
// The key comes from an invitation link, and may be empty. With leave, the player gives up a search or another match for it.
func (l *Lobby) Enter(id PlayerID, match MatchID, key string, leave bool) error {
	lookup := l.free
	if leave {
		lookup = l.player
	}
	p, err := lookup(id)
	if err != nil {
		return err
	}
	if m := l.Pickups.short[match]; m != nil {
		return m.substitute(p, key)
	}
	return l.Rooms.enter(p, match, key)
}

// Cancel takes a player out of their match or queue. From a friend or private match that has not started,
// they go to its lurker queue; if they control it, so does everyone in it.
func (l *Lobby) Cancel(id PlayerID) error {
	p, err := l.player(id)
	if err != nil {
		return err
	}
	if p.place == nil {
		return Refuse(NotWaiting, "You are not in a match or a queue.")
	}
	r, hosted := p.place.(*room)
	l.dismiss(p, Left{Reason: "cancelled", Text: "You have left."})
	if hosted {
		l.Rooms.lurk(p, r.method)
	}
	return nil
}

// Ready answers a ready check or a roll call. At any other time it changes nothing.
func (l *Lobby) Ready(id PlayerID) error {
	p, err := l.player(id)
	if err == nil {
		l.ready.answer(p)
	}
	return err
}

// Vote records which game type and map a player wants for their next match. An empty Choice withdraws the vote.
func (l *Lobby) Vote(id PlayerID, vote Choice) error {
	p, err := l.player(id)
	if err != nil {
		return err
	}
	if !l.Servers.games.offer(vote) {
		return Refuse(BadRequest, "No server offers that game type and map.")
	}
	if p.vote != vote {
		p.vote = vote
		p.changed()
	}
	return nil
}

// Package lobby matches players who are online together: at random, among friends, by invitation, or by the rules of
// wotmm. It follows each match from the ready check through teams, a server and a map to its result.
//
// A Lobby is a state machine with no clock, socket or goroutine. For each event, call Advance with the time, then the
// method for the event, then Drain for the messages and commands that result. It is not safe for concurrent use.
//
// The controller of a friend or private match is its host. A lurker is a player who waits for such a match to open. A
// pickup is a match that has its teams.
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
	MaxInvitees = 200 // to one private match
	// Grace is how long a disconnected player keeps their place: enough for a 30-second outage and the reconnection.
	Grace = 35 * time.Second
)

// PlayerID identifies a player. It is not secret.
type PlayerID string

// MatchID identifies a match. It is not secret: knowing it does not let a player in.
type MatchID string

// Lobby holds all players and matches. Each exported field handles the requests for one kind or stage of match.
type Lobby struct {
	Searches *Searches // random matches that are gathering
	Rooms    *Rooms    // friend and private matches that are gathering
	Tanks    *Tanks
	Pickups  *Pickups // matches that have their teams
	Servers  *Servers

	*core
	ready       *readyCheck
	suggestions *suggestions
}

// Output is the work that the lobby leaves to its caller.
type Output struct {
	Notices      []Notice   // in the order in which to send them
	Disconnects  []PlayerID // connections to close because they missed a roll call; the lobby already counts them as away
	Reservations []Reservation
	MapChanges   []MapChange
	MapTimeouts  []MapChange // those that the server has not carried out in time, for the admin's log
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
	c := &core{rand: rand.New(random), players: map[PlayerID]*player{}}
	l := &Lobby{core: c, ready: &readyCheck{c}, Tanks: newTanks(c)}
	l.Servers = &Servers{core: c, ready: l.ready, noShows: map[string]time.Time{}}
	l.Pickups = &Pickups{core: c, Settings: settings, servers: l.Servers, ready: l.ready, shortHanded: map[MatchID]*pickup{}}
	l.Searches = &Searches{core: c, pickups: l.Pickups, ready: l.ready}
	l.Rooms = &Rooms{core: c, pickups: l.Pickups, ready: l.ready, open: map[MatchID]*room{}, invitations: map[PlayerID][]*room{}}
	l.suggestions = &suggestions{core: c, rooms: l.Rooms, pickups: l.Pickups}
	return l
}

// Advance moves the clock to now and fires the timers that are due. Call it before each event, and several times a
// second.
func (l *Lobby) Advance(now time.Time) {
	l.clock.Advance(now)
	l.Tanks.advance()
}

// Drain returns the output since the last call. Its Notices are valid until the next call of any method.
func (l *Lobby) Drain() Output {
	l.suggestions.flush()
	out := l.out
	l.out = Output{Notices: out.Notices[:0]}
	return out
}

// Census counts the players and servers.
func (l *Lobby) Census() Census {
	c := l.Servers.census()
	c.Online, c.Searching = l.online, l.Searches.queue.Len()
	return c
}

// Connect adds a player, or reconnects one who still has a place, and sends them their current state.
func (l *Lobby) Connect(profile Profile, friends []PlayerID, client Client) {
	p := l.players[profile.ID]
	if p == nil {
		p = &player{Profile: profile, friends: slices.Clone(friends)}
		p.Away = true
		l.players[p.ID] = p
	}
	l.clock.Stop(&p.graceTimer)
	p.ready.reset(&l.clock)
	profile.Away = p.Away
	p.Profile, p.client, p.suggested = profile, client, nil
	l.setAway(p, false)
	l.markSuggestionsStale(p)

	if p.missedNotice != nil {
		l.send(p, p.missedNotice)
		p.missedNotice = nil
	}
	l.Servers.sendGames(p)
	l.Rooms.sendInvitations(p)
	if p.place != nil {
		p.place.sendState(p)
	}
	p.updatePlace()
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

// Claimed reports whether a player has claimed a rank. Any other player is a guest.
func (l *Lobby) Claimed(id PlayerID) bool {
	p := l.players[id]
	return p != nil && p.Claimed
}

// Idle reports whether a player is neither searching nor in a match that is still to be played.
func (l *Lobby) Idle(id PlayerID) bool {
	p := l.players[id]
	return p != nil && p.idle()
}

// Update changes a player's name, rank or skill. A search that is under way keeps the rank that it began with.
func (l *Lobby) Update(profile Profile) {
	p := l.players[profile.ID]
	if p == nil {
		return
	}
	before := p.Profile
	profile.Away = p.Away
	p.Profile = profile
	if p.Person != before.Person {
		l.send(p, Self(p.Person))
		l.broadcast(slices.Clone(p.friends), p.presence())
	}
	if p.Person != before.Person || p.Ranked != before.Ranked {
		p.updatePlace()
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

// Enter joins a friend or private match that is open to the player, or takes an open seat in a match that has its
// teams. The key comes from an invitation link, and may be empty. If leave is true, the player gives up any search or
// match that they are in; otherwise that is a Busy error.
func (l *Lobby) Enter(id PlayerID, match MatchID, key string, leave bool) error {
	lookup := l.availablePlayer
	if leave {
		lookup = l.player
	}
	p, err := lookup(id)
	if err != nil {
		return err
	}
	if m := l.Pickups.shortHanded[match]; m != nil {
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
		return Errorf(NotWaiting, "You are not in a match or a queue.")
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
	if !l.Servers.games.allows(vote) {
		return Errorf(BadRequest, "No server offers that game type and map.")
	}
	if p.vote != vote {
		p.vote = vote
		p.updatePlace()
	}
	return nil
}

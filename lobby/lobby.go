// Package lobby matches players who are online together: at random, among friends, by invitation, or by the rules of wotmm.
// A match ends in balanced teams and the link of a game server.
//
// A Lobby is a state machine with no clock, socket or goroutine. For each event, call Advance with the time,
// then the method for the event, then Drain for what to tell whom. It is not safe for concurrent use.
package lobby

import (
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/wotmm"
)

// The lobby's limits.
const (
	MaxPlayers  = 64        // in one match
	MaxInvitees = 200       // on one match's list
	MaxTimeout  = time.Hour // of a random request
	// MaxWait is how long a random request waits to reach its least. It ends the search of a tab forgotten overnight.
	MaxWait = 2 * time.Hour
	// Grace is how long a dropped connection keeps its place: enough to reload, or to paste a link in another app on a phone.
	Grace = 30 * time.Second
	// ServerHold is how long an empty server waits for the match that was sent to it before another can have it.
	ServerHold = 3 * time.Minute
	// TeamHold is how long a server is asked to keep a match's teams.
	TeamHold = 15 * time.Minute
)

// PlayerID names a player. It is public.
type PlayerID string

// MatchID names a match. Knowing it opens nothing.
type MatchID string

// Lobby holds everyone who is connected, and their matches.
type Lobby struct {
	settings balancer.Settings
	rand     *rand.Rand
	now      time.Time
	seq      uint64 // orders requests and matches by arrival
	timers   timers
	out      Output

	players     map[PlayerID]*player
	matches     map[MatchID]*match    // the friend and private matches that have not started
	invitations map[PlayerID][]*match // oldest first; the invitee need not be connected

	searchers         searchers
	loose             index // the searchers who are not counting down
	countdowns        index // a joint entry for each match that is
	expiry            timer // the next look for searches that are past MaxWait
	near, nearMatches group // room for the results of searches

	servers  []Server
	holds    map[string]*match // by server name
	homeless []*match          // started and waiting for a server, oldest first

	tankRules *wotmm.Rules
	tanks     *wotmm.Matchmaker
	platoons  map[string]*platoon
}

// Output is what the lobby wants done.
type Output struct {
	Notices      []Notice // in the order in which to send them
	Reservations []Reservation
}

// Notice is one message for some players. Those who are not connected miss it, and are brought up to date when they return.
type Notice struct {
	To      []PlayerID
	Message Message
}

// New returns an empty lobby that draws teams with the given settings.
// Invitation keys come from random, so in a public lobby it must be unpredictable, such as a secretly seeded rand.ChaCha8.
func New(settings balancer.Settings, random rand.Source) *Lobby {
	l := &Lobby{
		settings:    settings,
		rand:        rand.New(random),
		players:     map[PlayerID]*player{},
		matches:     map[MatchID]*match{},
		invitations: map[PlayerID][]*match{},
		holds:       map[string]*match{},
		tankRules:   wotmm.DefaultRules(),
		platoons:    map[string]*platoon{},
	}
	l.tanks = wotmm.New(l.tankRules, l.rand.Uint64())
	return l
}

// Advance moves the clock to now and does what has fallen due. Call it before each event, and several times a second.
func (l *Lobby) Advance(now time.Time) {
	for t := l.timers.due(now); t != nil; t = l.timers.due(now) {
		l.now = t.at
		t.fire()
	}
	l.now = now
	if at, ok := l.tanks.Next(); ok && !at.After(now) {
		l.startBattles()
	}
}

// Drain returns what has built up since the last call. The slices are valid until the next call of any method.
func (l *Lobby) Drain() Output {
	out := l.out
	l.out = Output{Notices: out.Notices[:0]}
	return out
}

// Census counts who is here. It names nobody.
func (l *Lobby) Census() Census {
	return Census{Online: len(l.players), Searching: l.searchers.count(), Servers: len(l.servers), FreeServers: l.freeServers()}
}

func (l *Lobby) tell(p *player, m Message) { l.tellAll([]PlayerID{p.ID}, m) }

func (l *Lobby) tellAll(to []PlayerID, m Message) {
	l.out.Notices = append(l.out.Notices, Notice{To: to, Message: m})
}

func (l *Lobby) next() uint64 {
	l.seq++
	return l.seq
}

func (l *Lobby) randomName() string { return strconv.FormatUint(l.rand.Uint64(), 36) }

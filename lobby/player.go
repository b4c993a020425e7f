package lobby

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

// Identity is a player as the ranking and the game servers know them.
type Identity struct {
	ID   uint64 // in the ranking; zero if unknown
	Name string // in the game
}

// Profile is what the lobby is told about a player.
type Profile struct {
	Person
	// Ranked is who they have proved to be if Claimed is true, and otherwise the one known player who has their name, if any.
	Ranked Identity
	// Skills are by game type, and under "" over all types. Each is a balancer.Player's Skill, as Newcomer is its Newcomer.
	Skills   map[string]float64
	Newcomer bool
	Together []PlayerID // the friends whom they have asked to be on one team with
}

// Client describes a player's connection.
type Client struct {
	ReadyCheck  bool   // wants to be asked before a match starts; any other client counts as ready
	Suggestions bool   // wants to hear of matches that it could enter
	Network     string // where it connects from, or empty if that cannot be told
}

// player is someone who is connected, or whose place is being kept.
type player struct {
	Profile
	client  Client
	friends []PlayerID
	place   place // nil while they are in no queue or match
	vote    Choice
	ready   readiness

	awaySince time.Time
	grace     timer.Timer
	missed    Message // why they lost their place while they were away
	suggested []Suggestion

	lastTeam balancer.Team // so that the same people get other teams next time
	lastMap  string        // and another map
	// playedOn is the server on which they last finished a match of the lobby's, at playedAt.
	playedOn string
	playedAt time.Time
}

// A place is a queue or a match that a player can be in.
type place interface {
	// remove follows a player's leaving.
	remove(p *player)
	// update follows a change of a player's profile, vote, readiness or presence.
	update(p *player)
	// recap tells a player who has just connected whatever update will not.
	recap(p *player)
	// players returns those who see each other there.
	players() []*player
	// keeps reports whether a player who has been away for Grace keeps their place all the same.
	keeps(p *player) bool
}

func (p *player) changed() {
	if p.place != nil {
		p.place.update(p)
	}
}

// idle reports whether a player has no match to lose: they are nowhere, lurk, or are in one that is over.
func (p *player) idle() bool {
	switch place := p.place.(type) {
	case nil, *lurker:
		return true
	case *pickup:
		return place.over()
	}
	return false
}

func (p *player) presence() Presence { return Presence{Player: p.ID, Name: p.Name, Away: p.Away} }

// hub is what all parts of a lobby share: the players, the clock and the outgoing messages.
type hub struct {
	clock    timer.Clock
	rand     *rand.Rand
	arrivals uint64
	players  map[PlayerID]*player
	online   int
	touched  []*player // those whose suggestions may be out of date
	out      Output
}

func (h *hub) now() time.Time { return h.clock.Now() }

// next orders requests and matches by arrival.
func (h *hub) next() uint64 {
	h.arrivals++
	return h.arrivals
}

func (h *hub) randomName() string { return strconv.FormatUint(h.rand.Uint64(), 36) }

func (h *hub) tell(p *player, m Message) { h.tellAll([]PlayerID{p.ID}, m) }

func (h *hub) tellAll(to []PlayerID, m Message) {
	h.out.Notices = append(h.out.Notices, Notice{To: to, Message: m})
}

func (h *hub) player(id PlayerID) (*player, error) {
	if p := h.players[id]; p != nil {
		return p, nil
	}
	return nil, Refuse(HelloFirst, "Send hello first.")
}

// free returns a player who may make a new request: one whom nobody else is counting on.
func (h *hub) free(id PlayerID) (*player, error) {
	p, err := h.player(id)
	if err != nil {
		return nil, err
	}
	switch p.place.(type) {
	case *search, *room, *tanker:
		return nil, Refuse(Busy, "You are already in a match or a queue. Cancel that first.")
	}
	return p, nil
}

func (h *hub) touch(p *player) {
	if p.client.Suggestions {
		h.touched = append(h.touched, p)
	}
}

// put moves a player without telling the place that they were in.
func (h *hub) put(p *player, to place) {
	p.place = to
	h.touch(p)
}

// leave takes a player out of wherever they are.
func (h *hub) leave(p *player) {
	if from := p.place; from != nil {
		h.put(p, nil)
		p.ready.reset(&h.clock)
		from.remove(p)
	}
}

// dismiss is leave with a reason, which a player who is away gets when they return.
func (h *hub) dismiss(p *player, why Message) {
	if h.tell(p, why); p.Away {
		p.missed = why
	}
	h.leave(p)
}

func (h *hub) disconnect(p *player) {
	p.ready.reset(&h.clock)
	p.awaySince = h.now()
	h.setAway(p, true)
	if p.place == nil {
		delete(h.players, p.ID)
		return
	}
	h.clock.Set(&p.grace, Grace, func() { h.expire(p) })
	p.changed()
}

func (h *hub) expire(p *player) {
	if p.place != nil && p.place.keeps(p) {
		h.clock.Set(&p.grace, 5*time.Second, func() { h.expire(p) })
		return
	}
	h.leave(p)
	delete(h.players, p.ID)
}

func (h *hub) setAway(p *player, away bool) {
	if p.Away == away {
		return
	}
	if p.Away = away; away {
		h.online--
	} else {
		h.online++
	}
	watchers := slices.Clone(p.friends)
	if p.place != nil {
		watchers = append(watchers, without(ids(p.place.players()), p.ID)...)
	}
	if len(watchers) > 0 {
		slices.Sort(watchers)
		h.tellAll(slices.Compact(watchers), p.presence())
	}
}

// newRoster lists players with their votes and their readiness.
func newRoster(id MatchID, method Method, players []*player) Roster {
	r := Roster{Match: id, Method: method, Players: people(players)}
	for _, p := range players {
		if p.vote != (Choice{}) {
			r.Votes = append(r.Votes, Vote{Player: p.ID, Choice: p.vote})
		}
		if p.ready.state == asked {
			r.Unready = append(r.Unready, p.ID)
		}
	}
	return r
}

func people(players []*player) []Person {
	list := make([]Person, len(players))
	for i, p := range players {
		list[i] = p.Person
	}
	return list
}

func ids(players []*player) []PlayerID {
	list := make([]PlayerID, len(players))
	for i, p := range players {
		list[i] = p.ID
	}
	return list
}

func find(players []*player, id PlayerID) *player {
	if i := slices.IndexFunc(players, func(p *player) bool { return p.ID == id }); i >= 0 {
		return players[i]
	}
	return nil
}

// present returns those who are not away.
func present(players []*player) []*player {
	return slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return p.Away })
}

// without removes x from list, in place.
func without[T comparable](list []T, x T) []T {
	if i := slices.Index(list, x); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// plural gives "1 player" or "2 players".
func plural(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return strconv.Itoa(n) + " " + thing + "s"
}

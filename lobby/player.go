package lobby

import (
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
	// Ranked is the player in the ranking: the claimed one if Claimed is true, and otherwise the only one who has this
	// name, if any.
	Ranked Identity
	// Skills holds a balancer.Player's Skill for each game type, and under "" the skill over all types.
	Skills   map[string]float64
	Newcomer bool
	Together []PlayerID // the friends whom they have asked to be on one team with
}

// Client describes a player's connection.
type Client struct {
	ReadyCheck  bool   // wants to be asked before a match starts; any other client counts as ready
	Suggestions bool   // wants Suggested messages
	Network     string // the client's IP address or IPv6 /64; empty if unknown
}

// player is someone who is connected, or whose place is being kept.
type player struct {
	Profile
	client  Client
	friends []PlayerID
	place   place // nil while they are in no queue or match
	vote    Choice
	ready   readiness

	awaySince    time.Time
	graceTimer   timer.Timer
	missedNotice Message // why they lost their place while they were away
	suggested    []Suggestion

	lastTeam balancer.Team // lastTeam and lastMap help to vary the next match
	lastMap  string
	// playedOn is the server on which they last finished a match of the lobby's, at playedAt.
	playedOn string
	playedAt time.Time
}

// A place is a queue or a match that a player can be in.
type place interface {
	// remove is called after a player has left.
	remove(p *player)
	// update is called after a player's profile, vote, readiness or connection has changed.
	update(p *player)
	// sendState sends a player who has just connected the messages that update does not send.
	sendState(p *player)
	// players returns the players on its roster, if it has one.
	players() []*player
	// keepsWhileAway reports whether a player keeps their place even after Grace has run out.
	keepsWhileAway(p *player) bool
}

func (p *player) updatePlace() {
	if p.place != nil {
		p.place.update(p)
	}
}

// idle reports whether a player has nothing to lose: they have no place, are a lurker, or are in a match that is over.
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

func findPlayer(players []*player, id PlayerID) *player {
	if i := slices.IndexFunc(players, func(p *player) bool { return p.ID == id }); i >= 0 {
		return players[i]
	}
	return nil
}

// connected returns those who are not away.
func connected(players []*player) []*player {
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

package lobby

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	// ServerHold is how long an empty server waits for the match that was sent to it, if no other match wants it.
	// It is also how long a seat waits for its player while the others are on the server.
	ServerHold = 3 * time.Minute
	// TeamHold is how long a server is asked to keep a match's teams.
	TeamHold = 15 * time.Minute
	// MapTimeout is how long a server has to come up on the map that it was told to load.
	MapTimeout = 45 * time.Second
)

// Reservation asks a server to put a match's players on their teams.
type Reservation struct {
	Server string
	Teams  map[uint64]balancer.Team // by Identity.ID
	Until  time.Time
}

// MapChange asks for a server to be switched to a game type and map. If that fails, call Servers.MapChangeFailed.
type MapChange struct {
	Server string
	Match  MatchID
	Game   Game
	Map    string
	Own    []string // the names of those now on the server; if anyone else has joined since, do not change the map
}

// hold is one match's use of a server.
type hold struct {
	pickup   *pickup
	server   *gameServer
	since    time.Time
	visitors []string // who is penalised if nobody turns up; empty for a match of one
	// unproven is true if someone who was already on the server matched a player only by name. Anyone can take a name,
	// so such a match gets the link, but neither changes the map nor reserves teams for its guests.
	unproven     bool
	startMap     Choice // what the server was running
	startPregame bool
	change       MapChange // the one that was ordered, if any
	wentDown     bool      // since the map change was ordered
	reserved     map[uint64]balancer.Team
	openSeats    int                   // as last sent to the players
	arrived      []*player             // those who are on the server now
	lastSeen     map[*player]time.Time // when each player was last on the server, or first found missing
}

// startHold gives the server to a match, and changes to the chosen map if that is safe.
func (s *gameServer) startHold(m *pickup) {
	h := &hold{pickup: m, server: s, since: s.now(), startMap: s.Running, startPregame: s.Pregame, lastSeen: map[*player]time.Time{}}
	s.hold, m.hold = h, h
	if len(m.members) == 1 {
		h.keepMap("A match of one player changes nothing on the server.")
		return
	}
	h.visitors = visitorsOf(m.members)
	h.unproven = slices.ContainsFunc(s.players, h.mayBeStranger)
	for _, a := range s.loading {
		h.unproven = h.unproven || h.mayBeStranger(a.Occupant) && s.now().Sub(s.busyAt) < HandOverAfter
	}
	h.reserveTeams()
	switch {
	case len(s.Games) == 0:
		h.keepMap("")
	case h.unproven:
		h.keepMap("Someone on the server has not claimed their rank, and so may not be one of you.")
	case slices.ContainsFunc(s.Occupants, h.mayBeStranger):
		h.keepMap("Someone else is watching on the server.")
	default:
		h.changeMap()
	}
}

// mayBeStranger reports whether someone on the server might not be in the match. A guest's name counts as proof only in
// a rematch.
func (h *hold) mayBeStranger(o Occupant) bool {
	return !slices.ContainsFunc(h.pickup.members, func(p *player) bool {
		return o.isProven(p) || o.mayBe(p) && p.playedOn == h.server.Name && h.server.now().Sub(p.playedAt) < rematchWithin
	})
}

// changeMap asks for the chosen map. Where the vote left it open, it takes the server's first game type, and a random
// map that the players have not just played.
func (h *hold) changeMap() {
	m, s := h.pickup, h.server
	game := s.Games[max(0, s.Games.index(m.choice.GameType))]
	if m.choice.GameType = game.Type; m.choice.Map == "" {
		fresh := slices.DeleteFunc(slices.Clone(game.Maps), func(name string) bool {
			return slices.ContainsFunc(m.members, func(p *player) bool { return p.lastMap == name })
		})
		if len(fresh) == 0 {
			fresh = game.Maps
		}
		m.choice.Map = fresh[m.rand.IntN(len(fresh))]
	}
	if h.mapLoaded() {
		h.sendLink("")
		return
	}
	h.change = MapChange{Server: s.Name, Match: m.id, Game: game, Map: m.choice.Map}
	for _, o := range s.Occupants {
		h.change.Own = append(h.change.Own, o.Name)
	}
	m.out.MapChanges = append(m.out.MapChanges, h.change)
	s.mapUnplayed, s.busyAt = true, s.now()
	m.setStage(loading, s.Name+" is loading "+m.choice.Map+". The link follows in a moment.")
	m.sendTeams()
}

// mapLoaded reports whether the server is running a new match on the chosen map.
func (h *hold) mapLoaded() bool {
	s, want := h.server, h.pickup.choice
	changed := h.wentDown || s.Running != h.startMap || s.Pregame && !h.startPregame
	switch {
	case s.Down:
		return false
	case s.MapTitle:
		return changed
	}
	return strings.EqualFold(s.Running.Map, want.Map) && (changed || s.Pregame && strings.EqualFold(s.Running.GameType, want.GameType))
}

// keepMap sends the link without changing the map. If another map was wanted, the players are told why.
func (h *hold) keepMap(why string) {
	m, s := h.pickup, h.server
	if len(s.Games) == 0 || h.mapLoaded() {
		why = ""
	} else {
		why = "The map was not changed. " + why
	}
	m.choice = Choice{}
	h.sendLink(why)
}

func (h *hold) sendLink(note string) {
	m := h.pickup
	h.since, h.server.busyAt = m.now(), m.now()
	for _, p := range m.members {
		p.vote, p.lastMap = Choice{}, m.choice.Map
	}
	m.setStage(joining, note)
	m.sendTeams()
}

// reserveTeams sends a Reservation, unless the teams are the same as in the last one.
func (h *hold) reserveTeams() {
	m, teams := h.pickup, map[uint64]balancer.Team{}
	for _, p := range m.members {
		if _, taken := teams[p.Ranked.ID]; p.Ranked.ID != 0 && (p.Claimed || !h.unproven && !taken) {
			teams[p.Ranked.ID] = m.teams[p]
		}
	}
	if len(h.visitors) > 0 && (h.reserved == nil || !maps.Equal(teams, h.reserved)) {
		h.reserved = teams
		m.out.Reservations = append(m.out.Reservations, Reservation{Server: h.server.Name, Teams: teams, Until: m.now().Add(TeamHold)})
	}
}

// end frees the server and cancels its Reservation. A server that is not Watched keeps the Reservation, because the
// match may be playing there.
func (h *hold) end() {
	s := h.server
	if s.hold = nil; len(h.reserved) > 0 && s.Watched {
		s.out.Reservations = append(s.out.Reservations, Reservation{Server: s.Name, Teams: h.reserved, Until: s.now()})
	}
}

// check moves the match to its next stage if the server's state calls for it. If the hold should end, it returns the
// reason.
func (h *hold) check() string {
	m, s := h.pickup, h.server
	h.wentDown = h.wentDown || s.Down
	waited := m.now().Sub(h.since)
	switch {
	case m.stage == loading && h.mapLoaded():
		h.sendLink("")
	case m.stage == loading && !s.Down && waited >= MapTimeout:
		m.out.MapTimeouts = append(m.out.MapTimeouts, h.change)
		h.keepMap("The server did not load " + m.choice.Map + ".")
	case m.stage != loading && len(s.players) > 0:
		h.trackPlayers()
	case waited < ServerHold || len(s.loading) > 0:
	case m.stage == loading:
		m.out.MapTimeouts = append(m.out.MapTimeouts, h.change)
		return s.Name + " has not come back from the map change."
	case s.Down:
		return s.Name + " has gone offline."
	case m.stage == joining && s.Watched:
		return "Nobody has turned up on " + s.Name + ", so it is free for other matches again."
	default:
		return s.Name + " is no longer kept for your match."
	}
	return ""
}

// trackPlayers notes who is on the server, and opens the seats of those who stay away.
func (h *hold) trackPlayers() {
	m, s := h.pickup, h.server
	var arrived, missing []*player
	for _, p := range m.members {
		there := slices.ContainsFunc(s.Occupants, func(o Occupant) bool { return o.mayBe(p) })
		if there {
			arrived = append(arrived, p)
		}
		if there || h.lastSeen[p].IsZero() {
			h.lastSeen[p] = m.now()
		} else if m.now().Sub(h.lastSeen[p]) >= ServerHold {
			missing = append(missing, p)
		}
	}
	if open := m.openSeats(); m.stage != playing || !slices.Equal(arrived, h.arrived) || open != h.openSeats {
		h.arrived, h.openSeats, m.stage = arrived, open, playing
		m.sendStatus()
	}
	if s.Watched && s.countStrangers(m, false) == 0 { // a stranger may be the missing player under another name
		for _, p := range missing {
			m.dismiss(p, Left{Reason: "no_show", Text: "You were not on " + s.Name + " for three minutes, so your seat is open to a substitute."})
		}
	}
}

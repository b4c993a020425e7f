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

// MapChange asks for a server to be taken to a game type and map. If that cannot be ordered, call Servers.MapChangeFailed.
type MapChange struct {
	Server string
	Match  MatchID
	Game   Game
	Map    string
	Own    []string // the names of those on the server; if anyone else has come since, it must not be done
}

// hold is one match's use of a server.
type hold struct {
	pickup   *pickup
	server   *gameServer
	since    time.Time
	visitors []string // who answers for a no-show; nobody in a match of one
	// unproven is true if someone was on the server already who belongs to the match by name alone.
	// Anyone can take a name, so such a match gets the link but no power over the server.
	unproven    bool
	from        Choice // what the server was running
	fromPregame bool
	wentDown    bool // since the map change was ordered
	reserved    map[uint64]balancer.Team
	open        int                   // seats, as last announced
	arrived     []*player             // those who are on the server now
	seen        map[*player]time.Time // when each was last there, or first expected
}

// take gives the server to a match, and takes it to the chosen map.
func (s *gameServer) take(m *pickup) {
	h := &hold{pickup: m, server: s, since: s.now(), from: s.Running, fromPregame: s.Pregame, seen: map[*player]time.Time{}}
	s.hold, m.hold = h, h
	if len(m.members) == 1 {
		h.keepMap("A match of one player changes nothing on the server.")
		return
	}
	h.visitors = visitorsOf(m.members)
	h.unproven = slices.ContainsFunc(s.players, h.doubts)
	for _, a := range s.loading {
		h.unproven = h.unproven || h.doubts(a.Occupant) && s.now().Sub(s.busyAt) < HandOverAfter
	}
	h.reserve()
	switch {
	case len(s.Games) == 0:
		h.keepMap("")
	case h.unproven:
		h.keepMap("Someone on the server has not claimed their rank, and so may not be one of you.")
	case slices.ContainsFunc(s.Occupants, h.doubts):
		h.keepMap("Someone else is watching on the server.")
	default:
		h.changeMap()
	}
}

// doubts reports whether someone on the server may not be in the match. A guest's name will do only for a rematch.
func (h *hold) doubts(o Occupant) bool {
	return !slices.ContainsFunc(h.pickup.members, func(p *player) bool {
		return o.proves(p) || o.is(p) && p.playedOn == h.server.Name && h.server.now().Sub(p.playedAt) < rematchWithin
	})
}

// changeMap fills in what the vote has left open: the server's first game type, and a map that the players have not just had.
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
	if h.loaded() {
		h.giveLink("")
		return
	}
	change := MapChange{Server: s.Name, Match: m.id, Game: game, Map: m.choice.Map}
	for _, o := range s.Occupants {
		change.Own = append(change.Own, o.Name)
	}
	m.out.MapChanges = append(m.out.MapChanges, change)
	s.unused, s.busyAt = true, s.now()
	m.setStage(loading, s.Name+" is loading "+m.choice.Map+". The link follows in a moment.")
	m.announceTeams()
}

// loaded reports whether the server has a fresh match of the chosen kind.
func (h *hold) loaded() bool {
	s, want := h.server, h.pickup.choice
	changed := h.wentDown || s.Running != h.from || s.Pregame && !h.fromPregame
	switch {
	case s.Down:
		return false
	case s.MapTitle:
		return changed
	}
	return strings.EqualFold(s.Running.Map, want.Map) && (changed || s.Pregame && strings.EqualFold(s.Running.GameType, want.GameType))
}

// keepMap gives the link to the server as it is, and says why if another map was wanted.
func (h *hold) keepMap(why string) {
	m, s := h.pickup, h.server
	if len(s.Games) == 0 || h.loaded() {
		why = ""
	} else {
		why = "The map was not changed. " + why
	}
	m.choice = Choice{}
	h.giveLink(why)
}

func (h *hold) giveLink(note string) {
	m := h.pickup
	h.since, h.server.busyAt = m.now(), m.now()
	for _, p := range m.members {
		p.vote, p.lastMap = Choice{}, m.choice.Map
	}
	m.setStage(joining, note)
	m.announceTeams()
}

// reserve asks the server to keep the teams, if they are not what it was last asked.
func (h *hold) reserve() {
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

// end frees the server. One that we cannot see keeps the teams, since the match may well be on it.
func (h *hold) end() {
	s := h.server
	if s.hold = nil; len(h.reserved) > 0 && s.Watched {
		s.out.Reservations = append(s.out.Reservations, Reservation{Server: s.Name, Teams: h.reserved, Until: s.now()})
	}
}

// review follows the match on its server. It returns why the hold should end, if it should.
func (h *hold) review() string {
	m, s := h.pickup, h.server
	h.wentDown = h.wentDown || s.Down
	waited := m.now().Sub(h.since)
	switch {
	case m.stage == loading && h.loaded():
		h.giveLink("")
	case m.stage == loading && !s.Down && waited >= MapTimeout:
		h.keepMap("The server did not load " + m.choice.Map + ".")
	case m.stage != loading && len(s.players) > 0:
		h.followPlayers()
	case waited < ServerHold || len(s.loading) > 0:
	case m.stage == loading:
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

// followPlayers notes who is on the server, and opens the seats of those who stay away.
func (h *hold) followPlayers() {
	m, s := h.pickup, h.server
	var arrived, missing []*player
	for _, p := range m.members {
		there := slices.ContainsFunc(s.Occupants, func(o Occupant) bool { return o.is(p) })
		if there {
			arrived = append(arrived, p)
		}
		if there || h.seen[p].IsZero() {
			h.seen[p] = m.now()
		} else if m.now().Sub(h.seen[p]) >= ServerHold {
			missing = append(missing, p)
		}
	}
	if open := m.openSeats(); m.stage != playing || !slices.Equal(arrived, h.arrived) || open != h.open {
		h.arrived, h.open, m.stage = arrived, open, playing
		m.announce()
	}
	if s.Watched && s.strangers(m, false) == 0 { // a stranger may be the missing player under another name
		for _, p := range missing {
			m.dismiss(p, Left{Reason: "no_show", Text: "You were not on " + s.Name + " for three minutes, so your seat is open to a substitute."})
		}
	}
}

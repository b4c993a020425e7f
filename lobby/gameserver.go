package lobby

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	// HandOverAfter is how long an empty server is kept for the players who are expected on it, if another match is
	// waiting and the server is Watched.
	HandOverAfter = 55 * time.Second
	// readyCheckAfter is when the waiting match gets its ready check, so that it has answered by HandOverAfter.
	readyCheckAfter = HandOverAfter - ReadyTimeout
	// MapLoadGrace is how long a player who disappeared at a map change still counts as playing. A server looks empty
	// from the end of one map until its players have loaded the next.
	MapLoadGrace = 90 * time.Second
)

// Server is a game server that matches can be sent to.
type Server struct {
	Name    string // unique
	Address string // host:port; a server without one is never used
	Games   Games  // the game types and maps that the lobby may switch it to
	// Watched is true if Occupants is always up to date, as it is with WebAdmin or the bridge.
	Watched   bool
	Down      bool   // offline, or between two maps
	Running   Choice // as far as it is known
	MapTitle  bool   // Running.Map is the map's title, as WebAdmin shows it, and not its file name
	Pregame   bool   // the match on that map has yet to start
	Occupants []Occupant
}

// Occupant is a human on a server. Their ID is zero unless the server has identified them.
type Occupant struct {
	Identity
	Spectator bool
}

// isProven reports whether o is certainly p, which needs p to have claimed their rank.
func (o Occupant) isProven(p *player) bool {
	return p.Claimed && (o.ID == p.Ranked.ID && o.ID != 0 || o.ID == 0 && sameName(o.Name, p.Ranked.Name))
}

// mayBe reports whether o could be p. It compares IDs if both are known, and otherwise names.
func (o Occupant) mayBe(p *player) bool {
	if o.ID != 0 && (p.Claimed || o.ID == p.Ranked.ID) {
		return o.ID == p.Ranked.ID
	}
	return sameName(o.Name, p.Name) || sameName(o.Name, p.Ranked.Name)
}

// sameName compares a name in the game, which writes spaces as "_", with a name in the lobby.
func sameName(inGame, name string) bool {
	return name != "" && strings.EqualFold(strings.ReplaceAll(inGame, " ", "_"), strings.ReplaceAll(name, " ", "_"))
}

// gameServer is a Server together with the lobby's own state for it.
type gameServer struct {
	*core
	Server
	players     []Occupant      // the occupants who are not spectators
	loading     []loadingPlayer // those who vanished at a map change, and may be loading the next map
	busyAt      time.Time       // when it was last down, played on, or given out
	offeredAt   time.Time       // when the current ready checks for this server began; zero if there are none
	mapUnplayed bool            // nobody has played since the lobby changed its map
	hold        *hold
}

type loadingPlayer struct {
	Occupant
	since time.Time
}

// update stores the server's current state, and reports whether it has changed.
func (s *gameServer) update(now Server) bool {
	if s.Down || len(s.players) > 0 {
		s.busyAt = s.now()
	}
	there := func(o Occupant) bool {
		return slices.ContainsFunc(now.Occupants, func(other Occupant) bool { return other.Name == o.Name })
	}
	before := len(s.loading)
	for _, o := range s.players {
		if !there(o) && (now.Down || !now.Watched) { // otherwise we saw them leave
			s.loading = append(s.loading, loadingPlayer{o, s.now()})
		}
	}
	s.loading = slices.DeleteFunc(s.loading, func(a loadingPlayer) bool { return there(a.Occupant) || s.now().Sub(a.since) >= MapLoadGrace })
	changed := len(s.loading) != before || s.Name != now.Name || s.Address != now.Address || s.Down != now.Down || s.Running != now.Running ||
		s.Pregame != now.Pregame || !slices.Equal(s.Occupants, now.Occupants) || !s.Games.equal(now.Games)
	s.Server = now
	s.players = slices.DeleteFunc(slices.Clone(now.Occupants), func(o Occupant) bool { return o.Spectator })
	s.mapUnplayed = s.mapUnplayed && (len(s.players) == 0 || s.held() && s.hold.pickup.stage == loading)
	return changed
}

func (s *gameServer) held() bool { return s.hold != nil }

// inUse reports whether the server is held by a match whose players are on it or on their way. A match of one player
// does not count.
func (s *gameServer) inUse() bool {
	h := s.hold
	if h == nil || len(h.visitors) == 0 {
		return false
	}
	inMatch := func(p *player) bool { return p.place == h.pickup }
	return h.pickup.stage == loading || s.now().Sub(h.since) < ServerHold || len(s.players) > 0 && slices.ContainsFunc(h.arrived, inMatch)
}

// compareServers is negative if a should be given out before b. Servers with players come first, because only those
// players' own match can have them. Then come free servers, preferably without spectators, who prevent a map change.
// Last come those that expect players, in the order in which they will become free.
func compareServers(a, b *gameServer) int {
	expects := func(s *gameServer) bool { return s.held() || len(s.loading) > 0 }
	switch {
	case len(a.players)+len(b.players) > 0:
		return trueFirst(len(a.players) > 0, len(b.players) > 0)
	case expects(a) && expects(b):
		return a.busyAt.Compare(b.busyAt)
	}
	return cmp.Or(trueFirst(!expects(a), !expects(b)), trueFirst(len(a.Occupants) == 0, len(b.Occupants) == 0))
}

// obstacle is a reason why a match cannot have a server.
type obstacle int

const (
	noObstacle obstacle = iota
	serverDown
	serverOccupied
	serverHeld
	gameNotOffered
	serverCoolingDown
)

// obstacle returns the reason why m cannot have the server, if there is one. The match's own players are no obstacle:
// they may be there from the last game, or to claim their rank. Players who are only expected stop being one once the
// server has been empty for emptyFor.
func (s *gameServer) obstacle(m *pickup, emptyFor time.Duration) obstacle {
	abandoned := len(s.players) == 0 && s.now().Sub(s.busyAt) >= emptyFor && len(m.members) > 1
	switch {
	case s.Down:
		return serverDown
	case s.inUse() && (!abandoned || s.hold.pickup.stage == loading || !s.Watched && !s.hold.pickup.priority.noShow):
		return serverHeld
	case s.countStrangers(m, !abandoned || !s.Watched) > 0:
		return serverOccupied
	case !s.Games.allows(m.choice):
		return gameNotOffered
	case s.mapUnplayed && m.priority.noShow && !abandoned: // or one visitor could keep the server loading maps for ever
		return serverCoolingDown
	}
	return noObstacle
}

// countStrangers counts the players on the server who are not in m.
func (s *gameServer) countStrangers(m *pickup, withLoading bool) (n int) {
	for _, o := range s.players {
		if !slices.ContainsFunc(m.members, o.mayBe) {
			n++
		}
	}
	for _, a := range s.loading {
		if withLoading && !slices.ContainsFunc(m.members, a.mayBe) {
			n++
		}
	}
	return n
}

// explain describes the obstacle for the players, in a sentence followed by a space.
func (s *gameServer) explain(m *pickup) string {
	switch why, strangers := s.obstacle(m, HandOverAfter), s.countStrangers(m, true); {
	case why == serverDown:
		return s.Name + " is offline or changing map. "
	case why == gameNotOffered:
		return s.Name + " does not offer " + strings.TrimSpace(m.choice.GameType+" "+m.choice.Map) + ". "
	case why == serverCoolingDown:
		return s.Name + " has just changed map for a match that did not come, and is left alone for a minute. "
	case strangers > 0:
		return s.Name + " has " + plural(strangers, "other player") + " on it. "
	}
	return s.Name + " is kept for another match. "
}

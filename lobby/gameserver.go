package lobby

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	// HandOverAfter is how long a watched server stays empty for those who are expected on it while another match waits.
	HandOverAfter = 55 * time.Second
	// askAfter is when that other match is asked whether it is ready, so that it has answered in time.
	askAfter = HandOverAfter - ReadyTimeout
	// BetweenMaps is the longest that someone who was last seen at a map change still counts as playing.
	// A server looks empty from the end of one map until its players have loaded the next.
	BetweenMaps = 90 * time.Second
)

// Server is a game server that matches can be sent to.
type Server struct {
	Name    string // unique
	Address string // host:port; a server without one is never used
	Games   Games  // what it can be taken to
	// Watched is true if Occupants is always up to date, as it is with WebAdmin or the bridge.
	Watched   bool
	Down      bool   // or between two maps, when there is no telling who will be on it
	Running   Choice // as far as it is known
	MapTitle  bool   // Running.Map is the map's title, as WebAdmin shows it, which says nothing of its name
	Pregame   bool   // the match on that map has yet to start
	Occupants []Occupant
}

// Occupant is a human on a server. Their ID is zero unless the server has proof of it.
type Occupant struct {
	Identity
	Spectator bool
}

// proves reports whether o is certainly p.
func (o Occupant) proves(p *player) bool {
	return p.Claimed && (o.ID == p.Ranked.ID && o.ID != 0 || o.ID == 0 && sameName(o.Name, p.Ranked.Name))
}

// is goes by name where either side lacks proof.
func (o Occupant) is(p *player) bool {
	if o.ID != 0 && (p.Claimed || o.ID == p.Ranked.ID) {
		return o.ID == p.Ranked.ID
	}
	return sameName(o.Name, p.Name) || sameName(o.Name, p.Ranked.Name)
}

// sameName allows for the game, which spells a space "_".
func sameName(inGame, name string) bool {
	return name != "" && strings.EqualFold(strings.ReplaceAll(inGame, " ", "_"), strings.ReplaceAll(name, " ", "_"))
}

// gameServer is a server with what the lobby remembers of it.
type gameServer struct {
	*hub
	Server
	players   []Occupant // the occupants who are not spectators
	loading   []absentee // those who vanished at a map change, and may be loading the next map
	busyAt    time.Time  // when it was last down, played on, or given out
	offeredAt time.Time  // since when matches have been asked whether they are ready for it
	unused    bool       // nobody has played since the lobby changed its map
	hold      *hold
}

type absentee struct {
	Occupant
	since time.Time
}

// see takes in the server as it is now, and reports whether anything has changed.
func (s *gameServer) see(now Server) bool {
	if s.Down || len(s.players) > 0 {
		s.busyAt = s.now()
	}
	there := func(o Occupant) bool {
		return slices.ContainsFunc(now.Occupants, func(other Occupant) bool { return other.Name == o.Name })
	}
	before := len(s.loading)
	for _, o := range s.players {
		if !there(o) && (now.Down || !now.Watched) { // whoever goes from a server that we can see has left
			s.loading = append(s.loading, absentee{o, s.now()})
		}
	}
	s.loading = slices.DeleteFunc(s.loading, func(a absentee) bool { return there(a.Occupant) || s.now().Sub(a.since) >= BetweenMaps })
	changed := len(s.loading) != before || s.Name != now.Name || s.Address != now.Address || s.Down != now.Down || s.Running != now.Running ||
		s.Pregame != now.Pregame || !slices.Equal(s.Occupants, now.Occupants) || !s.Games.equal(now.Games)
	s.Server = now
	s.players = slices.DeleteFunc(slices.Clone(now.Occupants), func(o Occupant) bool { return o.Spectator })
	s.unused = s.unused && (len(s.players) == 0 || s.held() && s.hold.pickup.stage == loading)
	return changed
}

func (s *gameServer) held() bool { return s.hold != nil }

// kept reports whether the server belongs to a match whose players are on it or on their way. One player alone keeps none.
func (s *gameServer) kept() bool {
	h := s.hold
	if h == nil || len(h.visitors) == 0 {
		return false
	}
	inMatch := func(p *player) bool { return p.place == h.pickup }
	return h.pickup.stage == loading || s.now().Sub(h.since) < ServerHold || len(s.players) > 0 && slices.ContainsFunc(h.arrived, inMatch)
}

// compareServers is negative if a should be given out before b: first a server that the match's players are on already,
// then one that is free now, best without spectators, who keep the map from being changed, and then the next to be free.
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

type obstacle int

const (
	noObstacle obstacle = iota
	down
	occupied
	kept
	notOffered
	resting
)

// obstacle says what keeps a match off the server. Its own players do not: they are there from the last game,
// or to claim their rank. Nor does anyone who is only expected, once the server has been empty that long.
func (s *gameServer) obstacle(m *pickup, emptyFor time.Duration) obstacle {
	abandoned := len(s.players) == 0 && s.now().Sub(s.busyAt) >= emptyFor && len(m.members) > 1
	switch {
	case s.Down:
		return down
	case s.kept() && (!abandoned || s.hold.pickup.stage == loading || !s.Watched && !s.hold.pickup.priority.noShow):
		return kept
	case s.strangers(m, !abandoned || !s.Watched) > 0:
		return occupied
	case !s.Games.offer(m.choice):
		return notOffered
	case s.unused && m.priority.noShow && !abandoned: // or one visitor could keep it loading maps, and nobody could get on
		return resting
	}
	return noObstacle
}

// strangers counts the players on the server who are not in m.
func (s *gameServer) strangers(m *pickup, withLoading bool) (n int) {
	for _, o := range s.players {
		if !slices.ContainsFunc(m.members, o.is) {
			n++
		}
	}
	for _, a := range s.loading {
		if withLoading && !slices.ContainsFunc(m.members, a.is) {
			n++
		}
	}
	return n
}

// explain puts the obstacle into a sentence that ends with a space.
func (s *gameServer) explain(m *pickup) string {
	switch why, strangers := s.obstacle(m, HandOverAfter), s.strangers(m, true); {
	case why == down:
		return s.Name + " is offline or changing map. "
	case why == notOffered:
		return s.Name + " does not offer " + strings.TrimSpace(m.choice.GameType+" "+m.choice.Map) + ". "
	case why == resting:
		return s.Name + " has just changed map for a match that did not come, and is left alone for a minute. "
	case strangers > 0:
		return s.Name + " has " + plural(strangers, "other player") + " on it. "
	}
	return s.Name + " is kept for another match. "
}

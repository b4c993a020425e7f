package lobby

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Server is a game server that matches can be sent to.
type Server struct {
	Name    string // unique
	Address string // host:port; a server without one is never used
	Down    bool   // or between two maps, when there is no telling who will be on it
	Playing []Occupant
}

// Occupant is a human who is playing on a server.
type Occupant struct {
	Name  string
	Claim Claim // zero if the server cannot tell who it is
}

// Reservation asks a server to put a match's players on their teams. It cannot recognise a guest.
type Reservation struct {
	Server string
	Teams  map[Claim]balancer.Team
	Until  time.Time
}

// SetServers replaces what is known of the servers, and gives those that are free to the matches that wait.
func (l *Lobby) SetServers(servers []Server) {
	servers = slices.DeleteFunc(slices.Clone(servers), func(s Server) bool { return s.Address == "" })
	if !slices.EqualFunc(servers, l.servers, Server.equal) {
		l.servers = servers
		l.house()
	}
}

func (s Server) equal(o Server) bool {
	return s.Name == o.Name && s.Address == o.Address && s.Down == o.Down && slices.Equal(s.Playing, o.Playing)
}

func (l *Lobby) freeServers() (n int) {
	for _, s := range l.servers {
		if !s.Down && len(s.Playing) == 0 && l.holds[s.Name] == nil {
			n++
		}
	}
	return n
}

// obstacle says what keeps a match off a server, if anything. Its own players do not: they are there
// from the last game, or to claim their rank.
func (l *Lobby) obstacle(m *match, s Server) string {
	strangers := 0
	for _, o := range s.Playing {
		if !slices.ContainsFunc(m.drawn, o.is) {
			strangers++
		}
	}
	switch {
	case s.Down:
		return s.Name + " is offline or changing map."
	case strangers == 1:
		return s.Name + " has 1 other player on it."
	case strangers > 1:
		return fmt.Sprintf("%s has %d other players on it.", s.Name, strangers)
	case l.holds[s.Name] != nil:
		return s.Name + " is kept for another match, for a few minutes."
	}
	return ""
}

// is goes by name where either side lacks proof, since all that a false one earns is the address of a server. The game spells a space "_".
func (o Occupant) is(d draftee) bool {
	if d.Claim != 0 && o.Claim != 0 {
		return o.Claim == d.Claim
	}
	return strings.EqualFold(o.Name, strings.ReplaceAll(d.Name, " ", "_"))
}

// findServer sends a match to the first server that can take it, and otherwise says why none can.
func (l *Lobby) findServer(m *match) (why string) {
	var obstacles []string
	for _, s := range l.servers {
		obstacle := l.obstacle(m, s)
		if obstacle == "" {
			l.send(m, s)
			return ""
		}
		obstacles = append(obstacles, obstacle)
	}
	return strings.Join(obstacles, " ")
}

// house looks for servers for the matches that wait, oldest first. Guests cost nothing to make,
// so however many matches of guests alone there are, they cannot keep a known player waiting.
func (l *Lobby) house() {
	for _, known := range []bool{true, false} {
		for _, m := range slices.Clone(l.homeless) {
			if slices.ContainsFunc(m.members, func(p *player) bool { return p.Claim != 0 }) == known {
				l.retry(m)
			}
		}
	}
}

func (l *Lobby) retry(m *match) {
	before := m.obstacles
	if m.obstacles = l.findServer(m); m.started.JoinURL != "" {
		l.homeless = without(l.homeless, m)
		l.describeStart(m, ids(m.members))
	} else if m.obstacles != before {
		l.explainWait(m, ids(m.members))
	}
}

func (l *Lobby) explainWait(m *match, to []PlayerID) {
	if m.obstacles != "" {
		l.tellAll(to, Waiting{For: "server", Text: m.obstacles + " You keep your teams, and get the link as soon as a server is free."})
	}
}

// send gives a started match a server, which stays its own for ServerHold though it is still empty.
// One player alone needs no server to themselves, and gets only the link.
func (l *Lobby) send(m *match, s Server) {
	m.started.Server, m.started.JoinURL = s.Name, "ut2004://"+s.Address
	if len(m.members) > 1 {
		l.holds[s.Name] = m
		l.timers.set(&m.clock, l.now.Add(ServerHold), func() { l.release(m) })
		l.reserve(m)
	}
}

func (l *Lobby) reserve(m *match) {
	teams := map[Claim]balancer.Team{}
	for _, d := range m.drawn {
		if d.Claim != 0 {
			teams[d.Claim] = d.team
		}
	}
	l.out.Reservations = append(l.out.Reservations, Reservation{Server: m.started.Server, Teams: teams, Until: l.now.Add(TeamHold)})
}

func (l *Lobby) release(m *match) {
	l.timers.stop(&m.clock)
	delete(l.holds, m.started.Server)
	l.house()
}

package lobby

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Server is a game server that matches can be sent to.
type Server struct {
	Name    string // unique
	Address string // host:port; a server without one is never used
	Free    bool   // nobody is playing on it, and it is not known to be down
}

// Reservation asks a server to put a match's players on their teams.
type Reservation struct {
	Server string
	Teams  map[PlayerID]balancer.Team
	Until  time.Time
}

// SetServers replaces what is known of the servers, and gives those that are free to the matches that have waited longest.
func (l *Lobby) SetServers(servers []Server) {
	l.servers = slices.DeleteFunc(slices.Clone(servers), func(s Server) bool { return s.Address == "" })
	l.house()
}

func (l *Lobby) freeServers() []Server {
	var free []Server
	for _, s := range l.servers {
		if s.Free && l.holds[s.Name] == nil {
			free = append(free, s)
		}
	}
	return free
}

func (l *Lobby) house() {
	for _, s := range l.freeServers() {
		if len(l.homeless) == 0 {
			return
		}
		m := l.homeless[0]
		l.homeless = slices.Delete(l.homeless, 0, 1)
		l.send(m, s)
	}
}

// send gives a started match a server, which stays its own for ServerHold though it is still empty.
func (l *Lobby) send(m *match, s Server) {
	m.started.Server, m.started.JoinURL = s.Name, "ut2004://"+s.Address
	l.holds[s.Name] = m
	l.timers.set(&m.clock, l.now.Add(ServerHold), func() { l.release(m) })
	teams := map[PlayerID]balancer.Team{}
	for side, team := range m.started.Teams {
		for _, p := range team {
			teams[p.ID] = balancer.Red + balancer.Team(side)
		}
	}
	l.out.Reservations = append(l.out.Reservations, Reservation{Server: s.Name, Teams: teams, Until: l.now.Add(TeamHold)})
	l.describeStart(m, ids(m.members))
}

func (l *Lobby) release(m *match) {
	l.timers.stop(&m.clock)
	delete(l.holds, m.started.Server)
	l.house()
}

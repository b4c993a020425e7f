package daemon

import (
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

const (
	// betweenMaps is how long a server must look empty to be free. It looks so at every map change,
	// from the end of one log until the players have loaded the next map.
	betweenMaps = 90 * time.Second
	// deadLog is how long a log with players in it must be still to pass for that of a crashed server.
	deadLog = 10 * time.Minute
)

// servers are offered to the lobby as web.GameServers.
type servers []*server

// List counts a server as free unless it is known to be down or in use.
func (all servers) List() []lobby.Server {
	list := make([]lobby.Server, len(all))
	for i, s := range all {
		now, view := time.Now(), s.sidecar.View()
		inUse := slices.ContainsFunc(view.Players, func(seat ut2k4.Seat) bool { return !seat.Bot && !seat.Spectator })
		if !s.linked() {
			inUse = showPlayers(s.logs(), now)
		}
		down := s.linked() && view.Phase == ut2k4.Offline
		list[i] = lobby.Server{Name: s.Name, Address: s.Address, Free: s.vacancy.see(inUse, now) && !down}
	}
	return list
}

func (all servers) Reserve(name string, teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	for _, s := range all {
		if s.Name == name {
			s.sidecar.Reserve(teams, until)
		}
	}
}

func showPlayers(logs []statslog.Live, now time.Time) bool {
	return slices.ContainsFunc(logs, func(log statslog.Live) bool { return len(log.Players) > 0 && now.Sub(log.Updated) < deadLog })
}

// vacancy tells an empty server from one that is changing maps.
type vacancy struct {
	mu       sync.Mutex
	lastUsed time.Time
}

// see notes whether the server is in use now, and says whether it is vacant.
func (v *vacancy) see(inUse bool, now time.Time) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if inUse {
		v.lastUsed = now
	}
	return now.Sub(v.lastUsed) >= betweenMaps
}

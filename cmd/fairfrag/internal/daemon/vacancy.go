package daemon

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// deadLog is how long a log with players in it must be still to pass for that of a crashed server.
const deadLog = 10 * time.Minute

// lobbyServers are the game servers as the lobby needs them.
type lobbyServers struct{ *Daemon }

// List takes a server that we cannot see to be up and empty.
func (d lobbyServers) List() []lobby.Server {
	list, configured := make([]lobby.Server, len(d.servers)), d.config().Servers
	for i, s := range d.servers {
		if s.linked() {
			list[i] = watch(s.sidecar)
			list[i].Games = configured[i].Games
		} else {
			list[i].Occupants = playersOf(s.logs(), time.Now())
		}
		list[i].Name, list[i].Address = s.Name, configured[i].Address
	}
	return list
}

func watch(sidecar *ut2k4.Sidecar) lobby.Server {
	humans, online := sidecar.Playing()
	view := sidecar.View()
	s := lobby.Server{
		Watched: true, Down: !online || view.Phase == ut2k4.Offline,
		Running: lobby.Choice{GameType: view.GameType, Map: view.Map}, MapTitle: view.Link == ut2k4.WebAdmin, Pregame: view.Phase == ut2k4.Waiting,
	}
	for _, h := range humans {
		s.Occupants = append(s.Occupants, lobby.Occupant{Identity: lobby.Identity{ID: uint64(h.ID), Name: h.Name}})
	}
	for _, seat := range view.Players {
		if seat.Spectator && !seat.Bot {
			s.Occupants = append(s.Occupants, lobby.Occupant{Identity: lobby.Identity{Name: seat.Name}, Spectator: true})
		}
	}
	return s
}

func playersOf(logs []statslog.Live, now time.Time) (playing []lobby.Occupant) {
	for _, log := range logs {
		for _, p := range log.Players {
			if now.Sub(log.Updated) < deadLog {
				playing = append(playing, lobby.Occupant{Identity: lobby.Identity{Name: p.Name}})
			}
		}
	}
	return playing
}

// sidecar returns that of a server that List has named.
func (d lobbyServers) sidecar(name string) *ut2k4.Sidecar {
	return d.servers[slices.IndexFunc(d.servers, func(s *server) bool { return s.Name == name })].sidecar
}

func (d lobbyServers) Reserve(name string, teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	d.sidecar(name).Reserve(teams, until)
}

func (d lobbyServers) ChangeMap(ctx context.Context, change lobby.MapChange) error {
	inMatch := func(h ut2k4.Human) bool { return slices.Contains(change.Own, h.Name) }
	return d.sidecar(change.Server).ChangeMap(ctx, cmp.Or(change.Game.Class, change.Game.Type), change.Map, inMatch)
}

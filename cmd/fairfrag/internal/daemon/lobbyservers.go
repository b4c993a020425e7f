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

// staleLogAge is how long a log with players in it may go unchanged before its server is taken to have crashed.
const staleLogAge = 10 * time.Minute

// lobbyServers gives the lobby access to the game servers.
type lobbyServers struct{ *Daemon }

// List describes every server. One without WebAdmin or the bridge counts as up, with the players that its log shows.
func (d lobbyServers) List() []lobby.Server {
	list, configured := make([]lobby.Server, len(d.servers)), d.config().Servers
	for i, s := range d.servers {
		if s.isLive() {
			list[i] = liveServer(s.sidecar)
			list[i].Games = configured[i].Games
		} else {
			list[i].Occupants = loggedPlayers(s.logs(), time.Now())
		}
		list[i].Name, list[i].Address = s.Name, configured[i].Address
	}
	return list
}

func liveServer(sidecar *ut2k4.Sidecar) lobby.Server {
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

func loggedPlayers(logs []statslog.Live, now time.Time) (playing []lobby.Occupant) {
	for _, log := range logs {
		for _, p := range log.Players {
			if now.Sub(log.Updated) < staleLogAge {
				playing = append(playing, lobby.Occupant{Identity: lobby.Identity{Name: p.Name}})
			}
		}
	}
	return playing
}

// sidecar returns the sidecar of a server, by a name from List.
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

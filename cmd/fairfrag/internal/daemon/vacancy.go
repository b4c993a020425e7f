package daemon

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

const (
	// betweenMaps is how long someone who was last seen at a map change still counts as playing.
	// A server looks empty from the end of one map until its players have loaded the next.
	betweenMaps = 90 * time.Second
	// deadLog is how long a log with players in it must be still to pass for that of a crashed server.
	deadLog = 10 * time.Minute
)

// servers are offered to the lobby as web.GameServers.
type servers []*server

// List takes a server that we cannot see to be up and empty.
func (all servers) List() []lobby.Server {
	list, now := make([]lobby.Server, len(all)), time.Now()
	for i, s := range all {
		var playing []lobby.Occupant
		humans, online := s.sidecar.Playing()
		for _, h := range humans {
			playing = append(playing, lobby.Occupant{Name: h.Name, Claim: lobby.Claim(h.ID)})
		}
		if !s.linked() {
			playing = playersOf(s.logs(), now)
		}
		list[i] = lobby.Server{Name: s.Name, Address: s.Address, Down: s.linked() && !online, Playing: s.vacancy.see(playing, online, now)}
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

func playersOf(logs []statslog.Live, now time.Time) (playing []lobby.Occupant) {
	for _, log := range logs {
		for _, p := range log.Players {
			if now.Sub(log.Updated) < deadLog {
				playing = append(playing, lobby.Occupant{Name: p.Name})
			}
		}
	}
	return playing
}

// vacancy tells an empty server from one that is changing maps. The lobby uses it, one call at a time.
type vacancy struct {
	playing []lobby.Occupant
	missing []absentee
}

type absentee struct {
	lobby.Occupant
	since time.Time
}

// see returns who is playing now, and who may be loading the next map. Whoever goes while a link is online has left.
func (v *vacancy) see(playing []lobby.Occupant, online bool, now time.Time) []lobby.Occupant {
	present := func(o lobby.Occupant) bool {
		return slices.ContainsFunc(playing, func(p lobby.Occupant) bool { return p.Name == o.Name })
	}
	for _, o := range v.playing {
		if !online && !present(o) {
			v.missing = append(v.missing, absentee{o, now})
		}
	}
	v.playing = playing
	v.missing = slices.DeleteFunc(v.missing, func(a absentee) bool { return present(a.Occupant) || now.Sub(a.since) >= betweenMaps })
	all := slices.Clone(playing)
	for _, a := range v.missing {
		all = append(all, a.Occupant)
	}
	return all
}

package lobby

import (
	"encoding/json"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// start draws a match's teams and looks for a server.
func (l *Lobby) start(m *match) {
	players := make([]balancer.Player, len(m.members))
	for i, p := range m.members {
		players[i] = balancer.Player{Name: p.Name, Skill: p.Skill, Newcomer: p.Newcomer, LastTeam: p.lastTeam}
	}
	lineup, err := balancer.Draw(players, l.settings)
	if err != nil {
		l.tellAll(ids(m.members), Left{Reason: "closed", Text: "No teams could be drawn: " + err.Error()})
		for _, p := range m.members {
			p.match = nil
		}
		return
	}
	m.started = &Started{Match: m.id, Teams: [2][]Person{{}, {}}}
	m.drawn = make([]draftee, len(m.members))
	for i, p := range m.members {
		p.lastTeam = lineup.Teams[i]
		team := &m.started.Teams[p.lastTeam-balancer.Red]
		*team = append(*team, p.Person)
		m.drawn[i] = draftee{p, p.lastTeam}
	}
	if m.obstacles = l.findServer(m); m.obstacles != "" {
		l.homeless = append(l.homeless, m)
	}
	l.describeStart(m, ids(m.members))
}

func (l *Lobby) describeStart(m *match, to []PlayerID) {
	l.tellAll(to, *m.started)
	l.explainWait(m, to)
}

func (l *Lobby) leaveStarted(p *player) {
	m := p.match
	m.unseat(p)
	l.announce(m)
	if len(m.members) > 0 {
		return
	}
	l.homeless = without(l.homeless, m)
	// Those who close the page may be on their way to the server. Those who leave on purpose have no more use for it.
	if !p.Away && l.holds[m.started.Server] == m {
		l.release(m)
	}
}

// Relay passes data to one other player of a started match or, if to is empty, to all the others.
func (l *Lobby) Relay(id, to PlayerID, data json.RawMessage) error {
	p, err := l.player(id)
	switch {
	case err != nil:
		return err
	case p.match == nil || p.match.started == nil:
		return Refuse(NotStarted, "Only the players of a started match can relay.")
	case len(data) == 0:
		return Refuse(BadRequest, "relay needs data.")
	}
	others := without(ids(p.match.members), id)
	if to != "" {
		if !slices.Contains(others, to) {
			return Refuse(NoSuchPlayer, "No other player in your match has that id.")
		}
		others = []PlayerID{to}
	}
	l.tellAll(others, Relayed{From: id, Data: data})
	return nil
}

package lobby

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// rematchTolerance is the balancer.Settings.Tolerance that is used when the usual one would repeat the last teams.
const rematchTolerance = 0.1

// balancerPlayers returns the members as the balancer needs them.
func (m *pickup) balancerPlayers() []balancer.Player {
	parties := balancer.Parties(len(m.members), func(i, j int) bool {
		a, b := m.members[i], m.members[j]
		return slices.Contains(a.Together, b.ID) && slices.Contains(b.Together, a.ID)
	})
	players := make([]balancer.Player, len(m.members))
	for i, p := range m.members {
		skill, ok := p.Skills[m.choice.GameType]
		if !ok {
			skill = p.Skills[""]
		}
		players[i] = balancer.Player{Name: p.Name, Skill: skill, Newcomer: p.Newcomer, Team: m.teams[p], LastTeam: p.lastTeam, Party: parties[i]}
	}
	return players
}

// makeTeams splits the members. If they have teams already, as few as possible change sides.
func (m *pickup) makeTeams() error {
	players, settings := m.balancerPlayers(), m.pickups.Settings
	lineup, err := balancer.Draw(players, settings)
	if err == nil && repeatsLastTeams(players, lineup.Teams) {
		settings.Tolerance = max(settings.Tolerance, rematchTolerance)
		lineup, err = balancer.Draw(players, settings)
	}
	if err != nil {
		return err
	}
	m.teams = make(map[*player]balancer.Team, len(players))
	for i, p := range m.members {
		m.teams[p] = lineup.Teams[i]
	}
	return nil
}

// repeatsLastTeams reports whether everyone has the team mates of their last match.
func repeatsLastTeams(players []balancer.Player, teams []balancer.Team) bool {
	same, swapped := true, true
	for i, p := range players {
		same, swapped = same && teams[i] == p.LastTeam, swapped && teams[i] == p.LastTeam.Other()
	}
	return same || swapped
}

// addToTeams puts p, who must be the last of the members, on a team.
func (m *pickup) addToTeams(p *player) {
	players := m.balancerPlayers()
	last := len(players) - 1
	m.teams[p] = balancer.Place(players[:last], players[last], m.pickups.Settings)
	m.membersChanged = true
}

// rebalance makes the teams again if players have come or gone. It is called only before the match gets its server.
func (m *pickup) rebalance() {
	if m.membersChanged {
		_ = m.makeTeams() // after a failure the teams stand as they are
	}
}

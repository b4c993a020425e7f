package referee

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// situation is the read-only input of one decision.
type situation struct {
	Roster
	now       time.Time
	humans    []Player          // those on a team
	changedAt time.Time         // when they, their teams or the phase last changed
	settings  balancer.Settings // the admin's, with what the server has learnt of players and bots

	lastTeams   map[string]balancer.Team
	reservation reservation
	war         clanWar
	friends     friends
	volunteers  volunteers
}

func (r *Referee) situation(now time.Time) situation {
	settings := r.settings
	settings.TypicalSkill, settings.BotSkills = rating.Typical, r.roster.BotWorth.Worth
	settings.MinPlayersPerTeam = min(settings.MinPlayersPerTeam, MaxHeadCount/2)
	settings.Bots = settings.Bots && !r.session.war.sides.on()
	return situation{
		Roster: r.roster, now: now, humans: r.roster.Humans(), changedAt: r.changedAt, settings: settings,
		lastTeams: r.lastTeams, reservation: r.reservation, war: r.session.war, friends: r.session.friends, volunteers: r.session.volunteers,
	}
}

// balancerPlayers converts humans for the balancer, in the same order and each on their present team.
func (s situation) balancerPlayers(humans []Player) []balancer.Player {
	parties := s.friends.parties(humans)
	players := make([]balancer.Player, len(humans))
	for i, p := range humans {
		players[i] = s.settings.Player(p.Name, p.Standing.Games, p.Standing.Skill, p.Standing.Estimate.Value)
		players[i].Team, players[i].LastTeam, players[i].Party = p.Team, s.lastTeams[p.identity()], parties[i]
	}
	return players
}

// fixedTeam returns the team that the lobby or a clan war has assigned to a player, or NoTeam.
func (s situation) fixedTeam(p Player) balancer.Team {
	if team := s.reservation.team(s.now, p); team != balancer.NoTeam {
		return team
	}
	return s.war.sides.teamOf(p)
}

package match

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// teamKillPenalty is what Team_GameBase.Killed takes on top of the point that is logged.
const teamKillPenalty = 3

// teamArena is 3SPN's TAM and Freon. Its balancer moves players between rounds and logs nothing
// (AutoBalanceSwitchPlayer), so each round's teams are worked out from who killed whom and who won.
// The points for thaws and resurrections stay unknown.
type teamArena struct {
	since  float64 // the end of the round before
	links  map[*connection][]teamLink
	order  []*connection // the keys of links, in the order in which they were added
	dead   map[*connection]bool
	scorer *connection
}

// teamLink says that a player is on the team of another, or is not.
type teamLink struct {
	other *connection
	same  bool
}

func (a *teamArena) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.Kill:
		a.kill(m.player(e.Killer), m.player(e.Victim), e.TeamMate)
	case *event.Score:
		switch c := m.player(e.Player); {
		case c == nil:
		case e.Reason == "team_frag":
			m.play.award(m.now, c, -teamKillPenalty)
		case e.Reason == "ObjectiveScore": // a round was won, so this is no warm-up, which ties every round (CheckMaxLives)
			a.scorer, m.warmUp = c, m.warmUp && !m.hasMutator("ws3spn")
		}
	case *event.TeamScore:
		if winner := balancer.TeamAt(e.Team); e.Reason == "tdm_frag" && winner != balancer.NoTeam {
			m.play.addEvent(m.now, ranks.RoundWon, winner, a.scorer, "")
			a.assignTeams(m, winner)
		}
	case *event.GameEvent:
		switch {
		case len(a.order) == 0:
		case e.Name == "NewRound": // the round before was tied
			a.assignTeams(m, balancer.NoTeam)
		case e.Name == "TeamChange":
			a.assignTeamsSoFar(m)
		}
	case *event.Connect: // a spectator comes back to either team
		if c := m.latest(e.Player); a.links[c] != nil {
			a.assignTeamsSoFar(m)
		}
	case *event.EndGame:
		a.assignTeams(m, balancer.NoTeam)
	}
	return false
}

func (a *teamArena) kill(killer, victim *connection, same bool) {
	if a.links == nil {
		a.links, a.dead = map[*connection][]teamLink{}, map[*connection]bool{}
	}
	a.dead[victim] = true
	if killer == nil || victim == nil || killer == victim {
		return
	}
	for _, pair := range [][2]*connection{{killer, victim}, {victim, killer}} {
		if a.links[pair[0]] == nil {
			a.order = append(a.order, pair[0])
		}
		a.links[pair[0]] = append(a.links[pair[0]], teamLink{pair[1], same})
	}
}

// assignTeams moves the players whom a round has shown to be on the other team. The winner is NoTeam if there is none yet.
func (a *teamArena) assignTeams(m *Match, winner balancer.Team) {
	defer func() { *a = teamArena{since: m.now} }()
	if m.bridged {
		return
	}
	teams := map[*connection]balancer.Team{}
	if a.scorer != nil && winner != balancer.NoTeam {
		a.assignGroup(teams, a.scorer, winner)
	}
	for _, c := range a.order {
		if teams[c] == balancer.NoTeam {
			a.assignGroupWithFewestMoves(teams, c, winner)
		}
	}
	moved := false
	for c, team := range teams {
		moved = moved || c.team == team.Other()
		c.setTeam(a.since, team)
	}
	if winner != balancer.NoTeam && !m.hidesBots() {
		a.moveSurvivors(m, teams, winner, moved)
	}
}

// assignTeamsSoFar is for the middle of a round, just before a player moves: the earlier kills show only their old team.
func (a *teamArena) assignTeamsSoFar(m *Match) {
	since := a.since
	a.assignTeams(m, balancer.NoTeam)
	a.since = since
}

// assignGroup gives a team to c and to everyone who is linked to c by kills, and returns all of them.
func (a *teamArena) assignGroup(teams map[*connection]balancer.Team, c *connection, team balancer.Team) []*connection {
	teams[c] = team
	group := []*connection{c}
	for i := 0; i < len(group); i++ {
		for _, link := range a.links[group[i]] {
			if teams[link.other] != balancer.NoTeam {
				continue
			}
			if teams[link.other] = teams[group[i]]; !link.same {
				teams[link.other] = teams[group[i]].Other()
			}
			group = append(group, link.other)
		}
	}
	return group
}

// assignGroupWithFewestMoves is for a group whose kills show who is with whom, but not which side is red.
// It picks the side that moves the fewest players. A survivor counts for more than a move, because only winners survive.
// On a tie nobody moves.
func (a *teamArena) assignGroupWithFewestMoves(teams map[*connection]balancer.Team, c *connection, winner balancer.Team) {
	group := a.assignGroup(teams, c, balancer.Red)
	agree := 0
	vote := func(found, likely balancer.Team, weight int) {
		if found == likely {
			agree += weight
		} else if found == likely.Other() {
			agree -= weight
		}
	}
	for _, c := range group {
		if vote(teams[c], c.team, 2); c.playing && !a.dead[c] {
			vote(teams[c], winner, 3)
		}
	}
	for _, c := range group {
		switch {
		case agree < 0:
			teams[c] = teams[c].Other()
		case agree == 0:
			teams[c] = c.team
		}
	}
}

// moveSurvivors moves to the winners those who have neither killed nor died, because a round ends when a whole team is dead.
// It does so only where 3SPN's balancer could have moved them: it swaps two players, or evens the sizes.
func (a *teamArena) moveSurvivors(m *Match, teams map[*connection]balancer.Team, winner balancer.Team, moved bool) {
	for _, c := range m.all {
		if _, seen := teams[c]; seen || a.dead[c] || !c.playing || c.joinedAt > a.since || c.team != winner.Other() {
			continue
		}
		if gap := m.outnumbers(c.team); gap > 1 || gap > 0 && moved {
			c.setTeam(a.since, winner)
		}
	}
}

// roundPoints is what ArenaMaster.EndRound adds to a score. Its scoreboard shows rounds and points apart.
const roundPoints = 10_000

// arenaMaster is 3SPN's free-for-all in rounds.
type arenaMaster struct{}

func (arenaMaster) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.Score:
		if c := m.player(e.Player); c != nil && e.Reason == "ObjectiveScore" {
			m.play.award(m.now, c, roundPoints)
			m.play.addEvent(m.now, ranks.RoundWon, balancer.NoTeam, c, "")
		}
	case *event.EndGame: // the match goes to the winner of its last round
		if last := m.play.lastEvent(); e.Reason == "lastman" && m.play.soleWinner == nil {
			if m.play.botWon = last == nil || last.Kind != ranks.RoundWon || m.now-last.Seconds > 1; !m.play.botWon {
				m.play.soleWinner = last.player
			}
		}
	}
	return false
}

// separateRounds takes the points for rounds out of the scores, where they would swamp every average. The order of the players stays.
func (arenaMaster) separateRounds(r *ranks.Result) {
	rounds := func(score float64) float64 { return max(0, math.Round(score/roundPoints)) }
	r.Logged = append(r.Logged, ranks.RoundsWon)
	if r.PlayedOut && !slices.ContainsFunc(r.Players, func(e ranks.Entry) bool { return e.Winner }) {
		r.Players[0].Winner = true
	}
	for i := range r.Players {
		e := &r.Players[i]
		if won := rounds(e.Score); won > 0 {
			e.Score = hundredths(e.Score - won*roundPoints)
			e.Stats = withCount(e.Stats, ranks.RoundsWon, int(won))
		}
		for j := range e.Spells {
			e.Spells[j].Score = hundredths(e.Spells[j].Score - rounds(e.Spells[j].Score)*roundPoints)
		}
	}
	for i, point := range r.Timeline {
		r.Timeline[i].Scores = [2]float64{rounds(point.Scores[0]), rounds(point.Scores[1])}
	}
}

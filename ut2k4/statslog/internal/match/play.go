package match

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// play holds the scores and statistics since the start of the match. Before the start it is nil, and events are ignored.
type play struct {
	from            float64
	practice        bool // Assault's practice round, in which nothing is logged
	teamsScoreKills bool // a kill is a point for the team, as in team deathmatch
	knownTeamGame   bool // the game class is known to have two teams, so no player's history is needed
	exact           bool // the bridge has written the final scoreboard
	manyTeams       bool // a mod has more teams than red and blue

	teamScores    [3]float64 // by balancer.Team; without the points lost in spell.worldDeaths
	teamHistories [3]scoreHistory
	lostToWorld   [3]float64 // the sum of spell.worldDeaths by the team assumed at the time, for the histories
	rounds        [3]int

	soleWinner *connection // the winner of a free-for-all, who need not have the top score
	botWon     bool        // an unlogged bot has won the free-for-all
	clearedAt  float64     // when UTComp last killed everyone
	statistics

	cause       cause
	lastVictim  cause
	lastGainer  balancer.Team // the team that gained from the latest T line
	redMayBeLow bool          // red was charged a point that blue may have lost
}

// cause is the kill or score that a T line in the same instant belongs to.
type cause struct {
	at     float64
	kind   causeKind
	player *connection
}

type causeKind int8

const (
	noCause    causeKind = iota
	scored               // player won a point for their team
	suicide              // player killed themselves
	worldDeath           // the world killed player
	teamKill             // player killed a team mate
)

func (p *play) forgetCause() {
	if p != nil {
		p.cause = cause{}
	}
}

// takeCause returns the cause of a T line at this time, and clears it.
func (p *play) takeCause(at float64) cause {
	why := p.cause
	if p.cause = (cause{}); why.at != at {
		return cause{}
	}
	return why
}

func (p *play) score(at float64, e *event.Score, c *connection) {
	if p == nil || c == nil {
		return
	}
	p.practice = false
	points, active := e.Points, true
	switch e.Reason {
	case "frag":
		c.kills++
		if p.teamsScoreKills {
			p.cause = cause{at, scored, c}
		}
	case "critical_frag": // TeamGame.ScoreKill logs 1
		points = 2
	case "ball_thrown_final": // xBombingRun.ScoreBomb logs 5
		points = 2
	case "flag_cap_assist", "ball_score_assist": // logged before they are rounded down
		points, active = math.Trunc(points), false
	case "flag_cap_1st_touch", "dom_score": // like assists, these can reach a connection that has dropped
		active = false
	case "team_frag": // a mod has logged the killer's loss, so teamFrag must not take it again
		p.cause = cause{}
	case "red_powernode_constructed":
		c.learnTeam(balancer.Red)
	case "blue_powernode_constructed":
		c.learnTeam(balancer.Blue)
	}
	p.countScore(at, e.Reason, c)
	if active && points > 0 {
		c.noteActive()
	}
	p.award(at, c, points)
}

func (p *play) award(at float64, c *connection, points float64) {
	c.score += points
	if len(c.spells) > 0 {
		c.spell().score += points
	}
	if !p.knownTeamGame {
		c.history.add(at-p.from, c.score)
	}
}

// clearingDamage is the damage type with which UTComp_Warmup.KillAllPlayers has everyone kill themselves.
const clearingDamage = "DamageType"

func (p *play) kill(at float64, e *event.Kill, killer, victim *connection) {
	if p == nil {
		return
	}
	p.cause = cause{}
	if victim == nil {
		return
	}
	victim.deaths++
	p.lastVictim = cause{at: at, player: victim}
	var enemy *connection
	switch {
	case e.Killer == event.Nobody:
		victim.suicides++
		p.cause = cause{at, worldDeath, victim}
	case killer == victim:
		victim.suicides++
		p.cause = cause{at, suicide, victim}
		if e.DamageType == clearingDamage {
			p.clearedAt = at
		}
	case killer == nil:
	case e.TeamMate:
		killer.suicides++
		killer.learnTeam(victim.provenTeam())
		victim.learnTeam(killer.provenTeam())
		p.cause = cause{at, teamKill, killer}
	default:
		killer.learnTeam(victim.provenTeam().Other())
		victim.learnTeam(killer.provenTeam().Other())
		enemy = killer
	}
	p.countDeath(enemy, victim, e.DamageType)
}

func (p *play) teamScore(at float64, e *event.TeamScore) {
	if p == nil {
		return
	}
	p.practice = false
	team, why := balancer.TeamAt(e.Team), p.takeCause(at)
	if team == balancer.NoTeam {
		p.manyTeams = !p.knownTeamGame
		return
	}
	switch e.Reason {
	case "team_frag":
		p.addTeamScore(at, p.teamFrag(at, team, why), 0)
		return
	case "tdm_frag":
		if why.kind == scored {
			why.player.learnTeam(team)
		}
	case "flag_cap":
		p.goal(at, ranks.FlagCaptured, team)
	case "ball_carried", "ball_tossed":
		p.goal(at, ranks.GoalScored, team)
		p.round++
	case "dom_teamscore":
		p.goal(at, ranks.GoalScored, team)
	case "enemy_core_destroyed":
		p.winRound(at, team, nil)
	case "reset": // EvenMatch takes back a lopsided first round
		p.rounds[team] = 0
		p.events = slices.DeleteFunc(p.events, func(e matchEvent) bool { return e.Kind == ranks.RoundWon && e.Team == team })
	}
	p.addTeamScore(at, team, e.Points)
	p.lastGainer = team
}

func (p *play) addTeamScore(at float64, team balancer.Team, points float64) {
	p.teamScores[team] += points
	p.teamHistories[team].add(at-p.from, p.teamScores[team]-p.lostToWorld[team])
}

func (p *play) setTeamScores(at float64, scores [2]float64) {
	for i, score := range scores {
		team := balancer.TeamAt(i)
		p.addTeamScore(at, team, score+p.lostToWorld[team]-p.teamScores[team])
	}
}

// lead returns by how many points a team is ahead.
func (p *play) lead(team balancer.Team) float64 {
	return p.teamScores[team] - p.lostToWorld[team] - (p.teamScores[team.Other()] - p.lostToWorld[team.Other()])
}

// winRound ends a round and counts it for a team, in a game type whose team score is not its number of rounds.
func (p *play) winRound(at float64, team balancer.Team, by *connection) {
	p.rounds[team]++
	p.endRound(at, team, by)
}

func (p *play) endRound(at float64, winner balancer.Team, by *connection) {
	p.addEvent(at, ranks.RoundWon, winner, by, "")
	p.round++
}

// teamFrag applies a line that TeamGame.ScoreKill logs as "1 team_frag", and returns the team that has really lost a point.
func (p *play) teamFrag(at float64, logged balancer.Team, why cause) balancer.Team {
	p.teamsScoreKills = true
	c := why.player
	switch {
	case why.kind == worldDeath && c.team != balancer.NoTeam: // the line has the killer's team, which is 0 when there is no killer
		c.spell().worldDeaths++
		p.lostToWorld[c.team]++
		p.lastGainer = c.team.Other()
		return c.team
	case why.kind == suicide:
		c.learnTeam(logged)
	case why.kind == teamKill && c.provenTeam() != logged.Other(): // the killer's own loss is not logged
		c.learnTeam(logged)
		p.award(at, c, -1)
	case logged == balancer.Red:
		p.redMayBeLow = true
	}
	p.teamScores[logged]--
	p.lastGainer = logged.Other()
	return logged
}

package match

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// play keeps the scoreboard from the start of play. Before the start it is nil, and its methods do nothing.
type play struct {
	from            float64
	practice        bool // Assault's practice round, in which nothing is logged
	teamsScoreKills bool // the rules of team deathmatch
	onlyTeams       bool // surely a game of red and blue, whose timeline needs no player's trace
	exact           bool // the bridge has written the final scoreboard
	manyTeams       bool // a mod with more than red and blue

	teamScores  [3]float64 // by balancer.Team; without the points lost in spell.worldDeaths
	teamTraces  [3]trace
	lostToWorld [3]float64 // spell.worldDeaths as first booked, for the traces
	rounds      [3]int

	soleWinner *connection // who has won a free-for-all, where the scores need not tell
	botWon     bool        // it was a bot that is not logged
	clearedAt  float64     // when UTComp last killed everyone
	statistics

	cause      cause
	lastVictim cause
	lastGainer balancer.Team // whom the latest T line favoured
	unknownRed bool          // red was charged a point that blue may have lost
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

// takeCause returns what a T line belongs to.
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
	case "team_frag": // a mod has logged the point that teamScore would take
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
	if !p.onlyTeams {
		c.trace.add(at-p.from, c.score)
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
		p.manyTeams = !p.onlyTeams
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
	p.teamTraces[team].add(at-p.from, p.teamScores[team]-p.lostToWorld[team])
}

func (p *play) setTeamScores(at float64, scores [2]float64) {
	for i, score := range scores {
		team := balancer.TeamAt(i)
		p.addTeamScore(at, team, score+p.lostToWorld[team]-p.teamScores[team])
	}
}

// lead is by how many points a team is ahead.
func (p *play) lead(team balancer.Team) float64 {
	return p.teamScores[team] - p.lostToWorld[team] - (p.teamScores[team.Other()] - p.lostToWorld[team.Other()])
}

// winRound is for a game type whose points are not its rounds.
func (p *play) winRound(at float64, team balancer.Team, by *connection) {
	p.rounds[team]++
	p.endRound(at, team, by)
}

func (p *play) endRound(at float64, winner balancer.Team, by *connection) {
	p.addEvent(at, ranks.RoundWon, winner, by, "")
	p.round++
}

// teamFrag books what TeamGame.ScoreKill logs as "1 team_frag", and returns the team that really lost the point.
func (p *play) teamFrag(at float64, logged balancer.Team, why cause) balancer.Team {
	p.teamsScoreKills = true
	c := why.player
	switch {
	case why.kind == worldDeath && c.team != balancer.NoTeam: // the line names the team of a killer who is None: always 0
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
		p.unknownRed = true
	}
	p.teamScores[logged]--
	p.lastGainer = logged.Other()
	return logged
}

// winner names the team that won a match that was played out, or NoTeam for a draw.
func (p *play) winner(end *event.EndGame, at, red, blue float64) balancer.Team {
	switch {
	case end.Reason == "draw":
		return balancer.NoTeam
	case end.Reason == "lastman" && p.lastVictim.at == at && p.lastVictim.player != nil:
		return p.lastVictim.player.team.Other()
	case end.Reason == "teamscorelimit" && p.teamsScoreKills && !p.exact && p.lastGainer != balancer.NoTeam:
		return p.lastGainer // unlogged bots can leave the totals off by a few
	case red > blue:
		return balancer.Red
	case blue > red:
		return balancer.Blue
	case p.unknownRed && !p.exact: // team deathmatch never ends level, and the totals can only have erred against red
		return balancer.Red
	}
	return balancer.NoTeam
}

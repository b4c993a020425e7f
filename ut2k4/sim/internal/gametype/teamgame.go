package gametype

import (
	"math"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// teamGame is the class TeamGame, the base of all game types with teams.
type teamGame struct{ deathMatch }

func (r teamGame) ScoreKill(k world.Kill) {
	if k.TeamKill() {
		r.award(k.Killer, -1, "team_frag")
	} else {
		r.deathMatch.ScoreKill(k)
	}
}

func (r teamGame) CheckScore(scorer *world.Player) {
	switch {
	case scorer == nil:
	case r.reachedGoal(scorer.Team):
		r.g.EndGame("teamscorelimit")
	case r.g.Overtime:
		r.g.EndGame("timelimit")
	}
}

// CanEnd refuses a tie, unless everyone has left.
func (r teamGame) CanEnd(string) bool {
	return r.g.LeadingTeam() != model.NoTeam || len(r.g.Players) == 0
}

func (r teamGame) reachedGoal(team model.Team) bool {
	return r.g.TeamScore[team] >= float64(r.g.GoalScore())
}

// nextAttempt decides whether anyone has a go at an objective in this second, and returns that player or nil.
// The team with more hidden skill gets more of the attempts.
func (r teamGame) nextAttempt() *world.Player {
	g := r.g
	if !g.Running() || !g.Rand.OnceIn(8) {
		return nil
	}
	var strength [3]float64
	for _, p := range g.Players {
		if !p.Stale && !p.Waiting {
			strength[p.Team] += p.Skill()
		}
	}
	if red, blue := math.Pow(strength[model.Red], 1.5), math.Pow(strength[model.Blue], 1.5); g.Rand.Float64()*(red+blue) < red {
		return r.pickBySkill(model.Red)
	}
	return r.pickBySkill(model.Blue)
}

// pickBySkill returns a living player of the team, more often a good one, or nil.
func (r teamGame) pickBySkill(team model.Team) *world.Player {
	g := r.g
	a, b := g.RandomLiving(g.Rand, team), g.RandomLiving(g.Rand, team)
	if a == nil || b != nil && g.Rand.Float64()*(a.Skill()+b.Skill()) > a.Skill() {
		return b
	}
	return a
}

// awardCriticalFrag is TeamGame's bonus for killing a carrier or an attacker. The script gives two points and logs one.
func (r teamGame) awardCriticalFrag(killer *world.Player) {
	r.awardMislogged(killer, 2, 1, "critical_frag")
}

// awardShared is GameObjective.ShareScore. It splits points at random between p and perhaps a teammate,
// and adds one to a counter of each.
func (r teamGame) awardShared(p *world.Player, points float64, reason, counter string) {
	if mate := r.pickBySkill(p.Team); mate != nil && mate != p {
		part := points * r.g.Rand.Float64() / 2
		r.award(mate, part, reason)
		r.g.Sheet.Count(mate, counter)
		points -= part
	}
	r.award(p, points, reason)
	r.g.Sheet.Count(p, counter)
}

func (r teamGame) awardTeam(team model.Team, points float64, reason string) {
	r.g.TeamScore[team] += points
	r.g.Log.TeamScore(team, points, reason)
}

// scoreGoal gives p's team points, and emits a Scored event with the description.
func (r teamGame) scoreGoal(p *world.Player, points float64, reason, description string) {
	r.awardTeam(p.Team, points, reason)
	if g := r.g; g.Phase == model.Playing {
		g.Host.Emit(model.Event{Kind: model.Scored, Name: p.Name, Team: p.Team, Bot: p.IsBot(), Text: description, TeamScores: g.TeamScores()})
	}
}

func (r teamGame) winRound(team model.Team) {
	r.g.Sheet.CountRound(team)
	r.g.Combat.ResetSprees()
}

// teamDeathmatch is xTeamGame.
type teamDeathmatch struct{ teamGame }

// ScoreKill is TeamGame.ScoreKill with bScoreTeamKills, whose log lines often differ from what it does.
// It logs each point that a team loses as a point gained, and does not log the point that a team killer loses.
func (r teamDeathmatch) ScoreKill(k world.Kill) {
	g := r.g
	if k.TeamKill() {
		k.Killer.Score--
	} else {
		r.deathMatch.ScoreKill(k)
	}
	switch {
	case k.Killer == nil: // the script logs the team of a killer who is None, which gives 0, red's index
		g.TeamScore[k.Victim.Team]--
		g.Log.TeamScore(model.Red, 1, "team_frag")
	case k.ByEnemy():
		r.awardTeam(k.Killer.Team, 1, "tdm_frag")
	default:
		g.TeamScore[k.Killer.Team]--
		g.Log.TeamScore(k.Killer.Team, 1, "team_frag")
	}
	r.CheckScore(k.Killer)
}

package gametype

import "github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"

// doubleDomination is xDoubleDom.
type doubleDomination struct{ teamGame }

func (r doubleDomination) ScoreKill(k world.Kill) {
	if k.ByEnemy() && r.g.Rand.OnceIn(4) { // the victim was near a control point
		r.awardCriticalFrag(k.Killer)
	}
	r.teamGame.ScoreKill(k)
}

// PlayObjectives scores as xDoubleDom.MatchInProgress.Timer does, with five points for the holder of each control point.
func (r doubleDomination) PlayObjectives() {
	p := r.nextAttempt()
	if p == nil || !r.g.Rand.OnceIn(24) {
		return
	}
	r.scoreGoal(p, 1, "dom_teamscore", "holds both points")
	r.award(p, 5, "dom_score")
	r.g.Sheet.Count(p, "goals")
	if second := r.pickBySkill(p.Team); second != nil {
		r.award(second, 5, "dom_score")
		if second != p {
			r.g.Sheet.Count(second, "goals")
		}
	}
	if r.reachedGoal(p.Team) {
		r.g.EndGame("teamscorelimit")
	}
}

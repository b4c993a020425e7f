package gametype

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// bombingRun is xBombingRun.
type bombingRun struct{ carryGame }

func (r *bombingRun) PlayObjectives() {
	p := r.nextAttempt()
	if p == nil {
		return
	}
	switch ours, theirs := &r.runs[p.Team], &r.runs[p.Team.Other()]; {
	case theirs.carrier != nil:
		r.g.Combat.Shoot(p, theirs.carrier)
	case ours.carrier != nil && r.g.Rand.OnceIn(7):
		r.scoreBomb(ours.carrier)
	default: // a loose ball, or a pass
		r.pickUp(p)
	}
}

// scoreBomb is xBombingRun.ScoreBomb.
func (r *bombingRun) scoreBomb(p *world.Player) {
	carriers := slices.DeleteFunc(r.runs[p.Team].carriers, func(q *world.Player) bool { return q.Team != p.Team })
	r.runs = [3]run{}
	r.g.Sheet.CountGoal(p, "goals", carriers)
	r.g.Combat.ResetSprees()
	if r.g.Rand.OnceIn(2) {
		r.scoreGoal(p, 3, "ball_tossed", "throws a goal")
		r.awardMislogged(p, 2, 5, "ball_thrown_final")
		r.awardAssists(carriers, 10, 2, "ball_score_assist")
	} else {
		r.scoreGoal(p, 7, "ball_carried", "runs the ball in")
		r.award(p, 5, "ball_cap_final")
		r.awardAssists(carriers, 20, 5, "ball_score_assist")
	}
	r.CheckScore(p)
}

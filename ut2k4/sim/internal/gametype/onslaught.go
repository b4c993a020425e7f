package gametype

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// onslaughtPause is the number of seconds between two rounds.
const onslaughtPause = 11

// onslaught is ONSOnslaughtGame.
type onslaught struct{ teamGame }

// CanEnd lets only the goal score end a match. The time limit starts overtime, in which a core soon falls.
func (onslaught) CanEnd(reason string) bool { return reason == "teamscorelimit" }

// PlayObjectives gives the points of ONSPowerCore and ONSPlayerReplicationInfo.
func (r onslaught) PlayObjectives() {
	p := r.nextAttempt()
	if p == nil {
		return
	}
	g, enemy := r.g, p.Team.Other().String()
	switch {
	case g.Phase == model.Playing && (g.Rand.OnceIn(60) || g.Overtime && g.Rand.OnceIn(8)):
		r.awardShared(p, 10, enemy+"_powercore_destroyed", "cores")
		r.destroyCore(p)
	case g.Rand.OnceIn(3):
		r.award(p, 2.5, p.Team.String()+"_powernode_constructed")
		g.Sheet.Count(p, "nodes_built")
	case g.Rand.OnceIn(2):
		r.award(p, 1+g.Rand.Float64()/4, "heal_powernode")
	default:
		r.awardShared(p, 5, enemy+"_powernode_destroyed", "nodes_destroyed")
	}
}

// destroyCore is ONSOnslaughtGame.MainCoreDestroyed.
func (r onslaught) destroyCore(p *world.Player) {
	points := 2.0
	if r.g.Overtime {
		points = 1
	}
	r.scoreGoal(p, points, "enemy_core_destroyed", "destroys the core")
	r.winRound(p.Team)
	r.CheckScore(p)
	r.g.Pause = onslaughtPause
}

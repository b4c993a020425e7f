package gametype

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// deathMatch is the class DeathMatch, which is both the free-for-all game type and the base of all the others.
type deathMatch struct{ g *game.Game }

func (deathMatch) StartMatch()                    {}
func (deathMatch) PlayObjectives()                {}
func (deathMatch) NextRound()                     {}
func (deathMatch) ScoreDamage(*world.Player, int) {}
func (deathMatch) AdmitsPlayer(bool) bool         { return true }
func (deathMatch) AllowsRespawn() bool            { return true }
func (deathMatch) PlayerLeft()                    {}
func (deathMatch) Carries(*world.Player) bool     { return false }
func (deathMatch) Drop(*world.Player)             {}

func (r deathMatch) CheckClock() {
	if r.g.Remaining <= 0 {
		r.g.EndGame("TimeLimit")
	}
}

func (r deathMatch) ScoreKill(k world.Kill) {
	if k.SelfInflicted() {
		r.award(k.Victim, -1, "self_frag")
	} else {
		r.award(k.Killer, 1, "frag")
	}
	r.g.RuleSet.CheckScore(k.Killer)
}

func (r deathMatch) CheckScore(scorer *world.Player) {
	if g := r.g; scorer != nil && (scorer.Score >= float64(g.GoalScore()) || g.Overtime && g.Leader() == scorer) {
		g.EndGame("fraglimit")
	}
}

// CanEnd refuses a tie, unless everyone has left.
func (r deathMatch) CanEnd(string) bool { return r.g.Leader() != nil || len(r.g.Players) == 0 }

// award gives p points, and logs them.
func (r deathMatch) award(p *world.Player, points float64, reason string) {
	r.awardMislogged(p, points, points, reason)
}

// awardMislogged is award for the places where the script logs another number than it gives.
func (r deathMatch) awardMislogged(p *world.Player, points, logged float64, reason string) {
	p.Score += points
	r.g.Sheet.CountRounding(p, points)
	r.g.Log.Score(p, logged, reason)
}

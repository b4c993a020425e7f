package gametype

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// ctf is CTFGame, and its instagib and vehicle variants.
type ctf struct {
	carryGame
	points flagPoints
}

// flagPoints gives players their points for flag play, which UTComp changes.
type flagPoints interface {
	// awardKill is called when a player has killed an enemy, before the game's own points are given.
	awardKill(k world.Kill)
	// awardReturn is called with how far the flag lay from its base, from 0 to 9.
	awardReturn(p *world.Player, distance int)
	awardCapture(finished run)
}

func newCTF(base teamGame) *ctf {
	r := &ctf{carryGame: carryGame{teamGame: base}}
	r.points = stockFlagPoints{&r.carryGame}
	if base.g.UTComp {
		r.points = &utcompFlagPoints{rules: &r.carryGame}
	}
	return r
}

func (r *ctf) ScoreKill(k world.Kill) {
	if k.ByEnemy() {
		r.points.awardKill(k)
		r.awardCarrierKill(k)
		if r.runs[k.Killer.Team].carrier != nil && r.g.Rand.OnceIn(5) {
			r.award(k.Killer, 1, "team_protect_frag")
		}
	}
	r.teamGame.ScoreKill(k)
}

func (r *ctf) PlayObjectives() {
	p := r.nextAttempt()
	if p == nil {
		return
	}
	ours, theirs := &r.runs[p.Team], &r.runs[p.Team.Other()]
	switch rng := r.g.Rand; {
	case theirs.carrier == nil && len(theirs.carriers) > 0 && rng.OnceIn(2):
		r.returnFlag(p)
	case ours.carrier == nil:
		r.pickUp(p)
	case rng.OnceIn(14):
		r.capture(ours.carrier)
	case rng.OnceIn(3):
		if enemy := r.pickBySkill(p.Team.Other()); enemy != nil {
			r.g.Combat.Shoot(enemy, ours.carrier)
		}
	}
}

// returnFlag is the first half of CTFGame.ScoreFlag.
func (r *ctf) returnFlag(p *world.Player) {
	r.runs[p.Team.Other()] = run{}
	r.g.Log.TeamEvent("flag_returned", p, p.Team)
	r.g.Sheet.Count(p, "returns")
	r.points.awardReturn(p, r.g.Rand.IntN(10))
}

// capture is the second half of CTFGame.ScoreFlag.
func (r *ctf) capture(p *world.Player) {
	finished := r.runs[p.Team]
	r.runs[p.Team] = run{}
	r.g.Sheet.CountGoal(p, "captures", finished.carriers)
	r.points.awardCapture(finished)
	r.scoreGoal(p, 1, "flag_cap", "captures the flag")
	r.g.Log.TeamEvent("flag_captured", p, p.Team.Other())
	r.CheckScore(p)
}

// stockFlagPoints are the points of CTFGame.ScoreFlag.
type stockFlagPoints struct{ rules *carryGame }

func (stockFlagPoints) awardKill(world.Kill) {}

func (s stockFlagPoints) awardReturn(p *world.Player, distance int) {
	switch {
	case distance < 3: // too near its base to earn points
	case distance < 7:
		s.rules.award(p, 3, "flag_ret_friendly")
	default:
		s.rules.award(p, 5, "flag_ret_enemy")
		if distance == 9 {
			s.rules.award(p, 7, "flag_denial")
		}
	}
}

func (s stockFlagPoints) awardCapture(finished run) {
	if first := finished.carriers[0]; !first.Gone {
		s.rules.award(first, 5, "flag_cap_1st_touch")
	}
	present := slices.DeleteFunc(finished.carriers, func(p *world.Player) bool { return p.Gone })
	s.rules.awardAssists(present, 20, 5, "flag_cap_assist")
	s.rules.award(finished.carrier, 5, "flag_cap_final")
}

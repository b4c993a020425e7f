package gametype

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// carryGame is what Capture the Flag and Bombing Run share: a flag or a ball that players pick up and drop.
type carryGame struct {
	teamGame
	runs [3]run // by the team that carries
}

// run is one attempt to bring a flag or the ball to the goal, in which it may change hands.
type run struct {
	carrier  *world.Player             // nil while it lies on the ground
	carriers []*world.Player           // everyone who has had it, in order
	pickedUp float64                   // the game time at which carrier got it
	seconds  map[*world.Player]float64 // how long each has had it, up to their latest drop
}

// addCarryTime adds the time since the pick-up to the carrier's total (UTComp_CTFFlag.AddFlagCarrier).
func (r *run) addCarryTime(now float64) {
	if r.seconds == nil {
		r.seconds = map[*world.Player]float64{}
	}
	r.seconds[r.carrier] += now - r.pickedUp
}

func (r *carryGame) StartMatch() { r.runs = [3]run{} }

func (r *carryGame) Carries(p *world.Player) bool {
	return r.runs[model.Red].carrier == p || r.runs[model.Blue].carrier == p
}

func (r *carryGame) ScoreKill(k world.Kill) {
	r.awardCarrierKill(k)
	r.teamGame.ScoreKill(k)
}

func (r *carryGame) awardCarrierKill(k world.Kill) {
	if k.ByEnemy() && r.Carries(k.Victim) {
		r.awardCriticalFrag(k.Killer)
	}
}

// logObject logs that p has done something, such as "dropped", with the object that a team carries.
func (r *carryGame) logObject(action string, p *world.Player, carriedBy model.Team) {
	if r.g.Type == model.BombingRun {
		r.g.Log.TeamEvent("bomb_"+action, p, model.NoTeam)
	} else {
		r.g.Log.TeamEvent("flag_"+action, p, carriedBy.Other())
	}
}

func (r *carryGame) pickUp(p *world.Player) {
	ours := &r.runs[p.Team]
	if len(ours.carriers) == 0 {
		r.logObject("taken", p, p.Team)
	} else {
		r.logObject("pickup", p, p.Team)
	}
	ours.carrier, ours.pickedUp = p, r.g.Time()
	if !slices.Contains(ours.carriers, p) {
		ours.carriers = append(ours.carriers, p)
	}
}

func (r *carryGame) Drop(p *world.Player) {
	for team := model.Red; team <= model.Blue; team++ { // not only p.Team, as p may just have switched
		if current := &r.runs[team]; current.carrier == p {
			r.logObject("dropped", p, team)
			current.addCarryTime(r.g.Time())
			current.carrier = nil
		}
	}
}

// awardAssists splits total among the carriers, with at least 1 and at most limit for each.
// The script logs the exact share, but gives only its whole part.
func (r *carryGame) awardAssists(carriers []*world.Player, total, limit float64, reason string) {
	share := min(max(total/float64(len(carriers)), 1), limit)
	for _, p := range carriers {
		r.awardMislogged(p, math.Trunc(share), share, reason)
	}
}

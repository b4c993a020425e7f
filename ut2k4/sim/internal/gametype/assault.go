package gametype

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// assaultPause is the number of seconds between two rounds.
const assaultPause = 9

var assaultObjectives = [...]string{"Extend the boarding platform", "Open the weapons bay", "Plant the explosives", "Open the rear door", "Retrieve the missiles"}

// assault is ASGameInfo with one pair of rounds: after the practice round, red attacks and then blue.
type assault struct {
	teamGame
	round     int    // 0 is the practice round
	completed [3]int // objectives, by team
	redTook   int    // the seconds that red needed for all objectives, or 0 if it failed
}

func (*assault) CheckScore(*world.Player) {}
func (*assault) CanEnd(string) bool       { return true }

func (r *assault) CheckClock() {
	if r.g.Remaining <= 0 {
		r.endRound(nil)
	}
}

// NextRound is ASGameInfo.BeginRound. The second attackers have only as long as the first needed.
func (r *assault) NextRound() {
	r.round++
	r.g.Remaining = cmp.Or(r.redTook, r.g.Remaining)
	if r.round == 1 {
		r.g.EndPractice()
	}
	r.g.Log.GameEvent("AS_BeginRound", nil, strconv.Itoa(r.round))
}

func (r *assault) attackers() model.Team {
	if r.round == 2 {
		return model.Blue
	}
	return model.Red
}

// elapsed returns the part of the time limit that has gone, in seconds.
func (r *assault) elapsed() int { return 60*r.g.TimeLimit - r.g.Remaining }

func (r *assault) PlayObjectives() {
	g, p := r.g, r.nextAttempt()
	if p == nil || p.Team != r.attackers() || g.Practice || !g.Rand.OnceIn(7) {
		return
	}
	if g.Rand.OnceIn(2) {
		r.award(p, 10, "Objective_Completed")
		g.Sheet.Count(p, "objectives")
	} else {
		r.awardShared(p, 10, "Objective_Completed", "objectives")
	}
	objective := r.completed[p.Team]
	g.Log.GameEvent("ObjectiveCompleted_Trophy", p, fmt.Sprintf("%d %d %s", objective, r.elapsed(), assaultObjectives[objective]))
	if r.completed[p.Team]++; r.completed[p.Team] == len(assaultObjectives) {
		r.endRound(p)
	}
}

// endRound is ASGameInfo.EndRound. The finisher completed the last objective, and is nil if time ran out.
func (r *assault) endRound(finisher *world.Player) {
	g, attackers := r.g, r.attackers()
	g.Pause = assaultPause
	switch {
	case g.Practice:
		return
	case finisher == nil:
		g.Log.TeamEvent("AS_defenders_win", nil, attackers.Other())
		r.winRound(attackers.Other())
	default:
		if attackers == model.Red {
			r.redTook = r.elapsed()
		}
		g.Log.GameEvent("EndRound_Trophy", finisher, "")
		g.Log.TeamEvent("AS_attackers_win", finisher, attackers)
		r.winRound(attackers)
	}
	if r.round < 2 {
		return
	}
	switch red, blue := r.completed[model.Red], r.completed[model.Blue]; {
	case finisher != nil || blue > red:
		r.awardTeam(model.Blue, 1, "pair_of_round_winner")
	case red > blue:
		r.awardTeam(model.Red, 1, "pair_of_round_winner")
	}
	g.EndGame("roundlimit")
}

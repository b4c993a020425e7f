package gametype

import (
	"math"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// MutUTComp's default settings.
const (
	capBonus        = 5
	minimalCapBonus = 5
	flagKillBonus   = 3
	coverBonus      = 4
	sealBonus       = 4
)

// utcompFlagPoints are the points of UTComp 1.8, which logs only those for returns.
type utcompFlagPoints struct {
	rules *carryGame
	// dueAtCapture has the points for covers and seals that a player gets if their team captures the flag.
	dueAtCapture world.PerPlayer[float64]
}

// awardKill is UTComp_GameRules.PreventDeath.
func (u *utcompFlagPoints) awardKill(k world.Kill) {
	rng := u.rules.g.DetailRand
	switch carrier := u.rules.runs[k.Killer.Team].carrier; {
	case u.rules.Carries(k.Victim):
		k.Killer.Score += flagKillBonus
	case carrier == nil || carrier == k.Killer:
	case rng.IntN(6) == 0:
		k.Killer.Score += coverBonus
		*u.dueAtCapture.Of(k.Killer) += coverBonus
	case rng.IntN(12) == 0:
		*u.dueAtCapture.Of(k.Killer) += sealBonus
	}
}

// awardReturn is the first half of UTComp_CTFFlag.ScoreFlag.
func (u *utcompFlagPoints) awardReturn(p *world.Player, distance int) {
	switch {
	case distance < 3:
	case distance < 5:
		u.rules.award(p, 0.5, "flag_ret_friendly")
	case distance < 7:
		u.rules.award(p, 2, "flag_ret_mid")
	case distance < 9:
		u.rules.award(p, 5, "flag_ret_enemy")
	default:
		u.rules.award(p, 7, "flag_denial")
	}
	for _, q := range u.rules.g.Players {
		if q.Team != p.Team {
			*u.dueAtCapture.Of(q) = 0
		}
	}
}

// awardCapture is UTComp_CTFFlag.RewardFlagCarriers and GiveCoverSealBonus. Carriers share the points by carrying time.
func (u *utcompFlagPoints) awardCapture(finished run) {
	finished.addCarryTime(u.rules.g.Time())
	total := 0.0
	for _, p := range finished.carriers {
		total += finished.seconds[p]
	}
	for _, p := range finished.carriers {
		bonus, least := 0.0, 1.0
		if total > 0 {
			bonus = finished.seconds[p] / total * (7 + capBonus)
		}
		if p == finished.carrier {
			least = minimalCapBonus
		}
		if !p.Gone {
			p.Score += max(math.Trunc(bonus), least)
		}
	}
	for _, p := range u.rules.g.Players {
		if due := u.dueAtCapture.Of(p); p.Team == finished.carrier.Team {
			p.Score, *due = p.Score+*due, 0
		}
	}
}

package sim

import "math"

// MutUTComp's default settings.
const (
	capBonus        = 5
	minimalCapBonus = 5
	flagKillBonus   = 3
	coverBonus      = 4
	sealBonus       = 4
)

// utcompFlags reports whether UTComp_CTFFlag has replaced the game's flags.
func (l *level) utcompFlags() bool {
	return l.UTComp && (l.Type == CTF || l.Type == InstagibCTF || l.Type == VehicleCTF)
}

// noteCarry is UTComp_CTFFlag.AddFlagCarrier.
func (l *level) noteCarry(r *run) {
	if r.carried == nil {
		r.carried = map[*player]float64{}
	}
	r.carried[r.carrier] += l.time() - r.pickedUp
}

// rewardFlagKill is UTComp_GameRules.PreventDeath, which logs nothing.
func (l *level) rewardFlagKill(killer, victim *player) {
	switch carrier := l.runs[killer.team].carrier; {
	case l.carries(victim):
		killer.score += flagKillBonus
	case carrier == nil || carrier == killer:
	case l.detail.IntN(6) == 0:
		killer.score += coverBonus
		killer.bonusAtCapture += coverBonus
	case l.detail.IntN(12) == 0:
		killer.bonusAtCapture += sealBonus
	}
}

// rewardReturn is the first half of UTComp_CTFFlag.ScoreFlag. The flag lay at a place from 0, its own base, to 9.
func (l *level) rewardReturn(p *player, where int) {
	switch {
	case where < 3:
	case where < 5:
		l.award(p, 0.5, "flag_ret_friendly")
	case where < 7:
		l.award(p, 2, "flag_ret_mid")
	case where < 9:
		l.award(p, 5, "flag_ret_enemy")
	default:
		l.award(p, 7, "flag_denial")
	}
	for _, q := range l.players {
		if q.team != p.team {
			q.bonusAtCapture = 0
		}
	}
}

// rewardCarriers is UTComp_CTFFlag.RewardFlagCarriers and GiveCoverSealBonus, which log nothing.
func (l *level) rewardCarriers(r *run) {
	l.noteCarry(r)
	total := 0.0
	for _, p := range r.touched {
		total += r.carried[p]
	}
	for _, p := range r.touched {
		bonus, least := 0.0, 1.0
		if total > 0 {
			bonus = r.carried[p] / total * (7 + capBonus)
		}
		if p == r.carrier {
			least = minimalCapBonus
		}
		if !p.gone {
			p.score += max(math.Trunc(bonus), least)
		}
	}
	for _, p := range l.players {
		if p.team == r.carrier.team {
			p.score, p.bonusAtCapture = p.score+p.bonusAtCapture, 0
		}
	}
}

package backtest

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
)

type leads struct{ strength, numbers float64 }

// regression turns a baseline model's leads into a chance, by logistic regression on all earlier matches. This keeps
// the comparison fair: a baseline does not score badly just because its scale is wrong.
type regression struct {
	weights leads   // in log odds
	winners []leads // the lead of each match's winner
	fitted  int     // len(winners) at the last fit
}

func (r *regression) chance(l leads) float64 {
	return logistic(r.weights.strength*l.strength + r.weights.numbers*l.numbers)
}

func (r *regression) learn(red leads, winner balancer.Team) {
	switch winner {
	case balancer.Red:
		r.winners = append(r.winners, red)
	case balancer.Blue:
		r.winners = append(r.winners, leads{-red.strength, -red.numbers})
	case balancer.NoTeam:
		return
	}
	// Fitting again whenever the history has grown by a twentieth keeps the total work linear.
	if len(r.winners) > r.fitted+r.fitted/20 {
		r.fit()
	}
}

// fit runs Newton's method from zero, where it cannot overshoot. A wide prior keeps the first few matches from giving certainty.
func (r *regression) fit() {
	const prior = 1.0 / (3 * 3)
	r.weights, r.fitted = leads{}, len(r.winners)
	for range 6 {
		slope := leads{-prior * r.weights.strength, -prior * r.weights.numbers}
		ss, sn, nn := prior, 0.0, prior
		for _, l := range r.winners {
			chance := r.chance(l)
			slope.strength += (1 - chance) * l.strength
			slope.numbers += (1 - chance) * l.numbers
			weight := chance * (1 - chance)
			ss += weight * l.strength * l.strength
			sn += weight * l.strength * l.numbers
			nn += weight * l.numbers * l.numbers
		}
		determinant := ss*nn - sn*sn
		r.weights.strength += (nn*slope.strength - sn*slope.numbers) / determinant
		r.weights.numbers += (ss*slope.numbers - sn*slope.strength) / determinant
	}
}

// logistic is clamped in the same way as the rating's chances.
func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-min(max(logOdds, -5), 5))) }

package backtest

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
)

type leads struct{ strength, numbers float64 }

// odds turns a baseline's leads into a chance, by logistic regression on all earlier matches,
// so that a baseline loses only for what it fails to know and not for being badly scaled.
type odds struct {
	worth   leads   // in log odds
	winners []leads // the lead of each match's winner
	fitted  int     // how many of them worth was fitted to
}

func (o *odds) chance(l leads) float64 {
	return logistic(o.worth.strength*l.strength + o.worth.numbers*l.numbers)
}

func (o *odds) learn(red leads, winner balancer.Team) {
	switch winner {
	case balancer.Red:
		o.winners = append(o.winners, red)
	case balancer.Blue:
		o.winners = append(o.winners, leads{-red.strength, -red.numbers})
	case balancer.NoTeam:
		return
	}
	// Fitting again whenever the history has grown by a twentieth keeps the total work linear.
	if len(o.winners) > o.fitted+o.fitted/20 {
		o.fit()
	}
}

// fit runs Newton's method from zero, where it cannot overshoot. A wide prior keeps the first few matches from giving certainty.
func (o *odds) fit() {
	const prior = 1.0 / (3 * 3)
	o.worth, o.fitted = leads{}, len(o.winners)
	for range 6 {
		slope := leads{-prior * o.worth.strength, -prior * o.worth.numbers}
		ss, sn, nn := prior, 0.0, prior
		for _, l := range o.winners {
			chance := o.chance(l)
			slope.strength += (1 - chance) * l.strength
			slope.numbers += (1 - chance) * l.numbers
			weight := chance * (1 - chance)
			ss += weight * l.strength * l.strength
			sn += weight * l.strength * l.numbers
			nn += weight * l.numbers * l.numbers
		}
		determinant := ss*nn - sn*sn
		o.worth.strength += (nn*slope.strength - sn*slope.numbers) / determinant
		o.worth.numbers += (ss*slope.numbers - sn*slope.strength) / determinant
	}
}

// logistic stops as far short of certainty as the rating does.
func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-min(max(logOdds, -5), 5))) }

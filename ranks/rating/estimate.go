package rating

import (
	"math"
	"time"
)

// Estimate rates p for a match of gameType that starts at now.
// A game type not seen before, such as "", gives the overall rating.
func (m *Model) Estimate(p Player, gameType string, now time.Time) Estimate {
	return m.all.estimate(p.record, m.gameType(gameType).ID, now)
}

func (c *community) estimate(r record, typeID uint32, now time.Time) Estimate {
	f := c.forecast(r, typeID, now)
	return f.estimate(c.winBonusWorth())
}

// These index the features that predict a player's level. Their weights are learnt.
const (
	featureCareer       = iota // their mean performance, shrunk towards typical while there are few games
	featureInexperience        // how much less is known of them than of the others who play
	featureAbsence             // rising to 1 with time away
	featureRecent              // their last dozen games against their career
	featureToday               // the last day against their career
	featureGameType            // this game type against their career
)

var featurePrior = prior{
	mean:   vector{featureCareer: 1, featureInexperience: -0.15, featureAbsence: -0.02, featureRecent: 0.15, featureToday: 0.05, featureGameType: 0.15},
	stdDev: vector{featureCareer: 0.1, featureInexperience: 0.1, featureAbsence: 0.05, featureRecent: 0.25, featureToday: 0.15, featureGameType: 0.3},
}

// drift returns the variance that a day away adds to a level. The more weight recent form has earned, the faster skills
// are changing in this community, and the sooner old games should be forgotten.
func (c *community) drift() float64 {
	recent := featurePrior.mean[featureRecent] + c.Features.Shift[featureRecent]
	return c.spread() * clamp(0.002*recent, 0.0001, 0.001)
}

// forecast is what the model expects of a player.
type forecast struct {
	record   record // aged to the time of the forecast
	features vector
	level    float64
	unknown  float64 // 1 for a newcomer, falling to 0 with evidence
	variance float64 // of level's error
}

func (c *community) forecast(r record, typeID uint32, now time.Time) forecast {
	spread := c.spread()
	days := r.age(now, c.drift())
	inType, _ := r.inType(typeID)
	unknown := 1 / (1 + float64(r.Career.Weight)*spread)
	form := spread / 4 // a player differs from their own career half as much as from other players
	f := forecast{record: r, unknown: unknown, variance: spread * unknown, features: vector{
		featureCareer:       (float64(r.Career.Mean) - 1) * (1 - unknown),
		featureInexperience: unknown - c.Inexperience.mean(1, 1),
		featureAbsence:      days / (days + recentDays),
		featureRecent:       r.Recent.above(r.Career, form),
		featureToday:        r.Today.above(r.Career, form),
		featureGameType:     inType.above(r.Career, form),
	}}
	weights := c.Features.coefficients(&featurePrior)
	// Whatever a few lucky games suggest, being new or away is never taken for a strength.
	weights[featureInexperience] = min(weights[featureInexperience], 0)
	weights[featureAbsence] = min(weights[featureAbsence], 0)
	f.level = 1 + weights.dot(&f.features)
	return f
}

// minLevel is the level below which estimates are compressed, which keeps them positive and in order.
const minLevel = 0.15

func (f *forecast) estimate(winBonusWorth float64) Estimate {
	level := f.level + winBonusWorth*float64(f.record.WinBonus)
	return Estimate{Value: Typical * positive(level), Uncertainty: Typical * math.Sqrt(f.variance)}
}

func positive(level float64) float64 {
	if level < minLevel {
		return minLevel * minLevel / (2*minLevel - level)
	}
	return level
}

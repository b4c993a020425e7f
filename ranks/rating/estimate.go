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
	return f.estimate(c.edgeWorth())
}

// The signs of a player's level. How much each counts is learnt.
const (
	signCareer = iota // their performances, discounted for luck
	signGreen         // how much less is known of them than of the others who play
	signRust          // rising to 1 with time away
	signRecent        // their last dozen games against their career
	signToday         // the last day against their career
	signType          // this game type against their career
)

var signBelief = belief{
	value: vector{signCareer: 1, signGreen: -0.15, signRust: -0.02, signRecent: 0.15, signToday: 0.05, signType: 0.15},
	doubt: vector{signCareer: 0.1, signGreen: 0.1, signRust: 0.05, signRecent: 0.25, signToday: 0.15, signType: 0.3},
}

// drift is the variance that a day away adds to a level. The more that recent form proves to say,
// the faster skills are changing here, and the sooner old games should give way.
func (c *community) drift() float64 {
	recent := signBelief.value[signRecent] + c.Signs.Shift[signRecent]
	return c.spread() * clamp(0.002*recent, 0.0001, 0.001)
}

// forecast is what the model expects of a player.
type forecast struct {
	record   record // aged to the time of the forecast
	signs    vector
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
	f := forecast{record: r, unknown: unknown, variance: spread * unknown, signs: vector{
		signCareer: (float64(r.Career.Mean) - 1) * (1 - unknown),
		signGreen:  unknown - c.Green.mean(1, 1),
		signRust:   days / (days + recentDays),
		signRecent: r.Recent.above(r.Career, form),
		signToday:  r.Today.above(r.Career, form),
		signType:   inType.above(r.Career, form),
	}}
	weights := c.Signs.coefficients(&signBelief)
	// Whatever a few lucky games suggest, being new or away is never taken for a strength.
	weights[signGreen] = min(weights[signGreen], 0)
	weights[signRust] = min(weights[signRust], 0)
	f.level = 1 + weights.dot(&f.signs)
	return f
}

// lowest is the level below which estimates are squeezed, to keep them positive and in order.
const lowest = 0.15

func (f *forecast) estimate(edgeWorth float64) Estimate {
	level := f.level + edgeWorth*float64(f.record.Edge)
	return Estimate{Value: Typical * positive(level), Uncertainty: Typical * math.Sqrt(f.variance)}
}

func positive(level float64) float64 {
	if level < lowest {
		return lowest * lowest / (2*lowest - level)
	}
	return level
}

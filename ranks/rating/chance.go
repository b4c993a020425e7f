package rating

import "math"

// Chance is the probability that red beats blue, unless they draw.
// A bot takes part as an Estimate of its listed skill with no uncertainty.
func (m *Model) Chance(gameType string, red, blue []Estimate) float64 {
	var game contest
	for _, e := range red {
		game.addEstimate(1, e)
	}
	for _, e := range blue {
		game.addEstimate(-1, e)
	}
	return logistic(m.gameType(gameType).decisive() * m.all.logOdds(&game))
}

// The ways in which red can lead blue. How much each counts is learnt.
const (
	leadLevel = iota
	leadHeads // one more human counts for less than their level where bots, which logs omit, fill the gap
	leadEdge
)

var resultBelief = belief{
	value: vector{leadLevel: 3},
	doubt: vector{leadLevel: 2.5, leadHeads: 2.5, leadEdge: 1},
}

// contest sums up two teams.
type contest struct {
	lead     vector
	variance float64 // of the error of lead[leadLevel]
	players  int
}

// add puts a player on red (stake 1), on blue (-1) or in between.
func (c *contest) add(stake, level, edge, variance float64) {
	c.lead[leadLevel] += stake * level
	c.lead[leadHeads] += stake
	c.lead[leadEdge] += stake * edge
	c.variance += stake * stake * variance
	c.players++
}

func (c *contest) addEstimate(stake float64, e Estimate) {
	c.add(stake, e.Value/Typical, 0, e.Uncertainty*e.Uncertainty/(Typical*Typical))
}

// scale discounts the leads. Luck grows with the root of a team's size, and so does the lead needed for the same odds.
// The less is known of the players, the nearer to even the odds are drawn (MacKay's approximation).
func (c *contest) scale(slope float64) float64 {
	return 1 / math.Sqrt(max(1, float64(c.players)/2)+math.Pi/8*slope*slope*c.variance)
}

// resultWeights are the log odds that each lead is worth. Neither skill nor a team mate is ever taken for a handicap.
func (c *community) resultWeights() vector {
	w := c.Results.coefficients(&resultBelief)
	w[leadLevel] = max(w[leadLevel], 0.05)
	w[leadHeads] = max(w[leadHeads], -w[leadLevel])
	return w
}

// edgeWorth is the level that a unit of edge is worth. It stays zero until the results show,
// by two standard errors, that winning takes something that scores miss.
func (c *community) edgeWorth() float64 {
	const proof = 2 * 2
	w := c.resultWeights()
	evidence := w[leadEdge] * w[leadEdge] * c.Results.XX[leadEdge][leadEdge]
	if w[leadEdge] <= 0 || evidence <= proof {
		return 0
	}
	return w[leadEdge] * (1 - proof/evidence) / max(w[leadLevel], 1)
}

// logOdds are red's in a game type of ordinary decisiveness.
func (c *community) logOdds(game *contest) float64 {
	w := c.resultWeights()
	return w.dot(&game.lead) * game.scale(w[leadLevel])
}

// logistic stops short of certainty, as no match is safe from a disconnect.
func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-clamp(logOdds, -5, 5))) }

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
	return m.chance(gameType, &game)
}

func (m *Model) chance(gameType string, game *contest) float64 {
	w := m.all.listedWeights()
	return logistic(w.dot(game.scaled(w, m.gameType(gameType).decisive())))
}

// ChanceAsPlayed is Chance for a match that is over but not yet learnt from. Each player counts for their time
// on each side, so a leaver and their replacement are one player, not two. It is false unless both sides had a human.
func (m *Model) ChanceAsPlayed(match Match) (float64, bool) {
	seconds := match.length()
	var game contest
	var red, blue bool
	for i := range match.Entries {
		if e := &match.Entries[i]; e.usable() {
			stake := e.stake(seconds)
			game.addEstimate(stake, m.Estimate(*e.Player, match.GameType, match.Start))
			red, blue = red || stake > 0, blue || stake < 0
		}
	}
	return m.chance(match.GameType, &game), red && blue
}

// The ways in which red can lead blue. How much each counts is learnt.
const (
	leadLevel = iota
	leadHeads // one more human counts for less than their level where bots, which logs omit, fill the gap
	leadEdge
)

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
func (c *contest) scale(w vector) float64 {
	return 1 / math.Sqrt(max(1, float64(c.players)/2)+math.Pi/8*square(w[leadLevel])*c.variance)
}

func (c *contest) scaled(w vector, decisive float64) *vector {
	lead, scale := c.lead, decisive*c.scale(w)
	for i := range lead {
		lead[i] *= scale
	}
	return &lead
}

// listedBelief starts from how matches go as played. On a server with even teams,
// those who come late or leave are nearly all there is to learn from.
func (c *community) listedBelief() belief {
	w := c.playedWeights()
	return belief{value: vector{leadLevel: w[leadLevel], leadHeads: w[leadHeads]}, doubt: vector{leadLevel: 1, leadHeads: 1.5}}
}

// listedWeights are the log odds that each lead is worth, knowing who is on each team but not for how long.
func (c *community) listedWeights() vector {
	belief := c.listedBelief()
	return sensible(c.Listed.coefficients(&belief))
}

// sensible takes neither skill nor a typical team mate for a handicap.
func sensible(w vector) vector {
	w[leadLevel] = max(w[leadLevel], 0.05)
	w[leadHeads] = max(w[leadHeads], -w[leadLevel])
	return w
}

// logistic stops short of certainty, as no match is safe from a disconnect.
func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-clamp(logOdds, -5, 5))) }

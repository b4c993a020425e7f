package rating

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
)

// Chance is the probability that red beats blue, unless they draw.
// A bot takes part as its Bots.Estimate.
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

// ChanceAtStart is Chance for the line-up with which a match began, bots included. Ask before Update learns from it.
// Where the line-up is unknown, each player counts for their time on each side.
// It is false unless both sides had a human at some time.
func (m *Model) ChanceAtStart(match Match) (float64, bool) {
	bots, seconds := m.Bots(match.Server), match.length()
	game, known := m.all.lineup(&match, m.gameType(match.GameType).ID, bots)
	if !known {
		game.addBots(&match, bots)
	}
	var red, blue bool
	for i := range match.Entries {
		if e := &match.Entries[i]; e.usable() {
			stake := e.stake(seconds)
			red, blue = red || stake > 0, blue || stake < 0
			if !known {
				game.addEstimate(stake, m.Estimate(*e.Player, match.GameType, match.Start))
			}
		}
	}
	return m.chance(match.GameType, &game), red && blue
}

// lineup sums up who began the match. It is empty and false unless both teams are known to have had someone.
func (c *community) lineup(match *Match, typeID uint32, bots Bots) (contest, bool) {
	var game contest
	var present [3]bool
	add := func(team balancer.Team, e Estimate) {
		game.addEstimate(stakeOf(team), e)
		present[team] = true
	}
	for i := range match.Entries {
		if e := &match.Entries[i]; e.StartedOn != balancer.NoTeam {
			add(e.StartedOn, c.estimate(e.Player.record, typeID, match.Start))
		}
	}
	for _, b := range match.Bots {
		if b.Started && b.Team != balancer.NoTeam {
			add(b.Team, bots.Estimate(b.Difficulty))
		}
	}
	if !present[balancer.Red] || !present[balancer.Blue] {
		return contest{}, false
	}
	return game, true
}

func stakeOf(team balancer.Team) float64 {
	return [...]float64{balancer.NoTeam: 0, balancer.Red: 1, balancer.Blue: -1}[team]
}

// The ways in which red can lead blue. How much each counts is learnt.
const (
	leadLevel = iota
	leadHeads // one more human counts for less than their level where bots, which stock logs omit, fill the gap
	leadEdge
)

// contest sums up two teams.
type contest struct {
	lead     vector
	variance float64 // of the error of lead[leadLevel]
	players  float64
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

// addBots counts each bot for its time on each side.
func (c *contest) addBots(match *Match, bots Bots) {
	seconds := match.length()
	for _, b := range match.Bots {
		if usable(b.Score, b.Seconds) {
			share := min(1, b.Seconds/seconds)
			c.addEstimate(stakeOf(b.Team)*share, bots.Estimate(b.Difficulty))
			c.players -= 1 - share // its spells together are one player
		}
	}
}

// scale discounts the leads. Luck grows with the root of a team's size, and so does the lead needed for the same odds.
// The less is known of the players, the nearer to even the odds are drawn (MacKay's approximation).
func (c *contest) scale(w vector) float64 {
	return 1 / math.Sqrt(max(1, c.players/2)+math.Pi/8*square(w[leadLevel])*c.variance)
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

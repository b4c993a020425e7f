package rating

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
)

// Chance returns the probability that red beats blue, given that they do not draw. For a bot, pass its Bots.Estimate.
func (m *Model) Chance(gameType string, red, blue []Estimate) float64 {
	var game matchup
	for _, e := range red {
		game.addEstimate(1, e)
	}
	for _, e := range blue {
		game.addEstimate(-1, e)
	}
	return m.chance(gameType, &game)
}

func (m *Model) chance(gameType string, game *matchup) float64 {
	w := m.all.listedWeights()
	return logistic(w.dot(game.scaled(w, m.gameType(gameType).decisive())))
}

// ChanceAtStart returns Chance for the line-up with which a match began, bots included. Call it before Update for that
// match. Where the line-up is unknown, each player counts by their time on each side. The second result is false unless
// both sides had a human at some time.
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

// lineup returns the teams that began the match, or false if either is unknown or empty.
func (c *community) lineup(match *Match, typeID uint32, bots Bots) (matchup, bool) {
	var game matchup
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
		return matchup{}, false
	}
	return game, true
}

func stakeOf(team balancer.Team) float64 {
	return [...]float64{balancer.NoTeam: 0, balancer.Red: 1, balancer.Blue: -1}[team]
}

// These index the inputs of the regression that predicts the winner. Each is red's total minus blue's.
const (
	leadLevel     = iota
	leadHeadcount // an extra human counts for less than their level where bots, which stock logs omit, fill the gap
	leadWinBonus
)

// matchup holds the differences between two teams.
type matchup struct {
	lead     vector
	variance float64 // of the error of lead[leadLevel]
	players  float64
}

// add adds a player. The stake is 1 for red, -1 for blue, and in between for part of a match.
func (c *matchup) add(stake, level, winBonus, variance float64) {
	c.lead[leadLevel] += stake * level
	c.lead[leadHeadcount] += stake
	c.lead[leadWinBonus] += stake * winBonus
	c.variance += stake * stake * variance
	c.players++
}

func (c *matchup) addEstimate(stake float64, e Estimate) {
	c.add(stake, e.Value/Typical, 0, e.Uncertainty*e.Uncertainty/(Typical*Typical))
}

// addBots counts each bot for its time on each side.
func (c *matchup) addBots(match *Match, bots Bots) {
	seconds := match.length()
	for _, b := range match.Bots {
		if usable(b.Score, b.Seconds) {
			share := min(1, b.Seconds/seconds)
			c.addEstimate(stakeOf(b.Team)*share, bots.Estimate(b.Difficulty))
			c.players -= 1 - share // its spells together are one player
		}
	}
}

// scale returns the factor that turns weighted leads into log odds. Luck grows with the square root of a team's size,
// and so does the lead needed for the same odds. Uncertain ratings pull the odds towards even (MacKay's approximation).
func (c *matchup) scale(w vector) float64 {
	return 1 / math.Sqrt(max(1, c.players/2)+math.Pi/8*square(w[leadLevel])*c.variance)
}

func (c *matchup) scaled(w vector, decisive float64) *vector {
	lead, scale := c.lead, decisive*c.scale(w)
	for i := range lead {
		lead[i] *= scale
	}
	return &lead
}

// listedPrior takes its means from playedWeights. On a server with even teams the line-ups say little, and nearly all
// evidence comes from players who join late or leave.
func (c *community) listedPrior() prior {
	w := c.playedWeights()
	return prior{mean: vector{leadLevel: w[leadLevel], leadHeadcount: w[leadHeadcount]}, stdDev: vector{leadLevel: 1, leadHeadcount: 1.5}}
}

// listedWeights returns the log odds that each lead is worth when only the line-ups are known, and not the time played.
func (c *community) listedWeights() vector {
	assumed := c.listedPrior()
	return clampWeights(c.Listed.coefficients(&assumed))
}

// clampWeights makes sure that neither more skill nor an extra typical player lowers a team's chance.
func clampWeights(w vector) vector {
	w[leadLevel] = max(w[leadLevel], 0.05)
	w[leadHeadcount] = max(w[leadHeadcount], -w[leadLevel])
	return w
}

// logistic turns log odds into a probability. It stops short of 0 and 1, as no match is safe from a disconnect.
func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-clamp(logOdds, -5, 5))) }

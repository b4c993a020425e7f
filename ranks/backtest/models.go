package backtest

import (
	"math"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// lineup is all that a model is told before it predicts.
type lineup struct {
	gameType  string
	start     time.Time
	red, blue []ranks.PlayerID
}

func lineupOf(r *ranks.Result, players []ranks.PlayerID) lineup {
	game := lineup{gameType: r.GameType, start: r.Start}
	for i := range r.Players {
		switch e := &r.Players[i]; {
		case e.Counts && e.Team == balancer.Red:
			game.red = append(game.red, players[i])
		case e.Counts && e.Team == balancer.Blue:
			game.blue = append(game.blue, players[i])
		}
	}
	return game
}

func (f lineup) hasBothTeams() bool { return len(f.red) > 0 && len(f.blue) > 0 }

// leads are how far red is ahead in mean strength and in numbers.
func (f lineup) leads(strength func(ranks.PlayerID) float64) leads {
	mean := func(team []ranks.PlayerID) (sum float64) {
		for _, id := range team {
			sum += strength(id)
		}
		return sum / float64(len(team))
	}
	return leads{mean(f.red) - mean(f.blue), math.Log(float64(len(f.red)) / float64(len(f.blue)))}
}

type model interface {
	// predict returns red's chance. Both teams must have a player.
	predict(game lineup) float64
	learn(game lineup, r *ranks.Result, players []ranks.PlayerID)
}

// average is the skill that the ranks show: total score over games. A newcomer gets everyone's average.
type average struct {
	players    map[ranks.PlayerID]total
	everyone   total
	absTotal   float64 // the sum of all scores without their signs
	regression regression
}

type total struct{ score, games float64 }

func newAverage() *average { return &average{players: map[ranks.PlayerID]total{}} }

// strength is a player's average in units of an ordinary score.
func (a *average) strength(id ranks.PlayerID) float64 {
	if a.absTotal == 0 {
		return 0
	}
	t, known := a.players[id]
	if !known {
		t = a.everyone
	}
	return t.score / t.games / (a.absTotal / a.everyone.games)
}

func (a *average) predict(game lineup) float64 { return a.regression.chance(game.leads(a.strength)) }

func (a *average) learn(game lineup, r *ranks.Result, players []ranks.PlayerID) {
	if game.hasBothTeams() {
		a.regression.learn(game.leads(a.strength), r.Winner)
	}
	for i := range r.Players {
		if e := &r.Players[i]; e.Counts {
			t := a.players[players[i]]
			a.players[players[i]] = total{t.score + e.Score, t.games + 1}
			a.everyone = total{a.everyone.score + e.Score, a.everyone.games + 1}
			a.absTotal += math.Abs(e.Score)
		}
	}
}

// elo is the chess rating with each team as one player of its mean rating, kept in log odds.
type elo struct {
	players    map[ranks.PlayerID]float64
	regression regression
}

// eloStep is the usual K of 32, on the usual scale where 400 points are odds of ten to one.
const eloStep = 32 * math.Ln10 / 400

func newElo() *elo { return &elo{players: map[ranks.PlayerID]float64{}} }

func (e *elo) strength(id ranks.PlayerID) float64 { return e.players[id] }

func (e *elo) predict(game lineup) float64 { return e.regression.chance(game.leads(e.strength)) }

func (e *elo) learn(game lineup, r *ranks.Result, _ []ranks.PlayerID) {
	if !game.hasBothTeams() || !r.PlayedOut {
		return
	}
	lead := game.leads(e.strength)
	e.regression.learn(lead, r.Winner)
	won := [...]float64{balancer.NoTeam: 0.5, balancer.Red: 1, balancer.Blue: 0}[r.Winner]
	change := eloStep * (won - logistic(lead.strength))
	for _, id := range game.red {
		e.players[id] += change
	}
	for _, id := range game.blue {
		e.players[id] -= change
	}
}

// rated is the rating that makes the teams, updated in the same way as in the store.
type rated struct {
	players map[ranks.PlayerID]*rating.Player
	model   rating.Model
}

func newRated() *rated { return &rated{players: map[ranks.PlayerID]*rating.Player{}} }

func (m *rated) player(id ranks.PlayerID) *rating.Player {
	if m.players[id] == nil {
		m.players[id] = new(rating.Player)
	}
	return m.players[id]
}

func (m *rated) predict(game lineup) float64 {
	estimates := func(team []ranks.PlayerID) []rating.Estimate {
		all := make([]rating.Estimate, len(team))
		for i, id := range team {
			all[i] = m.model.Estimate(*m.player(id), game.gameType, game.start)
		}
		return all
	}
	return m.model.Chance(game.gameType, estimates(game.red), estimates(game.blue))
}

func (m *rated) learn(_ lineup, r *ranks.Result, players []ranks.PlayerID) {
	m.model.Update(r.Rated(func(entry int) *rating.Player { return m.player(players[entry]) }))
}

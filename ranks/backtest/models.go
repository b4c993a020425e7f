package backtest

import (
	"math"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// fixture is all that a model is told before it predicts.
type fixture struct {
	gameType  string
	start     time.Time
	red, blue []ranks.PlayerID
}

func fixtureOf(r *ranks.Result, players []ranks.PlayerID) fixture {
	game := fixture{gameType: r.GameType, start: r.Start}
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

func (f fixture) contested() bool { return len(f.red) > 0 && len(f.blue) > 0 }

// leads are how far red is ahead in mean strength and in numbers.
func (f fixture) leads(strength func(ranks.PlayerID) float64) leads {
	mean := func(team []ranks.PlayerID) (sum float64) {
		for _, id := range team {
			sum += strength(id)
		}
		return sum / float64(len(team))
	}
	return leads{mean(f.red) - mean(f.blue), math.Log(float64(len(f.red)) / float64(len(f.blue)))}
}

type model interface {
	// predict gives red's chance in a contested game.
	predict(game fixture) float64
	learn(game fixture, r *ranks.Result, players []ranks.PlayerID)
}

// average is the skill that the ranks show: total score over games. A newcomer gets everyone's average.
type average struct {
	players  map[ranks.PlayerID]total
	everyone total
	size     float64 // the sum of all scores without their signs
	odds     odds
}

type total struct{ score, games float64 }

func newAverage() *average { return &average{players: map[ranks.PlayerID]total{}} }

// strength is a player's average in units of an ordinary score.
func (a *average) strength(id ranks.PlayerID) float64 {
	if a.size == 0 {
		return 0
	}
	t, known := a.players[id]
	if !known {
		t = a.everyone
	}
	return t.score / t.games / (a.size / a.everyone.games)
}

func (a *average) predict(game fixture) float64 { return a.odds.chance(game.leads(a.strength)) }

func (a *average) learn(game fixture, r *ranks.Result, players []ranks.PlayerID) {
	if game.contested() {
		a.odds.learn(game.leads(a.strength), r.Winner)
	}
	for i := range r.Players {
		if e := &r.Players[i]; e.Counts {
			t := a.players[players[i]]
			a.players[players[i]] = total{t.score + e.Score, t.games + 1}
			a.everyone = total{a.everyone.score + e.Score, a.everyone.games + 1}
			a.size += math.Abs(e.Score)
		}
	}
}

// elo is the chess rating with each team as one player of its mean rating, kept in log odds.
type elo struct {
	players map[ranks.PlayerID]float64
	odds    odds
}

// eloStep is the usual K of 32, on the usual scale where 400 points are odds of ten to one.
const eloStep = 32 * math.Ln10 / 400

func newElo() *elo { return &elo{players: map[ranks.PlayerID]float64{}} }

func (e *elo) strength(id ranks.PlayerID) float64 { return e.players[id] }

func (e *elo) predict(game fixture) float64 { return e.odds.chance(game.leads(e.strength)) }

func (e *elo) learn(game fixture, r *ranks.Result, _ []ranks.PlayerID) {
	if !game.contested() || !r.PlayedOut {
		return
	}
	lead := game.leads(e.strength)
	e.odds.learn(lead, r.Winner)
	won := [...]float64{balancer.NoTeam: 0.5, balancer.Red: 1, balancer.Blue: 0}[r.Winner]
	change := eloStep * (won - logistic(lead.strength))
	for _, id := range game.red {
		e.players[id] += change
	}
	for _, id := range game.blue {
		e.players[id] -= change
	}
}

// rated is the rating that draws the teams, fed as the store feeds it.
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

func (m *rated) predict(game fixture) float64 {
	estimates := func(team []ranks.PlayerID) []rating.Estimate {
		all := make([]rating.Estimate, len(team))
		for i, id := range team {
			all[i] = m.model.Estimate(*m.player(id), game.gameType, game.start)
		}
		return all
	}
	return m.model.Chance(game.gameType, estimates(game.red), estimates(game.blue))
}

func (m *rated) learn(_ fixture, r *ranks.Result, players []ranks.PlayerID) {
	m.model.Update(r.Rated(func(entry int) *rating.Player { return m.player(players[entry]) }))
}

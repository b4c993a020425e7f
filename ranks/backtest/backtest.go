// Package backtest scores ways to measure skill on past matches. Each model predicts
// a match's winner from the line-ups alone, and only then learns from the match.
package backtest

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// Comparison compares the models on one series of matches. Make one with New.
type Comparison struct {
	models      [len(modelNames)]model
	matches     int
	predictions []prediction
}

var modelNames = [...]string{"average", "elo", "rating"}

type prediction struct {
	match   int
	winners [len(modelNames)]float64 // the chance that each model gave the team that won
}

// New returns a Comparison that has seen no match.
func New() *Comparison {
	return &Comparison{models: [...]model{newAverage(), newElo(), newRated()}}
}

// Add adds the next match in time order. players[i] is the ID of r.Players[i]. Draws, free-for-alls and matches without
// a human on each team are learnt from but not predicted.
func (t *Comparison) Add(r ranks.Result, players []ranks.PlayerID) {
	game := lineupOf(&r, players)
	if r.Winner != balancer.NoTeam && game.hasBothTeams() {
		p := prediction{match: t.matches}
		for i, m := range t.models {
			p.winners[i] = m.predict(game)
			if r.Winner == balancer.Blue {
				p.winners[i] = 1 - p.winners[i]
			}
		}
		t.predictions = append(t.predictions, p)
	}
	for _, m := range t.models {
		m.learn(game, &r, players)
	}
	t.matches++
}

// Matches is how many matches have been added.
func (t *Comparison) Matches() int { return t.matches }

// Score is how one model did on the second half of the matches.
type Score struct {
	Model    string  `json:"model"`
	Matches  int     `json:"matches"`  // how many were predicted
	Accuracy float64 `json:"accuracy"` // the share that its favourite won; an even chance is half right
	LogLoss  float64 `json:"log_loss"` // lower is better; a coin gets 0.693
	// Calibration has a band for each tenth from 50% up in which the model had a favourite.
	Calibration []Band `json:"calibration"`
}

// Band holds the matches whose favourite was given a chance from From up to To.
type Band struct {
	From    float64 `json:"from"`
	To      float64 `json:"to"`
	Matches int     `json:"matches"`
	Given   float64 `json:"given"` // the favourites' mean chance
	Won     float64 `json:"won"`   // the share of them that won
}

// Scores has one entry each for average, elo and rating, or none if nothing in the second half could be predicted.
func (t *Comparison) Scores() []Score {
	scores := []Score{}
	for i, name := range modelNames {
		var chances []float64
		for _, p := range t.predictions {
			if p.match >= t.matches/2 {
				chances = append(chances, p.winners[i])
			}
		}
		if len(chances) > 0 {
			scores = append(scores, score(name, chances))
		}
	}
	return scores
}

// score judges the chances that a model gave the winners.
func score(name string, chances []float64) Score {
	s := Score{Model: name, Matches: len(chances)}
	var bands [5]Band
	for _, chance := range chances {
		right := 0.5
		if math.Abs(chance-0.5) > 1e-9 { // rounding must not pick a favourite
			right = math.Round(chance)
		}
		s.Accuracy += right
		s.LogLoss -= math.Log(chance)
		favourite := max(chance, 1-chance)
		b := &bands[min(int(favourite*10), 9)-5]
		b.Matches++
		b.Given += favourite
		b.Won += right
	}
	s.Accuracy = rounded(s.Accuracy / float64(s.Matches))
	s.LogLoss = rounded(s.LogLoss / float64(s.Matches))
	for i, b := range bands {
		if n := float64(b.Matches); n > 0 {
			s.Calibration = append(s.Calibration, Band{float64(i+5) / 10, float64(i+6) / 10, b.Matches, rounded(b.Given / n), rounded(b.Won / n)})
		}
	}
	return s
}

// rounded drops the digits that differ between processors.
func rounded(x float64) float64 { return math.Round(x*1e6) / 1e6 }

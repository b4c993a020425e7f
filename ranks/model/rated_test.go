package model_test

import (
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

func TestWinningAFreeForAllOutweighsPoints(t *testing.T) {
	for name, c := range map[string]struct {
		rounds   int
		mustLead bool
	}{"every round of ArenaMaster": {5, true}, "Last Man Standing": {0, false}} {
		r := model.Result{GameType: "FFA", Start: time.Unix(1e9, 0), Seconds: 300, PlayedOut: true}
		for _, score := range []float64{2, 10, 6, 4} {
			r.Players = append(r.Players, model.Entry{Counts: true, Score: score, Seconds: 300})
		}
		r.Players[0].Winner, r.Players[0].Stats = true, map[model.Stat]int{model.RoundsWon: c.rounds}

		var m rating.Model
		players := make([]rating.Player, len(r.Players))
		m.Update(r.Rated(func(entry int) *rating.Player { return &players[entry] }))
		winner, topScorer := m.Estimate(players[0], "", r.Start).Value, m.Estimate(players[1], "", r.Start).Value
		if winner <= rating.Typical || winner < topScorer-1 || c.mustLead && winner <= topScorer+1 {
			t.Errorf("%s: the winner is rated %.0f, and the top scorer %.0f", name, winner, topScorer)
		}
	}
}

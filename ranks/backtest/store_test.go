package backtest

import (
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func TestRatingModelIsTheOneThatDrawsTheTeams(t *testing.T) {
	store := rankstest.Open(t, rankstest.Community{Seed: 1, Players: 60, Matches: 300})
	comparison := New()
	var last ranks.Result
	err := store.Each(func(r ranks.Result, players []ranks.PlayerID) error {
		comparison.Add(r, players)
		last = r
		return nil
	})
	if err != nil || len(comparison.Scores()) == 0 {
		t.Fatalf("no scores after %d matches: %v", comparison.Matches(), err)
	}
	tested, now := comparison.models[len(comparison.models)-1].(*rated), last.Start.Add(time.Hour)
	for id, player := range tested.players {
		standings, err := store.Lookup([]ranks.Who{{ID: id}}, last.GameType, now)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := tested.model.Estimate(*player, last.GameType, now), standings[0].Estimate; got != want {
			t.Errorf("player %v is rated %+v in the backtest and %+v in the store", id, got, want)
		}
	}
}

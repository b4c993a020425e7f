package rating_test

import (
	"fmt"
	"time"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

func Example() {
	var model rating.Model
	var stayer, latecomer, third rating.Player
	start := time.Date(2025, 3, 1, 20, 0, 0, 0, time.UTC)

	// The latecomer has fewer points than the stayer, but makes them faster.
	model.Update(rating.Match{GameType: "DM", Start: start, Seconds: 600, Entries: []rating.Entry{
		{Player: &stayer, Score: 20, Seconds: 600},
		{Player: &latecomer, Score: 15, Seconds: 300},
		{Player: &third, Score: 18, Seconds: 600},
	}})

	a, b := model.Estimate(latecomer, "DM", start), model.Estimate(stayer, "DM", start)
	fmt.Printf("latecomer %.0f ± %.0f, stayer %.0f ± %.0f\n", a.Value, a.Uncertainty, b.Value, b.Uncertainty)
	fmt.Printf("the latecomer wins a duel %.0f%% of the time\n", 100*model.Chance("DM", []rating.Estimate{a}, []rating.Estimate{b}))
	// Output:
	// latecomer 1167 ± 274, stayer 1006 ± 262
	// the latecomer wins a duel 60% of the time
}

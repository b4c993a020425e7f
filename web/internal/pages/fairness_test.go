package pages

import (
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

func TestFairnessComparesTheLatestWeeksWithTheEarlier(t *testing.T) {
	p := fairnessPage{Fairness: ranks.Fairness{Step: "week"}}
	for week := range 8 {
		if got := p.BeforeAndAfter(); got != nil {
			t.Fatalf("%d weeks are compared: %v", week, got)
		}
		p.Periods = append(p.Periods, ranks.FairnessPeriod{
			Start:           time.Date(2026, 3, 2+7*week, 0, 0, 0, 0, time.UTC),
			FairnessFigures: ranks.FairnessFigures{Matches: 10, Close: week, Decided: 9, FavouriteWon: 9 - week},
		})
	}
	want := []fairnessTotals{{"Before 30 Mar 2026", 40, 6, 36, 30}, {"Since then", 40, 22, 36, 14}}
	if got := p.BeforeAndAfter(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

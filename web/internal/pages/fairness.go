package pages

import (
	"fmt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/chart"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

type fairnessPage struct {
	ranks.Fairness
	GameType string
	Types    []request.Tab
}

// Fairness loads the page that shows how close the matches were.
func Fairness(store *ranks.Store, r *request.Request) (Page, error) { return loadFairness(store, r) }

func loadFairness(store *ranks.Store, r *request.Request) (fairnessPage, error) {
	overview, err := store.Overview()
	if err != nil {
		return fairnessPage{}, err
	}
	p := fairnessPage{GameType: readFilter(r, "type", overview.GameTypes)}
	if r.Err != nil {
		return p, r.Err
	}
	p.Fairness, err = store.Fairness(p.GameType)
	p.Types = filterTabs(r, "type", p.GameTypes, p.GameType)
	return p, err
}

// FairnessJSON loads the figures of that page.
func FairnessJSON(store *ranks.Store, r *request.Request) (ranks.Fairness, error) {
	p, err := loadFairness(store, r)
	return p.Fairness, err
}

func (p fairnessPage) Head() Head {
	h := Head{Title: "Fairness", Section: "/fairness", Description: "How close the matches were, and how often the favourite won."}
	if all := p.Overall; all.Decided > 0 {
		h.Description = fmt.Sprintf("Of %s, %s were close. The favourite won %s of the time.",
			format.Plural(all.Matches, "team match", "team matches"), format.PercentOf(all.Close, all.Matches), format.PercentOf(all.FavouriteWon, all.Decided))
	}
	return h
}

// fairnessTotals are the sums over several periods.
type fairnessTotals struct {
	Name                                  string
	Matches, Close, Decided, FavouriteWon int
}

// recentPeriods is how many of the latest days, weeks or months BeforeAndAfter compares with the rest.
var recentPeriods = map[string]int{"day": 7, "week": 4, "month": 3}

// BeforeAndAfter compares the earlier periods with the latest, to show whether a change has worked. It returns nil if there are too few.
func (p fairnessPage) BeforeAndAfter() []fairnessTotals {
	n := recentPeriods[p.Step]
	if len(p.Periods) < 2*n {
		return nil
	}
	split := len(p.Periods) - n
	since := format.Date(p.Periods[split].Start)
	return []fairnessTotals{sumPeriods("Before "+since, p.Periods[:split]), sumPeriods("Since then", p.Periods[split:])}
}

func sumPeriods(name string, periods []ranks.FairnessPeriod) fairnessTotals {
	s := fairnessTotals{Name: name}
	for _, period := range periods {
		s.Matches += period.Matches
		s.Close += period.Close
		s.Decided += period.Decided
		s.FavouriteWon += period.FavouriteWon
	}
	return s
}

func (p fairnessPage) ClosenessChart() *chart.Chart {
	closeMatches, margin := chart.Series{Name: "Close matches", Class: "skill"}, chart.Series{Name: "Mean margin", Class: "guide"}
	for _, period := range p.Periods {
		closeMatches.Points = append(closeMatches.Points, periodPoint(period, float64(period.Close)/float64(period.Matches)))
		margin.Points = append(margin.Points, periodPoint(period, period.MeanMargin))
	}
	return p.chart(closeMatches, margin)
}

func (p fairnessPage) FavouriteChart() *chart.Chart {
	won, expected := chart.Series{Name: "Favourite won", Class: "rating"}, chart.Series{Name: "Favourite's chance", Class: "guide"}
	for _, period := range p.Periods {
		if period.Decided > 0 {
			won.Points = append(won.Points, periodPoint(period, float64(period.FavouriteWon)/float64(period.Decided)))
			expected.Points = append(expected.Points, periodPoint(period, period.MeanChance))
		}
	}
	return p.chart(won, expected)
}

func periodPoint(period ranks.FairnessPeriod, share float64) chart.Point {
	return chart.Point{X: float64(period.Start.Unix()), Y: 100 * share}
}

func (p fairnessPage) chart(series ...chart.Series) *chart.Chart {
	if len(p.Periods) < 2 { // one period says no more than the overall figures
		return nil
	}
	return chart.New(chart.Dates(p.Periods[0].Start, p.Periods[len(p.Periods)-1].Start), chart.Numbers(0, 100, "%"), series...)
}

package stats

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// certain is a chance of one, and a margin of all. Both are kept whole, so that their sums can be taken back exactly.
const certain = 10_000

const (
	maxPeriods    = 60
	secondsPerDay = 24 * 60 * 60
)

// chanceBins holds the lower edge of each bin of the favourite's chance, and the upper edge of the last.
var chanceBins = [...]int{5000, 5500, 6000, 7000, 8000, certain}

type evenness struct {
	Matches, Close, Margin        int
	Decided, FavouriteWon, Chance int
}

func (e *evenness) add(o evenness) {
	e.Matches += o.Matches
	e.Close += o.Close
	e.Margin += o.Margin
	e.Decided += o.Decided
	e.FavouriteWon += o.FavouriteWon
	e.Chance += o.Chance
}

func (e *evenness) figures() model.FairnessFigures {
	mean := func(sum, n int) float64 { return math.Round(float64(sum)/float64(max(n, 1))) / certain }
	return model.FairnessFigures{
		Matches: e.Matches, Close: e.Close, MeanMargin: mean(e.Margin, e.Matches),
		Decided: e.Decided, FavouriteWon: e.FavouriteWon, MeanChance: mean(e.Chance, e.Decided),
	}
}

func evennessOf(m *standings.Match) evenness {
	red, blue := m.TeamScores[0], m.TeamScores[1]
	gap := math.Abs(red - blue)
	margin := gap / max(red, blue, gap, 1)
	e := evenness{Matches: 1, Close: oneIf(gap <= 1 || margin <= 0.25), Margin: int(math.Round(margin * certain))}
	if chance := m.RedChance; m.Winner != balancer.NoTeam && chance != certain/2 {
		e.Decided, e.Chance = 1, max(chance, certain-chance)
		e.FavouriteWon = oneIf((chance > certain/2) == (m.Winner == balancer.Red))
	}
	return e
}

// A calendarStep gives the first day of the period that holds a day. Days count from 1970.
type calendarStep struct {
	name  string
	start func(day int64) int64
}

var calendarSteps = [...]calendarStep{
	{"day", func(day int64) int64 { return day }},
	{"week", func(day int64) int64 { return day - (day+3)%7 }}, // day 0 was a Thursday
	{"month", func(day int64) int64 { return day + 1 - int64(date(day).Day()) }},
}

func date(day int64) time.Time { return time.Unix(day*secondsPerDay, 0).UTC() }

type fairPeriod struct {
	Day int64
	evenness
}

// fairness sums up the matches of one game type, or all.
type fairness struct {
	Total   evenness
	Bins    [len(chanceBins) - 1]evenness
	Periods [len(calendarSteps)][]fairPeriod
}

// count adds a match.
func (f *fairness) count(m *standings.Match) {
	if !m.PlayedOut || m.RedChance == 0 {
		return
	}
	e := evennessOf(m)
	f.Total.add(e)
	if e.Decided > 0 {
		above, _ := slices.BinarySearch(chanceBins[:], e.Chance+1)
		f.Bins[above-1].add(e)
	}
	_, zone := m.Start.Zone()
	for i, step := range calendarSteps {
		day, periods := step.start((m.Start.Unix()+int64(zone))/secondsPerDay), f.Periods[i]
		at, found := slices.BinarySearchFunc(periods, day, func(p fairPeriod, day int64) int { return cmp.Compare(p.Day, day) })
		if !found {
			periods = slices.Insert(periods, at, fairPeriod{Day: day})
		}
		periods[at].add(e)
		f.Periods[i] = periods
	}
}

// Fairness says how even the matches of one game type were, or of all if gameType is empty.
func Fairness(v *standings.View, gameType string) model.Fairness {
	f, _ := standings.Get[fairness](v, fairnessTable, fairnessKey(gameType))
	return f.report()
}

const fairnessTable = "fairness"

func fairnessKey(gameType string) string { return "/" + gameType }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (f *fairness) report() model.Fairness {
	step := 0
	for step < len(calendarSteps)-1 && len(f.Periods[step]) > maxPeriods {
		step++
	}
	report := model.Fairness{Overall: f.Total.figures(), Step: calendarSteps[step].name, Periods: []model.FairnessPeriod{}}
	periods := f.Periods[step]
	for _, p := range periods[max(len(periods)-maxPeriods, 0):] {
		report.Periods = append(report.Periods, model.FairnessPeriod{Start: date(p.Day), FairnessFigures: p.figures()})
	}
	for i, bin := range f.Bins {
		from, to := float64(chanceBins[i])/certain, float64(chanceBins[i+1])/certain
		report.Calibration = append(report.Calibration, model.ChanceBin{From: from, To: to, Matches: bin.Decided, FavouriteWon: bin.FavouriteWon, MeanChance: bin.figures().MeanChance})
	}
	return report
}

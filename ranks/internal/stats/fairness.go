package stats

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// certain is a chance of one, and a margin of all. Both are kept whole, so that their sums do not depend on their order.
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

// evennessOf is false for a match that cannot be judged.
func evennessOf(m *standings.Match, r *model.Result) (evenness, bool) {
	margin, isClose, ok := r.Closeness()
	e := evenness{Matches: 1, Close: oneIf(isClose), Margin: int(math.Round(margin * certain))}
	if chance := m.RedChance; m.Winner != balancer.NoTeam && chance != certain/2 {
		e.Decided, e.Chance = 1, max(chance, certain-chance)
		e.FavouriteWon = oneIf((chance > certain/2) == (m.Winner == balancer.Red))
	}
	return e, ok && m.RedChance != 0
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

// Fields implements storage.Record.
func (f *fairness) Fields(c *storage.Codec) {
	f.Total.fields(c)
	for i := range f.Bins {
		f.Bins[i].fields(c)
	}
	for i := range f.Periods {
		storage.Values(c, &f.Periods[i], func(c *storage.Codec, p *fairPeriod) {
			storage.Int(c, &p.Day)
			p.fields(c)
		})
	}
}

func (e *evenness) fields(c *storage.Codec) {
	for _, n := range [...]*int{&e.Matches, &e.Close, &e.Margin, &e.Decided, &e.FavouriteWon, &e.Chance} {
		storage.Uint(c, n)
	}
}

func (f *fairness) add(start time.Time, e evenness) {
	f.Total.add(e)
	if e.Decided > 0 {
		above, _ := slices.BinarySearch(chanceBins[:], e.Chance+1)
		f.Bins[above-1].add(e)
	}
	_, zone := start.Zone()
	for i, step := range calendarSteps {
		day, periods := step.start((start.Unix()+int64(zone))/secondsPerDay), f.Periods[i]
		at, found := slices.BinarySearchFunc(periods, day, func(p fairPeriod, day int64) int { return cmp.Compare(p.Day, day) })
		if !found {
			periods = slices.Insert(periods, at, fairPeriod{Day: day})
		}
		periods[at].add(e)
		f.Periods[i] = periods[max(len(periods)-maxPeriods-1, 0):] // one more than is shown tells that there are too many
	}
}

// Fairness says how even the matches of one game type were, or of all if gameType is empty.
func Fairness(v *standings.View, gameType string) model.Fairness {
	f, _ := standings.Get[fairness](v, fairnessTable, fairnessKey(gameType))
	report, matches := f.report(), map[string]int{}
	report.GameTypes = []string{}
	for key, f := range standings.Each[fairness](v, fairnessTable, "") {
		if name := strings.TrimPrefix(key, fairnessKey("")); name != "" {
			report.GameTypes, matches[name] = append(report.GameTypes, name), f.Total.Matches
		}
	}
	slices.SortStableFunc(report.GameTypes, func(a, b string) int { return matches[b] - matches[a] })
	return report
}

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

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

// Chances and margins are stored as whole numbers, in which hundredPercent stands for 1, so that their sums do not depend on the order of addition.
const hundredPercent = 10_000

const (
	maxPeriods    = 60
	secondsPerDay = 24 * 60 * 60
)

// chanceBins holds the lower edge of each bin of the favourite's chance, and the upper edge of the last.
var chanceBins = [...]int{5000, 5500, 6000, 7000, 8000, hundredPercent}

// A fairnessSum holds the sums from which model.FairnessFigures are computed.
type fairnessSum struct {
	Matches, Close, Margin        int
	Decided, FavouriteWon, Chance int
}

func (e *fairnessSum) add(o fairnessSum) {
	e.Matches += o.Matches
	e.Close += o.Close
	e.Margin += o.Margin
	e.Decided += o.Decided
	e.FavouriteWon += o.FavouriteWon
	e.Chance += o.Chance
}

func (e *fairnessSum) figures() model.FairnessFigures {
	mean := func(sum, n int) float64 { return math.Round(float64(sum)/float64(max(n, 1))) / hundredPercent }
	return model.FairnessFigures{
		Matches: e.Matches, Close: e.Close, MeanMargin: mean(e.Margin, e.Matches),
		Decided: e.Decided, FavouriteWon: e.FavouriteWon, MeanChance: mean(e.Chance, e.Decided),
	}
}

// fairnessOf returns the figures of one match. They have no Matches if its closeness is not known.
func fairnessOf(m *standings.Match, r *model.Result) fairnessSum {
	margin, isClose, known := r.Closeness()
	if !known {
		return fairnessSum{}
	}
	e := fairnessSum{Matches: 1, Close: oneIf(isClose), Margin: int(math.Round(margin * hundredPercent))}
	if chance := m.RedChance; m.Winner != balancer.NoTeam && chance != hundredPercent/2 {
		e.Decided, e.Chance = 1, max(chance, hundredPercent-chance)
		e.FavouriteWon = oneIf((chance > hundredPercent/2) == (m.Winner == balancer.Red))
	}
	return e
}

// A calendarStep is a length of period. start returns the first day of the period that contains day. Days count from 1 January 1970.
type calendarStep struct {
	name  string
	start func(day int64) int64
}

var calendarSteps = [...]calendarStep{
	{"day", func(day int64) int64 { return day }},
	{"week", func(day int64) int64 { return day - (day+3)%7 }}, // day 0 was a Thursday
	{"month", func(day int64) int64 { return day + 1 - int64(dateOf(day).Day()) }},
}

func dateOf(day int64) time.Time { return time.Unix(day*secondsPerDay, 0).UTC() }

type periodSum struct {
	Day int64
	fairnessSum
}

// fairness sums up the matches of one game type, or of all.
type fairness struct {
	Total   fairnessSum
	Bins    [len(chanceBins) - 1]fairnessSum
	Periods [len(calendarSteps)][]periodSum
	// WithoutRounds counts the matches that are left out because their closeness is not known.
	WithoutRounds int
}

// Fields implements storage.Record.
func (f *fairness) Fields(c *storage.Codec) {
	f.Total.fields(c)
	for i := range f.Bins {
		f.Bins[i].fields(c)
	}
	for i := range f.Periods {
		storage.Values(c, &f.Periods[i], func(c *storage.Codec, p *periodSum) {
			storage.Int(c, &p.Day)
			p.fields(c)
		})
	}
	storage.Uint(c, &f.WithoutRounds)
}

func (e *fairnessSum) fields(c *storage.Codec) {
	for _, n := range [...]*int{&e.Matches, &e.Close, &e.Margin, &e.Decided, &e.FavouriteWon, &e.Chance} {
		storage.Uint(c, n)
	}
}

func (f *fairness) add(start time.Time, e fairnessSum) {
	if e.Matches == 0 {
		f.WithoutRounds++
		return
	}
	f.Total.add(e)
	if e.Decided > 0 {
		above, _ := slices.BinarySearch(chanceBins[:], e.Chance+1)
		f.Bins[above-1].add(e)
	}
	_, zone := start.Zone()
	for i, step := range calendarSteps {
		day, periods := step.start((start.Unix()+int64(zone))/secondsPerDay), f.Periods[i]
		at, found := slices.BinarySearchFunc(periods, day, func(p periodSum, day int64) int { return cmp.Compare(p.Day, day) })
		if !found {
			periods = slices.Insert(periods, at, periodSum{Day: day})
		}
		periods[at].add(e)
		f.Periods[i] = periods[max(len(periods)-maxPeriods-1, 0):] // keeping one extra lets report see that this step has too many
	}
}

// Fairness says how even the matches of one game type were, or of all if gameType is empty.
func Fairness(v *standings.View, gameType string) model.Fairness {
	f, _ := standings.Get[fairness](v, fairnessTable, fairnessKey(gameType))
	report, matches := f.report(), map[string]int{}
	report.GameTypes = []string{}
	for key, f := range standings.Each[fairness](v, fairnessTable, "") {
		if name := strings.TrimPrefix(key, fairnessKey("")); name != "" && f.Total.Matches > 0 {
			report.GameTypes, matches[name] = append(report.GameTypes, name), f.Total.Matches
		}
	}
	slices.SortStableFunc(report.GameTypes, func(a, b string) int { return matches[b] - matches[a] })
	return report
}

// fairnessKey has a prefix, because the key of all game types would otherwise be empty.
func fairnessKey(gameType string) string { return "/" + gameType }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// report uses the shortest step that has at most maxPeriods periods.
func (f *fairness) report() model.Fairness {
	step := 0
	for step < len(calendarSteps)-1 && len(f.Periods[step]) > maxPeriods {
		step++
	}
	report := model.Fairness{Overall: f.Total.figures(), Step: calendarSteps[step].name, Periods: []model.FairnessPeriod{}, WithoutRounds: f.WithoutRounds}
	periods := f.Periods[step]
	for _, p := range periods[max(len(periods)-maxPeriods, 0):] {
		report.Periods = append(report.Periods, model.FairnessPeriod{Start: dateOf(p.Day), FairnessFigures: p.figures()})
	}
	for i, bin := range f.Bins {
		from, to := float64(chanceBins[i])/hundredPercent, float64(chanceBins[i+1])/hundredPercent
		report.Calibration = append(report.Calibration, model.ChanceBin{From: from, To: to, Matches: bin.Decided, FavouriteWon: bin.FavouriteWon, MeanChance: bin.figures().MeanChance})
	}
	return report
}

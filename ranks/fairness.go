package ranks

import (
	"cmp"
	"math"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/balancer"
)

// certain is a chance of one, and a margin of all. Both are kept whole, so that their sums can be taken back exactly.
const certain = 10_000

const maxPeriods = 60

// chanceBins holds the lower edge of each bin of the favourite's chance, and the upper edge of the last.
var chanceBins = [...]int{5000, 5500, 6000, 7000, 8000, certain}

type evenness struct {
	matches, close, margin        int
	decided, favouriteWon, chance int
}

func (e *evenness) add(o evenness, times int) {
	e.matches += times * o.matches
	e.close += times * o.close
	e.margin += times * o.margin
	e.decided += times * o.decided
	e.favouriteWon += times * o.favouriteWon
	e.chance += times * o.chance
}

func (e *evenness) figures() FairnessFigures {
	mean := func(sum, n int) float64 { return math.Round(float64(sum)/float64(max(n, 1))) / certain }
	return FairnessFigures{e.matches, e.close, mean(e.margin, e.matches), e.decided, e.favouriteWon, mean(e.chance, e.decided)}
}

func evennessOf(m *match) evenness {
	red, blue := m.teamScores[0], m.teamScores[1]
	gap := math.Abs(red - blue)
	margin := gap / max(red, blue, gap, 1)
	e := evenness{matches: 1, close: int(flag(gap <= 1 || margin <= 0.25, 1)), margin: int(math.Round(margin * certain))}
	if chance := int(m.redChance); m.winner != balancer.NoTeam && chance != certain/2 {
		e.decided, e.chance = 1, max(chance, certain-chance)
		e.favouriteWon = int(flag((chance > certain/2) == (m.winner == balancer.Red), 1))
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
	day int64
	evenness
}

// fairness sums up the matches of one game type, or all.
type fairness struct {
	total   evenness
	bins    [len(chanceBins) - 1]evenness
	periods [len(calendarSteps)][]fairPeriod
}

// count adds a match once, or with -1 takes it back.
func (f *fairness) count(m *match, times int) {
	if !m.playedOut || m.redChance == 0 {
		return
	}
	e := evennessOf(m)
	f.total.add(e, times)
	if e.decided > 0 {
		above, _ := slices.BinarySearch(chanceBins[:], e.chance+1)
		f.bins[above-1].add(e, times)
	}
	for i, step := range calendarSteps {
		day, periods := step.start((m.start.unix+int64(m.start.zone))/secondsPerDay), f.periods[i]
		at, found := slices.BinarySearchFunc(periods, day, func(p fairPeriod, day int64) int { return cmp.Compare(p.day, day) })
		if !found {
			periods = slices.Insert(periods, at, fairPeriod{day: day})
		}
		if periods[at].add(e, times); periods[at].matches == 0 {
			periods = slices.Delete(periods, at, at+1)
		}
		f.periods[i] = periods
	}
}

// Fairness says how even the matches of one game type were, or of all if gameType is empty.
func (s *Store) Fairness(gameType string) (Fairness, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (Fairness, error) {
		if t := l.gameType(gameType); t != nil {
			return t.fairness.report(), nil
		}
		return new(fairness).report(), nil
	})
}

func (f *fairness) report() Fairness {
	step := 0
	for step < len(calendarSteps)-1 && len(f.periods[step]) > maxPeriods {
		step++
	}
	report := Fairness{Overall: f.total.figures(), Step: calendarSteps[step].name, Periods: []FairnessPeriod{}}
	periods := f.periods[step]
	for _, p := range periods[max(len(periods)-maxPeriods, 0):] {
		report.Periods = append(report.Periods, FairnessPeriod{date(p.day), p.figures()})
	}
	for i, bin := range f.bins {
		from, to := float64(chanceBins[i])/certain, float64(chanceBins[i+1])/certain
		report.Calibration = append(report.Calibration, ChanceBin{from, to, bin.decided, bin.favouriteWon, bin.figures().MeanChance})
	}
	return report
}

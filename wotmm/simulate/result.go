package simulate

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
	"github.com/fairfrag/fairfrag/wotmm/replay"
)

// Result is the measurements of one scenario: of the battles that started in it, and the players who arrived in it.
type Result struct {
	Name    string  `json:"name"`
	About   string  `json:"about"`
	Rate    float64 `json:"players_per_second"`
	Minutes float64 `json:"minutes"`

	Battles int `json:"battles"`
	Relaxed int `json:"relaxed"` // of full size, but outside the normal rules
	Short   int `json:"short"`
	Illegal int `json:"illegal"` // broke a rule in force

	MedianGap float64 `json:"median_gap_percent"`
	Gap95     float64 `json:"p95_gap_percent"`

	TiersPerBattle   float64                  `json:"tiers_per_battle"`
	ClassesPerBattle float64                  `json:"classes_per_battle"`
	OneTier          int                      `json:"one_tier_battles"`
	OneClass         int                      `json:"one_class_battles"`
	ByMode           [wotmm.NumModes]int      `json:"battles_by_mode"`
	ByBattleTier     [wotmm.MaxBattleTier]int `json:"battles_by_battle_tier"`

	Everyone Waits   `json:"everyone"`
	ByTier   []Waits `json:"by_tier"`
	ByClass  []Waits `json:"by_class"`
	ByParty  []Waits `json:"by_party"`
	ByName   []Waits `json:"by_vehicle"`

	waits, gaps []float64 // sorted, for the charts
}

// Waits describes a group of players. A player who timed out counts with the whole wait.
type Waits struct {
	Group    string  `json:"group"`
	Players  int     `json:"players"`
	TimedOut int     `json:"timed_out"`
	Median   float64 `json:"median_s"`
	P95      float64 `json:"p95_s"`
	Longest  float64 `json:"longest_s"`
}

// A group is one row of one of a Result's tables.
type group struct {
	table int
	order int
	name  string // only where order cannot tell
}

const (
	everyone = iota
	byTier
	byClass
	byParty
	byName
)

type sample struct {
	seconds  []float64
	timedOut int
}

type recorder struct {
	Result
	rules          *wotmm.Rules
	from, to       time.Duration
	tiers, classes int
	waits          map[group]*sample
}

func (r *recorder) measures(t time.Time) bool {
	return r.from <= replay.Clock(t) && replay.Clock(t) < r.to
}

func (r *recorder) TimedOut(e wotmm.Entry) { r.waited(&e, r.rules.LongestWait(), 1) }

func (r *recorder) waited(e *wotmm.Entry, wait time.Duration, timedOut int) {
	if !r.measures(e.Since) {
		return
	}
	v := &e.Vehicle
	groups := []group{{table: everyone}, {table: byTier, order: v.Tier}, {table: byClass, order: int(v.Class)},
		{table: byParty, order: min(e.Platoon, 1)}, {byName, v.Tier, v.Name}}
	if v.Name == "" {
		groups = groups[:byName]
	}
	for _, g := range groups {
		s := r.waits[g]
		if s == nil {
			s = &sample{}
			r.waits[g] = s
		}
		s.seconds = append(s.seconds, wait.Seconds())
		s.timedOut += timedOut
	}
}

func (r *recorder) Battle(b *wotmm.Battle) {
	var tiers, classes uint
	for _, team := range b.Teams {
		for i := range team {
			e := &team[i]
			r.waited(e, b.Time.Sub(e.Since), 0)
			tiers, classes = tiers|1<<e.Vehicle.Tier, classes|1<<e.Vehicle.Class
		}
	}
	if !r.measures(b.Time) {
		return
	}
	r.Battles++
	r.ByMode[b.Mode]++
	r.ByBattleTier[b.BattleTier-1]++
	r.gaps = append(r.gaps, 100*b.Gap())
	r.tiers += bits.OnesCount(tiers)
	r.classes += bits.OnesCount(classes)
	if bits.OnesCount(tiers) == 1 {
		r.OneTier++
	}
	if bits.OnesCount(classes) == 1 {
		r.OneClass++
	}
	broken := r.rules.Check(b, 0)
	if len(broken) == 0 {
		return
	}
	if slices.Contains(broken, wotmm.TeamSize) {
		r.Short++
	} else {
		r.Relaxed++
	}
	if len(r.rules.Check(b, b.LongestWait())) > 0 {
		r.Illegal++
	}
}

func (r *recorder) result(s Scenario) Result {
	out := r.Result
	out.Name, out.About, out.Rate, out.Minutes = s.Name, s.About, s.Rate, s.Length.Minutes()
	slices.Sort(out.gaps)
	out.MedianGap, out.Gap95 = percentile(out.gaps, 50), percentile(out.gaps, 95)
	out.TiersPerBattle, out.ClassesPerBattle = ratio(r.tiers, out.Battles), ratio(r.classes, out.Battles)
	out.ByTier, out.ByClass, out.ByParty, out.ByName = []Waits{}, []Waits{}, []Waits{}, []Waits{}
	for _, g := range slices.SortedFunc(maps.Keys(r.waits), func(a, b group) int { return cmp.Or(a.order-b.order, cmp.Compare(a.name, b.name)) }) {
		seconds := r.waits[g].seconds
		slices.Sort(seconds)
		row := func(name string) Waits {
			return Waits{name, len(seconds), r.waits[g].timedOut, percentile(seconds, 50), percentile(seconds, 95), percentile(seconds, 100)}
		}
		switch g.table {
		case everyone:
			out.Everyone, out.waits = row("everyone"), seconds
		case byTier:
			out.ByTier = append(out.ByTier, row("tier "+strconv.Itoa(g.order)))
		case byClass:
			out.ByClass = append(out.ByClass, row(wotmm.Class(g.order).String()))
		case byParty:
			out.ByParty = append(out.ByParty, row([...]string{"alone", "in a platoon"}[g.order]))
		case byName:
			out.ByName = append(out.ByName, row(g.name))
		}
	}
	return out
}

// percentile is by nearest rank, and 0 for an empty sample.
func percentile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[max(0, int(math.Ceil(p/100*float64(len(sorted))))-1)]
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(1, whole)) }

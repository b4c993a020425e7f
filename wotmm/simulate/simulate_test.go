package simulate

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

var rules = wotmm.DefaultRules()

func run(t testing.TB, s Scenario, seed uint64) Result {
	t.Helper()
	r, err := s.Run(t.Context(), rules, seed)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

type variant struct {
	name   string
	change func(*Mix)
}

func (v variant) scenario(length time.Duration) Scenario {
	s := Scenario{Rate: PeakRate, Length: length, Mix: Realistic()}
	v.change(&s.Mix)
	return s
}

var variants = []variant{
	{"realistic", func(*Mix) {}},
	{"even_tiers", func(m *Mix) { m.Tiers = [...]float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1} }},
	{"high_tiers", func(m *Mix) { m.Tiers = [...]float64{5, 5, 5, 7, 10, 12, 14, 20, 12, 10} }},
	{"many_platoons", func(m *Mix) { m.Platooned, m.Twins = 0.4, 0.7 }},
	{"modes_off", func(m *Mix) { m.NoAssault, m.NoEncounter = 0.5, 0.5 }},
	{"many_tds", func(m *Mix) { *m = m.Flooded(wotmm.TD, 0.4) }},
}

// BenchmarkMixes reports quality, not speed: eight hours from a cold start, with mixes that miss a target too.
func BenchmarkMixes(b *testing.B) {
	for _, v := range append(variants,
		variant{"few_low_tiers", func(m *Mix) { m.Tiers = [...]float64{1, 2, 4, 10, 20, 20, 20, 16, 5, 2} }},
		variant{"few_spgs", func(m *Mix) { *m = m.Flooded(wotmm.SPG, 0.03) }},
	) {
		b.Run(v.name, func(b *testing.B) {
			r := run(b, v.scenario(8*time.Hour), 2013)
			b.ReportMetric(100*ratio(r.Relaxed+r.Short, r.Battles), "%outside")
			b.ReportMetric(r.MedianGap, "%gap")
			b.ReportMetric(r.Everyone.P95, "s-p95")
			b.ReportMetric(float64(r.Everyone.TimedOut), "time-outs")
		})
	}
}

func TestQualityAndVarietyFromAColdStart(t *testing.T) {
	for seed, v := range variants {
		r := run(t, v.scenario(30*time.Minute), uint64(seed))
		slowest := slices.MaxFunc(r.waitRows(), func(a, b Waits) int { return int(a.P95 - b.P95) })
		for target, met := range map[string]bool{
			"no rule broken and no time-out":        r.Illegal == 0 && r.Everyone.TimedOut == 0,
			"0.1% outside the normal rules":         1000*(r.Relaxed+r.Short) <= r.Battles,
			"median gap 0.5%":                       r.MedianGap <= 0.5,
			"95% wait 10 s, platoons too":           r.Everyone.P95 <= 10 && r.ByParty[1].P95 <= 10,
			"95% of any group wait under a minute":  slowest.P95 < 60,
			"mixed tiers and classes":               r.TiersPerBattle >= 2.8 && r.ClassesPerBattle >= 4.5 && 30*r.OneTier < r.Battles,
			"every mode in 5% of battles":           20*slices.Min(r.ByMode[:]) >= r.Battles,
			"every battle tier every three minutes": slices.Min(r.ByBattleTier[:]) >= 10,
		} {
			if !met {
				var report strings.Builder
				_ = WriteText(&report, []Result{r})
				t.Errorf("%s misses %q:\n%s", v.name, target, &report)
			}
		}
	}
}

func TestAFloodOfSPGsDoesNotHoldUpTheOthers(t *testing.T) {
	r := run(t, Scenario{Rate: PeakRate, Length: 5 * time.Minute, Mix: Realistic().Flooded(wotmm.SPG, 0.5)}, 1)
	if r.Illegal > 0 || r.Everyone.TimedOut > 0 {
		t.Errorf("%d illegal battles and %d time-outs", r.Illegal, r.Everyone.TimedOut)
	}
	for _, class := range r.ByClass[:wotmm.SPG] {
		if class.P95 > 10 {
			t.Errorf("%+v", class)
		}
	}
}

func TestArrivalsFollowTheMix(t *testing.T) {
	s := Scenario{Rate: PeakRate, Length: 20 * time.Minute, Mix: Realistic()}
	s.Mix.Named = 0
	r := run(t, s, 1)
	all := float64(r.Everyone.Players)
	for what, ratio := range map[string]float64{
		"rate":      all / s.Length.Seconds() / PeakRate,
		"platooned": float64(r.ByParty[1].Players) / all / 0.18,
		"SPGs":      float64(r.ByClass[wotmm.SPG].Players) / all / 0.11,
		"tier 5":    float64(r.ByTier[4].Players) / all / 0.16,
	} {
		if ratio < 0.95 || ratio > 1.05 {
			t.Errorf("%s is %.2f times what the mix says", what, ratio)
		}
	}
}

func TestTheRecorderCountsFaults(t *testing.T) {
	at := func(s int64) time.Time { return time.Unix(s, 0) }
	team := func(n int, class string) []wotmm.Entry {
		v, _ := rules.Vehicle("", 5, class)
		return slices.Repeat([]wotmm.Entry{{Player: wotmm.Player{Vehicle: v}, Since: at(0)}}, n)
	}
	rec := &recorder{rules: rules, to: time.Hour, waits: map[group]*sample{}}
	rec.Battle(&wotmm.Battle{Time: at(1), BattleTier: 5, Teams: [2][]wotmm.Entry{team(15, "td"), team(15, "td")}})
	rec.Battle(&wotmm.Battle{Time: at(70), BattleTier: 5, Teams: [2][]wotmm.Entry{team(15, "td"), team(15, "heavy")}})
	rec.Battle(&wotmm.Battle{Time: at(70), BattleTier: 5, Teams: [2][]wotmm.Entry{team(2, "td"), team(2, "heavy")}})
	rec.TimedOut(team(1, "spg")[0])
	r := rec.result(Scenario{})
	got := []int{r.Battles, r.Relaxed, r.Short, r.Illegal, r.OneTier, r.OneClass, int(r.MedianGap + 0.5)}
	if want := []int{3, 1, 1, 1, 3, 1, 20}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if want := (Waits{"everyone", 65, 1, 70, 70, 300}); r.Everyone != want {
		t.Errorf("got %+v, want %+v", r.Everyone, want)
	}
}

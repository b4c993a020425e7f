package simulate

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

var rules = wotmm.DefaultRules()

func run(t *testing.T, s Scenario, seed uint64) Result {
	t.Helper()
	r, err := s.Run(t.Context(), rules, seed)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestQualityAndVarietyFromAColdStart(t *testing.T) {
	for name, change := range map[string]func(*Mix){
		"realistic":      func(*Mix) {},
		"even tiers":     func(m *Mix) { m.Tiers = [...]float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1} },
		"high tiers":     func(m *Mix) { m.Tiers = [...]float64{5, 5, 5, 7, 10, 12, 14, 20, 12, 10} },
		"many platoons":  func(m *Mix) { m.Platooned, m.Twins = 0.4, 0.7 },
		"modes off":      func(m *Mix) { m.NoAssault, m.NoEncounter = 0.5, 0.5 },
		"a flood of TDs": func(m *Mix) { *m = m.Flooded(wotmm.TD, 0.4) },
	} {
		s := Scenario{Rate: PeakRate, Length: 30 * time.Minute, Mix: Realistic()}
		change(&s.Mix)
		r := run(t, s, uint64(len(name)))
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
				t.Errorf("%s misses %q:\n%s", name, target, &report)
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

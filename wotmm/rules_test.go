package wotmm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

func TestWeightsAndBattleTiers(t *testing.T) {
	const plain = "2 1-2, 3 2-3, 5 3-5, 8 4-6, 12 5-7, 18 6-8, 27 7-9, 40 8-10, 72 9-11, 120 10-12"
	for class, want := range map[string]string{
		"light": plain, "medium": plain, "td": plain,
		"heavy": "2.4 1-2, 3.6 2-3, 6 3-5, 9.6 4-5, 14.4 5-7, 21.6 6-8, 32.4 7-9, 48 8-10, 72 9-11, 120 10-12",
		"spg":   "2.4 1-2, 3.6 2-3, 6 3-5, 9.6 4-6, 14.4 5-7, 21.6 6-8, 32.4 7-9, 48 8-10, 72 9-11, 120 10-12",
		"scout": "2 1-2, 3 2-3, 5 3-5, 8 4-8, 14.4 6-9, 21.6 7-10, 32.4 8-11, 48 9-12, 72 9-11, 120 10-12",
	} {
		var got []string
		for tier := 1; tier <= 10; tier++ {
			v := vehicle(fmt.Sprint(tier, " ", class))
			got = append(got, fmt.Sprint(v.Weight, v.BattleTiers))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s:\n got %s\nwant %s", class, strings.Join(got, ", "), want)
		}
	}
}

func TestNamedVehicles(t *testing.T) {
	for names, want := range map[string]string{
		"T14,Churchill III,KV-220,Excelsior": "5 heavy 14.4 5-6",
		"Matilda IV":                         "5 medium 12 5-6",
		"M24 Chaffee":                        "5 scout 14.4 7-12",
		"Valentine II":                       "4 light 8 4-4",
		"Valentine,AMX 40":                   "4 light 8 4-6",
		"TOG II":                             "6 heavy 21.6 6-7",
		"E 25,e-25":                          "7 td 27 7-8",
		"KV-5,kv5,IS-6,FCM 50 t":             "8 heavy 48 8-9",
		"Type 59,SUPER PERSHING":             "8 medium 40 8-9",
		"IS-3":                               "8 heavy 48 8-10",
		"AMX 13 90":                          "8 scout 48 9-12",
	} {
		for name := range strings.SplitSeq(names, ",") {
			v := vehicle(name)
			if got := fmt.Sprint(v.Tier, v.Class, v.Weight, v.BattleTiers); got != want {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}

func TestBadVehicles(t *testing.T) {
	for _, c := range []struct {
		name  string
		tier  int
		class string
		want  string
	}{
		{"Maus", 0, "", `unknown vehicle "Maus"`},
		{"", 5, "boat", `unknown class "boat"`},
		{"", 5, "", "no class"},
		{"", 0, "td", "no tier"},
		{"", 11, "td", "tier 11 is out of range"},
		{"TOG II", 7, "", "TOG II is a tier 6 heavy, not a tier 7 heavy"},
	} {
		if _, err := rules.Vehicle(c.name, c.tier, c.class); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestBadRules(t *testing.T) {
	for text, want := range map[string]string{
		"team_sise = 7":                  `unknown key "team_sise"`,
		"team_size = 31":                 "team_size = 31 is out of range",
		"short_after = 10":               "short_after = 10 is out of range",
		"[normal]\nweight_percent = nan": "normal.weight_percent",
		"\n\nteam_size = seven":          "line 3",
		"[normal]\nmax_spgs = 6":         "relaxed.max_spgs = 5 is out of range",
		"tiers = [{weight = 1}]":         "tiers has 1 entries",
		`vehicles = [{name = "A", tier = 1, class = "td", battle_tiers = [3, 2]}]`:                `entry 1 ("A"): battle tiers 3-2`,
		`vehicles = [{name = "A", tier = 1, class = "td", weight = -1}]`:                          "weight -1",
		`vehicles = [{name = "A", tier = 1, class = "td"}, {name = "a", tier = 2, class = "td"}]`: "a name of its own",
	} {
		if _, err := wotmm.ParseRules(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOwnRulesReplaceTheDefaults(t *testing.T) {
	own, err := wotmm.ParseRules(`team_size = 2
		vehicles = [{name = "Prototype", tier = 3, class = "spg", weight = 7.5, battle_tiers = [9, 9]}]`)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := own.Vehicle("IS-3", 0, ""); err == nil || rules.Named()[0].Name == "Prototype" {
		t.Error("the two lists of vehicles were mixed")
	}
	m := wotmm.New(own, 1)
	v, _ := own.Vehicle("prototype", 0, "")
	for _, id := range []string{"a", "b", "c", "d"} {
		if err := m.Enqueue(start, wotmm.Player{ID: id, Vehicle: v}); err != nil {
			t.Fatal(err)
		}
	}
	if battles, _ := m.Tick(start); len(battles) != 1 || battles[0].BattleTier != 9 || battles[0].Weights()[0] != 15 {
		t.Errorf("got %v, want two against two at battle tier 9", battles)
	}
}

// Whatever rules are accepted, the matchmaker keeps them and ends every wait.
func FuzzRules(f *testing.F) {
	for _, text := range []string{
		"", "team_size = 1", "team_size = 30", "relax_after = 0\nshort_after = 0\nleave_after = 1", "leave_after = 30",
		"team_size = 4\n[normal]\nmax_spgs = 0\ntop_tiers = 30\nweight_percent = 0\n[relaxed]\nmax_spgs = 1.5\nweight_percent = inf\nspg_gap = 1",
		"[relaxed]\nweight_percent = 1e300\ntop_tiers = 5\nplatooned_gap = 0\n[normal]\nweight_percent = 1e300\nplatooned_gap = 0",
		"template_window = 1\n[variety]\nhold = 0\nidle_after = 0\nidle_hold = 900",
	} {
		f.Add(text, uint64(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		own, err := wotmm.ParseRules(text)
		if err != nil {
			return
		}
		m, c, players := wotmm.New(own, seed), newCrowd(seed, 5), 0
		tickUntil := func(end time.Time) {
			for now, ok := m.Next(); ok && now.Before(end); now, ok = m.Next() {
				battles, timedOut := m.Tick(now)
				players -= len(timedOut)
				for _, b := range battles {
					players -= 2 * len(b.Teams[0])
					if broken := own.Check(&b, b.LongestWait()); len(broken) > 0 {
						t.Fatalf("a battle breaks %q", broken)
					}
				}
			}
		}
		for i := range 150 {
			now, party := start.Add(time.Duration(i*i)*20*time.Millisecond), c.party()
			for j := range party {
				party[j].ID = fmt.Sprint(i, j)
			}
			tickUntil(now)
			if err := m.Enqueue(now, party...); err != nil {
				t.Fatal(err)
			}
			players += len(party)
		}
		if tickUntil(start.Add(48 * time.Hour)); players != 0 {
			t.Errorf("%d players are unaccounted for", players)
		}
	})
}

// team reads "2x6 spg,7 td" and fills up to 15 with tier 6 mediums.
func team(specs string) (entries []wotmm.Entry) {
	for spec := range strings.FieldsFuncSeq(specs, func(r rune) bool { return r == ',' }) {
		n := 1
		if spec[1] == 'x' {
			n, spec = int(spec[0]-'0'), spec[2:]
		}
		entries = append(entries, slices.Repeat([]wotmm.Entry{{Player: wotmm.Player{Vehicle: vehicle(spec)}}}, n)...)
	}
	for len(entries) < 15 {
		entries = append(entries, wotmm.Entry{Player: wotmm.Player{Vehicle: vehicle("6 medium")}})
	}
	return entries
}

func TestCheckNamesEachRule(t *testing.T) {
	type edit = func(*wotmm.Battle)
	weigh := func(extra float64) edit { return func(b *wotmm.Battle) { b.Teams[0][0].Vehicle.Weight += extra } }
	platoons := func(red, blue []int) edit {
		return func(b *wotmm.Battle) {
			for side, numbers := range [][]int{red, blue} {
				for i, n := range numbers {
					b.Teams[side][i].Platoon = n
				}
			}
		}
	}
	for name, c := range map[string]struct {
		red, blue       string
		edit            edit
		normal, relaxed string
	}{
		"exactly 10% heavier":      {edit: weigh(27)},
		"just over 10%":            {edit: weigh(27.001), normal: "total weight"},
		"exactly 20%":              {edit: weigh(54), normal: "total weight"},
		"just over 20%":            {edit: weigh(54.001), normal: "total weight", relaxed: "total weight"},
		"five SPGs each":           {red: "5x6 spg", blue: "5x6 spg"},
		"six SPGs":                 {red: "6x6 spg", blue: "5x6 spg", normal: "SPGs a team", relaxed: "SPGs a team"},
		"two SPGs more":            {red: "4x5 spg,2x7 td", blue: "2x7 spg,4x5 td", normal: "SPG count"},
		"one SPG against none":     {red: "6 spg", normal: "SPG weight"},
		"SPGs 25% heavier":         {red: "5x6 spg", blue: "4x6 spg", normal: "SPG weight"},
		"scouts 25% heavier":       {red: "5x6 scout", blue: "4x6 scout"},
		"scouts 33% heavier":       {red: "4x6 scout", blue: "3x6 scout", normal: "scout weight"},
		"two scouts more":          {red: "9x6 scout", blue: "7x6 scout", normal: "scout count"},
		"the fifth tier differs":   {red: "5x7 td", blue: "4x7 td", normal: "highest tiers"},
		"the sixth tier differs":   {red: "6x7 td", blue: "5x7 td"},
		"three more in platoons":   {edit: platoons([]int{1, 1, 1}, nil)},
		"four more in platoons":    {edit: platoons([]int{1, 1, 2, 2}, nil), normal: "platooned players", relaxed: "platooned players"},
		"a platoon on both teams":  {edit: platoons([]int{1}, []int{1}), normal: "platoon on one team", relaxed: "platoon on one team"},
		"a vehicle below its tier": {red: "4 td", normal: "battle tier", relaxed: "battle tier"},
		"led up by a platoon mate": {red: "Leichttraktor,T-150", edit: platoons([]int{1, 1}, nil)},
		"a mode switched off":      {edit: func(b *wotmm.Battle) { b.Teams[1][3].Modes = wotmm.NoAssault }, normal: "mode", relaxed: "mode"},
		"unequal teams":            {edit: func(b *wotmm.Battle) { b.Teams[1] = b.Teams[1][1:] }, normal: "team size", relaxed: "team size"},
	} {
		b := wotmm.Battle{BattleTier: 7, Mode: wotmm.Assault, Teams: [2][]wotmm.Entry{team(c.red), team(c.blue)}}
		if c.edit != nil {
			c.edit(&b)
		}
		for waited, want := range map[time.Duration]string{time.Minute: c.normal, 3 * time.Minute: c.relaxed} {
			if got := fmt.Sprint(rules.Check(&b, waited)); got != "["+want+"]" {
				t.Errorf("%s, after %v: got %s, want [%s]", name, waited, got, want)
			}
		}
	}
}

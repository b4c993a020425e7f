package wotmm_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

func TestThirtyOfAnyOneVehicleButAnSPGPlayAtOnce(t *testing.T) {
	for _, spec := range []string{"1 light", "4 heavy", "6 scout", "8 medium", "10 td", "Valentine II", "M24 Chaffee"} {
		g := newGame(t, 1)
		id := g.add(29, spec)
		g.tick()
		g.wantBattles(0)
		g.wantCause(id, wotmm.TooFew)
		g.add(1, spec)
		g.tick()
		g.wantBattles(1)
	}
}

func TestLongerWaitsGoFirst(t *testing.T) {
	g := newGame(t, 1)
	var ids []string
	for i := range 40 {
		ids = append(ids, g.add(1, []string{"7 medium", "7 td"}[i%2]))
		g.now = g.now.Add(time.Millisecond)
	}
	g.tick()
	for i, id := range ids {
		if _, waits := g.Why(id, g.now); waits != (i >= 30) {
			t.Errorf("arrival %d waits: %v", i+1, waits)
		}
	}
}

func TestTheWholeQueueIsSearchedForASlot(t *testing.T) {
	for _, rare := range []string{"6 spg", "7 medium"} {
		g := newGame(t, 1)
		first := g.add(1, rare)
		g.now = g.now.Add(time.Second)
		g.add(3000, "6 medium")
		g.now = g.now.Add(10 * time.Second)
		g.add(1, rare)
		g.tick()
		if !slices.ContainsFunc(slices.Concat(g.battles[0].Teams[:]...), func(e wotmm.Entry) bool { return e.ID == first }) {
			t.Errorf("the %s that waited longest is not in the first battle", rare)
		}
	}
}

func TestOneClassAloneKeepsPlaying(t *testing.T) {
	g, c := newGame(t, 1), newCrowd(1, 1)
	for range 3000 {
		g.add(1, []string{"6 td", "7 td", "8 td"}[c.IntN(3)])
		g.wait(30 * time.Millisecond)
	}
	for _, b := range g.battles {
		if b.LongestWait() > 30*time.Second {
			t.Fatalf("a battle at %v took %v to make", b.Time.Sub(start), b.LongestWait())
		}
	}
	if g.Waiting() > 90 {
		t.Errorf("%d players have piled up", g.Waiting())
	}
}

func TestOneSPGOrScoutWaitsForTheRulesToRelax(t *testing.T) {
	for spec, rule := range map[string]wotmm.Rule{"6 spg": wotmm.SPGWeight, "6 scout": wotmm.ScoutWeight, "7 medium": wotmm.TopTiers} {
		g := newGame(t, 1)
		g.add(29, "6 medium")
		odd := g.add(1, spec)
		g.wait(time.Minute)
		g.wantBattles(0)
		g.wantCause(odd, wotmm.Unbalanced)
		g.wait(time.Second)
		g.wantBattles(1)
		if got := rules.Check(&g.battles[0], 0); !slices.Equal(got, []wotmm.Rule{rule}) {
			t.Errorf("%s: the battle breaks %q, want %q", spec, got, rule)
		}
	}
}

func TestAfterAMinuteAVehicleHasTopPriority(t *testing.T) {
	g := newGame(t, 1)
	lone := g.add(1, "6 spg")
	g.wait(61 * time.Second)
	g.add(30, "6 medium") // enough for a normal battle without it
	g.tick()
	g.wantBattles(1)
	if _, waits := g.Why(lone, g.now); waits {
		t.Error("the SPG was passed over")
	}
}

func TestALongWaitStillGetsANormalBattleIfThereIsOne(t *testing.T) {
	g := newGame(t, 1)
	g.add(1, "6 spg")
	g.wait(61 * time.Second)
	g.add(40, "6 medium")
	g.now = g.now.Add(time.Second)
	g.add(1, "6 spg")
	g.tick()
	if broken := rules.Check(&g.battles[0], 0); len(broken) > 0 {
		t.Errorf("the battle breaks %q", broken)
	}
}

func TestAHandfulGetAShortBattleAfterTwoMinutes(t *testing.T) {
	g := newGame(t, 1)
	g.add(6, "5 medium")
	g.add(4, "6 heavy")
	g.wait(2 * time.Minute)
	g.wantBattles(0)
	g.wait(time.Second)
	g.wantBattles(1)
	if w := g.battles[0].Weights(); w != [2]float64{79.2, 79.2} {
		t.Errorf("the teams weigh %v, want three mediums and two heavies each", w)
	}
}

func TestAfterFiveMinutesAVehicleLeaves(t *testing.T) {
	g := newGame(t, 1)
	g.add(1, "10 heavy")
	g.add(1, "8 medium") // they share a queue, but 120 against 40 is no battle
	g.wait(5*time.Minute - time.Millisecond)
	if len(g.timedOut) != 0 {
		t.Fatal("left early")
	}
	g.wait(time.Millisecond)
	if _, more := g.Next(); len(g.timedOut) != 2 || more {
		t.Errorf("%d timed out, want both", len(g.timedOut))
	}
}

func TestAPartnerAtTheLastInstantCounts(t *testing.T) {
	g := newGame(t, 1)
	g.add(1, "10 heavy")
	g.wait(4 * time.Minute)
	g.now = start.Add(5 * time.Minute)
	g.add(1, "10 td")
	g.tick()
	g.wantBattles(1)
}

func TestAPlatoonTakesTheBattleTiersOfItsHeaviestVehicle(t *testing.T) {
	for _, c := range []struct {
		a, b      string
		low, high int
	}{
		{"Leichttraktor", "T-150", 6, 8},
		{"IS-6", "IS-3", 8, 10}, // on a tie, the range that ends higher
		{"IS-3", "AMX 13 90", 9, 12},
		{"M24 Chaffee", "6 td", 6, 8},
	} {
		g := newGame(t, 1)
		for range 300 {
			g.join(vehicle(c.a), vehicle(c.b))
			g.join(vehicle(c.b), vehicle(c.a), vehicle(c.a))
		}
		g.tick()
		low, high := 12, 1
		for _, b := range g.battles {
			low, high = min(low, b.BattleTier), max(high, b.BattleTier)
		}
		if low != c.low || high != c.high {
			t.Errorf("%s with %s played at %d-%d, want %d-%d", c.a, c.b, low, high, c.low, c.high)
		}
	}
}

func TestFifteenPairsCannotMakeTeamsOfFifteen(t *testing.T) {
	g := newGame(t, 1)
	for range 15 {
		g.join(vehicle("7 td"), vehicle("7 td"))
	}
	g.wait(5 * time.Minute)
	g.wantBattles(1)
	if size := len(g.battles[0].Teams[0]); size != 14 {
		t.Errorf("teams of %d, want 14", size)
	}
}

func TestAHopelessWaitDoesNotBlockTheOnesBehindIt(t *testing.T) {
	g := newGame(t, 1)
	g.add(1, "4 spg")
	g.now = g.now.Add(time.Millisecond)
	for range 2 {
		g.join(vehicle("6 spg"), vehicle("6 spg"), vehicle("6 spg"))
	}
	g.now = g.now.Add(3 * time.Minute)
	g.tick()
	g.wantBattles(1)
}

func TestStandardIsAlwaysOn(t *testing.T) {
	g := newGame(t, 1)
	for _, g.modes = range []wotmm.Modes{wotmm.NoAssault, wotmm.NoEncounter} {
		g.add(15, "3 light")
	}
	g.tick()
	if g.wantBattles(1); g.battles[0].Mode != wotmm.Standard {
		t.Errorf("played %s", g.battles[0].Mode)
	}
}

func TestAFloodedQueueIsFrozenWhileTheOthersGoOn(t *testing.T) {
	g := newGame(t, 1)
	spg := g.add(200, "6 spg")
	g.add(19, "6 td")
	g.add(30, "2 light")
	g.tick()
	g.wantBattles(1)
	g.wantCause(spg, wotmm.Flooded)

	g.add(1, "6 td")
	g.tick()
	if g.wantBattles(2); count(g.battles[1], wotmm.SPG) != 10 {
		t.Errorf("the thawed queue took %d SPGs, want 10", count(g.battles[1], wotmm.SPG))
	}
	if g.wait(5 * time.Minute); len(g.timedOut) > 0 {
		t.Errorf("%d SPGs timed out, who could have played five against five", len(g.timedOut))
	}
}

func TestAListSortedByClassAndTierStillGivesMixedBattles(t *testing.T) {
	g := newGame(t, 1)
	for _, spec := range []string{"6 heavy", "6 td", "7 medium", "7 light"} {
		g.add(150, spec)
	}
	g.tick()
	for _, b := range g.battles {
		if most := max(count(b, wotmm.Heavy), count(b, wotmm.TD), count(b, wotmm.Medium), count(b, wotmm.Light)); most > 22 {
			t.Errorf("a battle has %d of one class", most)
		}
	}
}

func TestTheTemplateFollowsWhatIsPlayed(t *testing.T) {
	g := newGame(t, 1)
	g.modes = wotmm.NoAssault | wotmm.NoEncounter
	play := func(minutes, heavies int) {
		for range minutes {
			g.add(heavies, "KV-5")
			g.add(30-heavies, "Type 59")
			g.wait(time.Minute)
		}
	}
	// The heavies have waited longest, so only a template can keep some of them out.
	heaviesTaken := func() int {
		before := len(g.battles)
		g.add(30, "KV-5")
		g.now = g.now.Add(time.Second)
		g.add(30, "Type 59")
		g.wait(3 * time.Minute)
		return count(g.battles[before], wotmm.Heavy)
	}
	play(20, 6)
	if n := heaviesTaken(); n != 30 {
		t.Errorf("in the first half hour a battle took %d heavies, want the 30 longest waits", n)
	}
	play(31, 6)
	if n := heaviesTaken(); n != 6 {
		t.Errorf("took %d heavies, want the template's 6", n)
	}
	play(31, 20)
	if n := heaviesTaken(); n != 20 {
		t.Errorf("took %d heavies, want the new template's 20", n)
	}

	before := len(g.battles)
	g.add(30, "E 25")
	g.tick()
	g.wantBattles(before + 1) // the template yields
}

func TestAQueueHoldsVehiclesForItsShare(t *testing.T) {
	g, held := newGame(t, 1), 0
	for i := range 6000 {
		id := g.add(1, []string{"8 td", "9 td", "10 td"}[i%3])
		g.wait(100 * time.Millisecond)
		if why, _ := g.Why(id, g.now); why.Cause == wotmm.Held {
			held++
		}
	}
	if held == 0 || !slices.ContainsFunc(g.battles, func(b wotmm.Battle) bool { return b.BattleTier == 12 }) {
		t.Errorf("battle tier 12 was starved; %d players were held", held)
	}
}

func TestEnqueueRefusesAndChangesNothing(t *testing.T) {
	m := wotmm.New(rules, 1)
	p := func(id string) wotmm.Player { return wotmm.Player{ID: id, Vehicle: vehicle("IS-3")} }
	if err := m.Enqueue(start, p("a")); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		players []wotmm.Player
		want    error
	}{
		{nil, wotmm.ErrPlatoonSize},
		{[]wotmm.Player{p("b"), p("c"), p("d"), p("e")}, wotmm.ErrPlatoonSize},
		{[]wotmm.Player{p("b"), p("a")}, wotmm.ErrQueued},
		{[]wotmm.Player{p("b"), p("b")}, wotmm.ErrQueued},
		{[]wotmm.Player{p("b"), {ID: "no vehicle"}}, nil},
	} {
		if err := m.Enqueue(start, c.players...); err == nil || c.want != nil && !errors.Is(err, c.want) || m.Waiting() != 1 {
			t.Errorf("%v: error %v and %d waiting, want %v and 1", c.players, err, m.Waiting(), c.want)
		}
	}
	if m.Cancel("b") != nil || len(m.Cancel("a")) != 1 || m.Enqueue(start, p("a")) != nil {
		t.Error("a player who cancelled could not queue again")
	}
}

func TestTimeDoesNotRunBackwards(t *testing.T) {
	g := newGame(t, 1)
	g.add(30, "2 td")
	battles, _ := g.Tick(start.Add(-time.Hour))
	if len(battles) != 1 || !battles[0].Time.Equal(start) {
		t.Errorf("got %v, want one battle at the time of the arrivals", battles)
	}
}

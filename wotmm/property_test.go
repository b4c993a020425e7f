package wotmm_test

import (
	"flag"
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

// evening plays arrivals and cancels at a rate between a trickle and a rush, until nobody waits.
func evening(t *testing.T, crowdSeed, seed uint64) *game {
	g, c := newGame(t, seed), newCrowd(crowdSeed, 10)
	gap := []time.Duration{time.Millisecond, 30 * time.Millisecond, time.Second, 10 * time.Second}[c.IntN(4)]
	onTimer := c.IntN(3) == 0 // a game that ticks when it likes, and ignores Next
	for range 600 {
		id := g.joinAs(c.party())
		if pause := time.Duration(c.ExpFloat64() * float64(gap)); !onTimer {
			g.wait(pause)
		} else if g.now = g.now.Add(pause); c.IntN(10) == 0 {
			g.tick()
		}
		if c.IntN(20) == 0 {
			want := len(g.waiting[id])
			left := g.Cancel(id)
			if len(left) != want {
				t.Fatalf("Cancel took out %d players, want %d", len(left), want)
			}
			for _, p := range left {
				g.must(g.waiting.leave(p.ID))
			}
		}
	}
	g.wait(5 * time.Minute)
	return g
}

func TestEveryBattleIsLegalAndNobodyIsLost(t *testing.T) {
	var battles, timeOuts int
	for seed := range uint64(seeds(40)) {
		g := evening(t, seed, seed)
		if len(g.waiting) > 0 {
			t.Fatalf("seed %d: %d players still wait", seed, len(g.waiting))
		}
		battles, timeOuts = battles+len(g.battles), timeOuts+len(g.timedOut)
	}
	if battles < 1000 || timeOuts == 0 {
		t.Errorf("%d battles and %d time-outs are too few to show anything", battles, timeOuts)
	}
}

func TestTheSeedDecidesTheBattles(t *testing.T) {
	first := evening(t, 3, 1).battles
	if !reflect.DeepEqual(first, evening(t, 3, 1).battles) {
		t.Error("the same seed gave other battles")
	}
	if reflect.DeepEqual(first, evening(t, 3, 2).battles) {
		t.Error("another seed gave the same battles")
	}
}

// parties returns who waits, that player's party first.
func (l waitingList) parties(id string) [][]wotmm.Entry {
	parties := [][]wotmm.Entry{l[id]}
	for _, other := range slices.Sorted(maps.Keys(l)) {
		if party := l[other]; party[0].ID == other && other != l[id][0].ID {
			parties = append(parties, party)
		}
	}
	return parties
}

func TestNobodyTimesOutWhileABattleIsThere(t *testing.T) {
	timeOuts := 0
	for seed := range uint64(seeds(300)) {
		g, c := newGame(t, seed), newCrowd(seed, 6)
		g.beforeTimeOut = func(id string) {
			timeOuts++
			if size := largestBattle(g.waiting.parties(id), g.now); size > 0 {
				t.Fatalf("seed %d: %s timed out, but teams of %d were there: %v", seed, id, size, g.waiting.parties(id))
			}
		}
		for range 2 + c.IntN(12) {
			g.joinAs(c.party())
			g.wait(time.Duration(c.IntN(2)*c.IntN(200)) * time.Second)
		}
		g.wait(5 * time.Minute)
	}
	if timeOuts < 100 {
		t.Errorf("%d time-outs are too few to show anything", timeOuts)
	}
}

func TestAShortBattleIsAsLargeAsItCanBe(t *testing.T) {
	for seed := range uint64(seeds(200)) {
		g, c := newGame(t, seed), newCrowd(seed, 4)
		first := g.joinAs(c.party())
		g.wait(time.Second)
		for range 1 + c.IntN(8) {
			g.joinAs(c.party())
		}
		want, got := largestBattle(g.waiting.parties(first), start.Add(121*time.Second)), 0
		if g.wait(119500 * time.Millisecond); len(g.battles) > 0 {
			got = len(g.battles[0].Teams[0])
		}
		if got != want {
			t.Fatalf("seed %d: teams of %d, want %d", seed, got, want)
		}
	}
}

// team draws 15 players who may play at a battle tier, and returns them both as parties and as a team.
func (c *crowd) team(battleTier int) (parties [][]wotmm.Player, team []wotmm.Entry) {
	for tries := 0; len(team) < 15 && tries < 200; tries++ {
		players := c.party()
		var party []wotmm.Entry
		for _, p := range players {
			party = append(party, wotmm.Entry{Player: p, Platoon: len(players) - 1})
		}
		if len(team)+len(party) <= 15 && mayPlay(party, battleTier, wotmm.Standard) {
			parties, team = append(parties, players), append(team, party...)
		}
	}
	return parties, team
}

func TestThirtyWhoCanMakeABattleGetIt(t *testing.T) {
	for _, waited := range []time.Duration{0, 61 * time.Second} {
		found := 0
		for seed := uint64(0); found < seeds(200); seed++ {
			c := newCrowd(seed, 4)
			red, redTeam := c.team(c.lowTier + c.tiers - 1)
			blue, blueTeam := c.team(c.lowTier + c.tiers - 1)
			if len(unfair(redTeam, blueTeam, waited)) > 0 {
				continue
			}
			found++
			g := newGame(t, seed)
			for _, party := range slices.Concat(red, blue) {
				g.joinAs(party)
			}
			for range c.IntN(2) * c.IntN(12) { // others in the queue must not hide the battle
				g.joinAs(c.party())
			}
			if g.wait(waited + 10*time.Second); len(g.battles) == 0 {
				t.Fatalf("seed %d: no battle after %v for\n%v\n%v", seed, waited, red, blue)
			}
		}
	}
}

func TestCheckAgreesWithTheOracle(t *testing.T) {
	for seed := range uint64(seeds(1000)) {
		c := newCrowd(seed, 3)
		c.platoons = 0
		b := wotmm.Battle{BattleTier: c.lowTier + c.tiers - 1}
		_, b.Teams[0] = c.team(b.BattleTier)
		_, b.Teams[1] = c.team(b.BattleTier)
		waited := time.Duration(c.IntN(3)) * 61 * time.Second
		var got []string
		for _, rule := range rules.Check(&b, waited) {
			got = append(got, string(rule))
		}
		want := unfair(b.Teams[0], b.Teams[1], waited)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("seed %d: Check says %q, the oracle %q", seed, got, want)
		}
	}
}

var seedFactor = flag.Int("seeds", 1, "run the property tests on this many times their usual seeds")

func seeds(usual int) int { return usual * *seedFactor }

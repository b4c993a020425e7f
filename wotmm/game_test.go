package wotmm_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

var (
	rules = wotmm.DefaultRules()
	start = time.Date(2013, 8, 24, 20, 0, 0, 0, time.UTC)
)

// vehicle reads "8 heavy" or a known name.
func vehicle(spec string) wotmm.Vehicle {
	v, err := rules.Vehicle(spec, 0, "")
	if err != nil {
		word, class, _ := strings.Cut(spec, " ")
		tier, _ := strconv.Atoi(word)
		if v, err = rules.Vehicle("", tier, class); err != nil {
			panic(err)
		}
	}
	return v
}

// A game drives a matchmaker with the default rules and has the oracle judge all that comes out.
type game struct {
	*wotmm.Matchmaker
	t        *testing.T
	now      time.Time
	waiting  waitingList
	modes    wotmm.Modes // of those who join next
	joined   int
	battles  []wotmm.Battle
	timedOut []wotmm.Entry
	// beforeTimeOut is called while the player is still in waiting.
	beforeTimeOut func(id string)
}

func newGame(t *testing.T, seed uint64) *game {
	return &game{Matchmaker: wotmm.New(rules, seed), t: t, now: start, waiting: waitingList{}}
}

// join queues one party and returns its first player.
func (g *game) join(vehicles ...wotmm.Vehicle) string {
	players := make([]wotmm.Player, len(vehicles))
	for i, v := range vehicles {
		players[i] = wotmm.Player{Vehicle: v, Modes: g.modes}
	}
	return g.joinAs(players)
}

func (g *game) joinAs(players []wotmm.Player) string {
	g.t.Helper()
	party := make([]wotmm.Entry, len(players))
	for i := range players {
		g.joined++
		players[i].ID = fmt.Sprint("p", g.joined)
		party[i] = wotmm.Entry{Player: players[i], Since: g.now, Platoon: len(players) - 1}
		g.waiting[players[i].ID] = party
	}
	if err := g.Enqueue(g.now, players...); err != nil {
		g.t.Fatal(err)
	}
	return players[0].ID
}

// add queues n players alone and returns the last.
func (g *game) add(n int, spec string) (id string) {
	for range n {
		id = g.join(vehicle(spec))
	}
	return id
}

func (g *game) tick() {
	g.t.Helper()
	battles, timedOut := g.Tick(g.now)
	for _, b := range battles {
		g.must(g.waiting.battle(b))
	}
	for _, e := range timedOut {
		if g.beforeTimeOut != nil {
			g.beforeTimeOut(e.ID)
		}
		if party := g.waiting[e.ID]; party != nil && g.now.Sub(party[0].Since) < 5*time.Minute {
			g.t.Fatalf("%s timed out early", e.ID)
		}
		g.must(g.waiting.leave(e.ID))
	}
	if g.Waiting() != len(g.waiting) {
		g.t.Fatalf("%d players wait, want %d", g.Waiting(), len(g.waiting))
	}
	g.battles, g.timedOut = append(g.battles, battles...), append(g.timedOut, timedOut...)
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// wait lets time pass, with a tick whenever Next asks for one.
func (g *game) wait(d time.Duration) {
	g.t.Helper()
	end := g.now.Add(d)
	for next, ok := g.Next(); ok && !next.After(end); next, ok = g.Next() {
		g.now = next
		g.tick()
		if again, ok := g.Next(); ok && !again.After(g.now) {
			g.t.Fatalf("Next asks for a second tick at %v", g.now)
		}
	}
	g.now = end
}

func (g *game) wantBattles(n int) {
	g.t.Helper()
	if len(g.battles) != n {
		g.t.Fatalf("%d battles after %v, want %d", len(g.battles), g.now.Sub(start), n)
	}
}

func (g *game) wantCause(id string, want wotmm.Cause) {
	g.t.Helper()
	if why, _ := g.Why(id, g.now); why.Cause != want {
		g.t.Fatalf("%s waits because %q (%v), want %q", id, why.Cause, why, want)
	}
}

// count returns how many vehicles of a class a battle has.
func count(b wotmm.Battle, class wotmm.Class) (n int) {
	for _, team := range b.Teams {
		for _, e := range team {
			if e.Vehicle.Class == class {
				n++
			}
		}
	}
	return n
}

// A crowd draws parties that are far more awkward than real ones.
type crowd struct {
	*rand.Rand
	lowTier, tiers int
	classes        []wotmm.Class
	platoons       float64
}

func newCrowd(seed uint64, maxTiers int) *crowd {
	c := &crowd{Rand: rand.New(rand.NewPCG(seed, 9))}
	c.tiers = 1 + c.IntN(maxTiers)
	c.lowTier = 1 + c.IntN(11-c.tiers)
	c.platoons = []float64{0, 0.1, 0.3, 0.9}[c.IntN(4)]
	for range 8 {
		c.classes = append(c.classes, wotmm.Class(c.IntN(wotmm.NumClasses)))
	}
	return c
}

func (c *crowd) party() []wotmm.Player {
	players := make([]wotmm.Player, 1)
	if c.Float64() < c.platoons {
		players = make([]wotmm.Player, 2+c.IntN(2))
	}
	for i := range players {
		v, _ := rules.Vehicle("", c.lowTier+c.IntN(c.tiers), c.classes[c.IntN(len(c.classes))].String())
		if named := rules.Named(); c.IntN(30) == 0 {
			v = named[c.IntN(len(named))]
		}
		players[i].Vehicle = v
		if c.IntN(6) == 0 {
			players[i].Modes = wotmm.Modes(c.IntN(4)) * wotmm.NoEncounter
		}
	}
	return players
}

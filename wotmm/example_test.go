package wotmm_test

import (
	"fmt"
	"log"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

// Four players are too few for a full battle, so after two minutes they get a short one.
func Example() {
	rules := wotmm.DefaultRules()
	m := wotmm.New(rules, 1)
	start := time.Date(2013, 8, 24, 20, 0, 0, 0, time.UTC)

	player := func(id, vehicle string) wotmm.Player {
		v, err := rules.Vehicle(vehicle, 0, "")
		if err != nil {
			log.Fatal(err)
		}
		return wotmm.Player{ID: id, Vehicle: v, Modes: wotmm.NoAssault | wotmm.NoEncounter}
	}
	for _, party := range [][]wotmm.Player{
		{player("p1", "IS-6"), player("p2", "Type 59")}, // a platoon
		{player("p3", "KV-5")},
		{player("p4", "Super Pershing")},
		{player("p5", "T14")},
	} {
		if err := m.Enqueue(start, party...); err != nil {
			log.Fatal(err)
		}
	}
	m.Cancel("p5")

	m.Tick(start)
	why, _ := m.Why("p3", start.Add(15*time.Second))
	fmt.Println(why)

	for now, ok := m.Next(); ok; now, ok = m.Next() {
		battles, _ := m.Tick(now)
		for _, b := range battles {
			fmt.Printf("after %.0f s: %s, battle tier %d, weights %v\n", b.LongestWait().Seconds(), b.Mode, b.BattleTier, b.Weights())
			fmt.Println("outside the normal rules in:", rules.Check(&b, 0))
		}
	}
	// Output:
	// battle tier 8 has 4 of the 30 players it needs; the rules relax in 45s
	// after 120 s: standard, battle tier 8, weights [88 88]
	// outside the normal rules in: [team size]
}

func ExampleParseRules() {
	rules, err := wotmm.ParseRules(`
		team_size = 7
		vehicles = [{ name = "Tiger", tier = 7, class = "heavy", battle_tiers = [7, 8] }]
	`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules.Vehicle("tiger", 0, ""))
	// Output: {Tiger 7 heavy 32.4 7-8} <nil>
}

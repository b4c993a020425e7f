package simulate

import (
	"math/rand/v2"
	"slices"

	"github.com/fairfrag/fairfrag/wotmm"
)

// Mix is who queues. Shares are from 0 to 1; Tiers and Classes are in proportion.
type Mix struct {
	Tiers   [wotmm.MaxTier]float64
	Classes [wotmm.NumClasses]float64
	Named   float64 // of vehicles, those drawn from the ones known by name

	Platooned float64 // of players
	Twins     float64 // of platoons, those in which all drive the same vehicle
	Lopsided  float64 // of platoons, those whose tiers have nothing to do with each other

	NoEncounter, NoAssault float64 // of players and platoons
}

// Realistic has the classes of 44 rosters from the game's time. The rest is an estimate.
func Realistic() Mix {
	return Mix{
		Tiers:     [...]float64{4, 6, 8, 11, 16, 15, 13, 14, 7, 6},
		Classes:   [...]float64{wotmm.Light: 17, wotmm.Scout: 10, wotmm.Medium: 20, wotmm.Heavy: 22, wotmm.TD: 19, wotmm.SPG: 11},
		Named:     0.05,
		Platooned: 0.18, Twins: 0.3, Lopsided: 0.03,
		NoEncounter: 0.15, NoAssault: 0.25,
	}
}

// Flooded returns the mix with one class raised to a share of all vehicles.
func (mix Mix) Flooded(class wotmm.Class, share float64) Mix {
	mix.Classes[class] = 0
	mix.Classes[class] = sum(mix.Classes[:]) * share / (1 - share)
	return mix
}

const (
	trioShare   = 0.4 // of platoons
	platoonSize = 2 + trioShare
	// The tiers that have scouts. At the others a scout is drawn as a light tank.
	firstScout, lastScout = 4, 8
)

// A generator draws players from a mix.
type generator struct {
	rand     *rand.Rand
	named    []wotmm.Vehicle
	ordinary [wotmm.MaxTier + 1][wotmm.NumClasses]wotmm.Vehicle
}

func newGenerator(rules *wotmm.Rules, seed uint64) *generator {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 1)), named: rules.Named()}
	for tier := 1; tier <= wotmm.MaxTier; tier++ {
		for class := range wotmm.Class(wotmm.NumClasses) {
			g.ordinary[tier][class], _ = rules.Vehicle("", tier, class.String()) // all rules have every tier and class
		}
		if tier < firstScout || tier > lastScout {
			g.ordinary[tier][wotmm.Scout] = g.ordinary[tier][wotmm.Light]
		}
	}
	return g
}

// playersPerParty is the mean size of what party returns.
func (mix *Mix) playersPerParty() float64 {
	return 1 / (1 - mix.Platooned + mix.Platooned/platoonSize)
}

// party draws a player or a platoon, without names.
func (g *generator) party(mix *Mix) []wotmm.Player {
	lead := wotmm.Player{Vehicle: g.vehicle(mix, g.tier(mix))}
	if len(g.named) > 0 && g.chance(mix.Named) {
		lead.Vehicle = g.named[g.rand.IntN(len(g.named))]
	}
	if g.chance(mix.NoEncounter) {
		lead.Modes |= wotmm.NoEncounter
	}
	if g.chance(mix.NoAssault) {
		lead.Modes |= wotmm.NoAssault
	}
	if !g.chance(mix.Platooned / platoonSize * mix.playersPerParty()) {
		return []wotmm.Player{lead}
	}
	size := 2
	if g.chance(trioShare) {
		size++
	}
	players := slices.Repeat([]wotmm.Player{lead}, size)
	style := g.rand.Float64()
	for i := 1; i < size && style >= mix.Twins; i++ {
		tier := lead.Vehicle.Tier
		if style < mix.Twins+mix.Lopsided {
			tier = g.tier(mix)
		}
		players[i].Vehicle = g.vehicle(mix, tier)
	}
	return players
}

func (g *generator) tier(mix *Mix) int { return g.pick(mix.Tiers[:]) + 1 }

func (g *generator) vehicle(mix *Mix, tier int) wotmm.Vehicle {
	return g.ordinary[tier][g.pick(mix.Classes[:])]
}

func (g *generator) chance(p float64) bool { return g.rand.Float64() < p }

func (g *generator) pick(weights []float64) int {
	left := g.rand.Float64() * sum(weights)
	for i, w := range weights {
		if left -= w; left < 0 {
			return i
		}
	}
	return len(weights) - 1
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

package wotmm

import (
	"slices"
	"time"
)

// MaxPlatoon is the most players that can queue together.
const MaxPlatoon = 3

// Player is someone who asks for a battle.
type Player struct {
	ID      string
	Vehicle Vehicle
	Modes   Modes
}

// Entry is a player who has queued.
type Entry struct {
	Player
	Platoon int       // the same number for platoon mates; 0 for a player alone
	Since   time.Time // when the wait began
}

// Battle is two teams, ready to play.
type Battle struct {
	Time       time.Time
	BattleTier int
	Mode       Mode
	Teams      [2][]Entry
}

// Weights returns each team's total weight.
func (b *Battle) Weights() (weights [2]float64) {
	for side, team := range b.Teams {
		for i := range team {
			weights[side] += team[i].Vehicle.Weight
		}
		weights[side] = roundWeight(weights[side])
	}
	return weights
}

// Gap returns how much heavier the heavier team is: 0.01 is 1%.
func (b *Battle) Gap() float64 {
	w := b.Weights()
	return max(w[0], w[1])/min(w[0], w[1]) - 1
}

// LongestWait returns how long the battle's first player to queue has waited for it.
func (b *Battle) LongestWait() (longest time.Duration) {
	for _, team := range b.Teams {
		for i := range team {
			longest = max(longest, b.Time.Sub(team[i].Since))
		}
	}
	return longest
}

// allowedBattles returns where a player or a platoon may play: at the battle tiers of the heaviest vehicle
// (on a tie, the range that ends higher), in the modes that no member has switched off.
func allowedBattles(members []Entry) (Range, Modes) {
	lead, modes := &members[0].Vehicle, members[0].Modes
	for i := 1; i < len(members); i++ {
		v := &members[i].Vehicle
		modes |= members[i].Modes
		if slices.Compare(
			[]int64{v.units(), int64(v.BattleTiers[1]), int64(v.BattleTiers[0])},
			[]int64{lead.units(), int64(lead.BattleTiers[1]), int64(lead.BattleTiers[0])}) > 0 {
			lead = v
		}
	}
	return lead.BattleTiers, modes
}

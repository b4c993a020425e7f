package wotmm

import "github.com/fairfrag/fairfrag/balancer"

// The traits of a group of vehicles: everything that a rule or a template counts.
const (
	platooned   = 0
	classCount  = platooned + 1                // plus a Class
	classWeight = classCount + NumClasses      // plus a Class
	tierCount   = classWeight + NumClasses - 1 // plus a tier, which starts at 1
	numTraits   = tierCount + MaxTier + 1

	spgs        = classCount + int(SPG)
	spgWeight   = classWeight + int(SPG)
	scouts      = classCount + int(Scout)
	scoutWeight = classWeight + int(Scout)
)

// addVehicle counts one more member of a group.
func addVehicle(g *balancer.Group, v *Vehicle) {
	weight := v.units()
	g.Size++
	g.Weight += weight
	g.Add(classCount+int(v.Class), 1)
	g.Add(classWeight+int(v.Class), weight)
	g.Add(tierCount+v.Tier, 1)
}

// totals are the sums over some groups: a team, a battle in the making, or half an hour of battles.
type totals struct {
	size   int
	weight int64
	traits [numTraits]int64
}

// add counts a group n times. A negative n takes it out again.
func (t *totals) add(g *balancer.Group, n int) {
	t.size += n * g.Size
	t.weight += int64(n) * g.Weight
	for _, trait := range g.Traits {
		t.traits[trait.ID] += int64(n) * trait.Amount
	}
}

func (t *totals) merge(other *totals, n int) {
	t.size += n * other.size
	t.weight += int64(n) * other.weight
	for i, amount := range &other.traits {
		t.traits[i] += int64(n) * amount
	}
}

// highest counts, by tier, the n vehicles of the highest tiers.
func (t *totals) highest(n int) (counts [MaxTier + 1]int64) {
	left := int64(n)
	for tier := MaxTier; tier > 0; tier-- {
		counts[tier] = min(left, t.traits[tierCount+tier])
		left -= counts[tier]
	}
	return counts
}

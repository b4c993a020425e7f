package wotmm

import (
	"math"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Rule names something that a battle must satisfy.
type Rule string

// The rules.
const (
	TeamSize     Rule = "team size"
	TotalWeight  Rule = "total weight"
	SPGLimit     Rule = "SPGs a team"
	SPGCount     Rule = "SPG count"
	SPGWeight    Rule = "SPG weight"
	ScoutCount   Rule = "scout count"
	ScoutWeight  Rule = "scout weight"
	TopTiers     Rule = "highest tiers"
	PlatoonCount Rule = "platooned players"
	WholePlatoon Rule = "platoon on one team"
	FitsTier     Rule = "battle tier"
	FitsMode     Rule = "mode"
)

// Check names each rule that the battle breaks, under the limits in force once someone has waited that long.
// Pass b.LongestWait() to ask whether it is legal, and 0 to ask whether it is within the normal rules.
// The battle's vehicles must be ones that Enqueue accepts.
func (r *Rules) Check(b *Battle, waited time.Duration) []Rule {
	var teams [2]totals
	var split, offTier, offMode bool
	group := balancer.Group{Traits: make([]balancer.Trait, 0, numTraits)}
	for side, team := range b.Teams {
		for i := range team {
			members := team[i : i+1]
			if number := team[i].Platoon; number != 0 {
				members = platoonIn(team, number)
				split = split || len(platoonIn(b.Teams[1-side], number)) > 0
				teams[side].traits[platooned]++
			}
			tiers, modes := allowedBattles(members)
			offTier = offTier || b.BattleTier < tiers[0] || b.BattleTier > tiers[1]
			offMode = offMode || !modes.Allows(b.Mode)
			group = balancer.Group{Traits: group.Traits[:0]}
			addVehicle(&group, &team[i].Vehicle)
			teams[side].add(&group, 1)
		}
	}
	inForce, size := &r.Normal, len(b.Teams[0])
	if waited > r.RelaxAfter.duration() {
		inForce = &r.Relaxed
	}
	mayBeShort := waited > r.ShortAfter.duration() && 0 < size && size < r.TeamSize
	return append(inForce.violations(&teams[0], &teams[1]), failed([]ruleResult{
		{TeamSize, size == len(b.Teams[1]) && (size == r.TeamSize || mayBeShort)},
		{WholePlatoon, !split},
		{FitsTier, !offTier},
		{FitsMode, !offMode},
	})...)
}

func platoonIn(team []Entry, number int) (members []Entry) {
	for i := range team {
		if team[i].Platoon == number {
			members = append(members, team[i])
		}
	}
	return members
}

// violations names the limits that two teams do not keep.
func (l *limits) violations(a, b *totals) []Rule {
	apart := func(trait int) float64 { return math.Abs(float64(a.traits[trait] - b.traits[trait])) }
	return failed([]ruleResult{
		{TotalWeight, within(l.WeightPercent, a.weight, b.weight)},
		{SPGLimit, float64(max(a.traits[spgs], b.traits[spgs])) <= l.MaxSPGs},
		{SPGCount, apart(spgs) <= l.SPGGap},
		{SPGWeight, within(l.SPGWeightPercent, a.traits[spgWeight], b.traits[spgWeight])},
		{ScoutCount, apart(scouts) <= l.ScoutGap},
		{ScoutWeight, within(l.ScoutWeightPercent, a.traits[scoutWeight], b.traits[scoutWeight])},
		{TopTiers, a.highest(l.TopTiers) == b.highest(l.TopTiers)},
		{PlatoonCount, apart(platooned) <= l.PlatoonedGap},
	})
}

func within(percent float64, a, b int64) bool {
	return math.IsInf(percent, 1) || 100*float64(max(a, b)) <= (100+percent)*float64(min(a, b))
}

type ruleResult struct {
	rule Rule
	ok   bool
}

func failed(verdicts []ruleResult) (rules []Rule) {
	for _, v := range verdicts {
		if !v.ok {
			rules = append(rules, v.rule)
		}
	}
	return rules
}

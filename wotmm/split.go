package wotmm

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
)

// Once it is known who plays, every rule comes down to how far apart the two teams may be in one trait.
// That is the form in which the balancer takes them.

// classGap is the preferred limit on the difference between the teams in each class that has no rule of its own.
const classGap = 2

var freeGaps = func() (gaps [numTraits]int64) {
	for i := range gaps {
		gaps[i] = balancer.AnyGap
	}
	return gaps
}()

// spgLimit is the most SPGs in both teams together.
func (l *limits) spgLimit(teamSize int) int { return 2 * int(min(l.MaxSPGs, float64(teamSize))) }

func countGap(gap float64) int64 { return int64(min(gap, balancer.AnyGap)) }

// weightGap is the largest difference at which two sides that weigh total together are within percent.
func weightGap(percent float64, total int64) int64 {
	if percent > 1e15 { // unlimited in effect, and the product below would overflow
		return balancer.AnyGap
	}
	return int64(float64(total) * percent / (200 + percent))
}

func (l *limits) setClassGaps(gaps *[numTraits]int64, all *totals, class Class) {
	if class == SPG {
		gaps[spgs] = countGap(min(l.SPGGap, 2*math.Floor(l.MaxSPGs)-float64(all.traits[spgs])))
		gaps[spgWeight] = weightGap(l.SPGWeightPercent, all.traits[spgWeight])
		return
	}
	gaps[scouts] = countGap(l.ScoutGap)
	gaps[scoutWeight] = weightGap(l.ScoutWeightPercent, all.traits[scoutWeight])
}

// setTierGaps requires each of the highest tiers to be split evenly, down to the tier that completes both teams'
// TopTiers. In that tier, each team needs only enough vehicles to complete its own.
func (l *limits) setTierGaps(gaps *[numTraits]int64, all *totals) {
	for tier, left := MaxTier, int64(2*l.TopTiers); tier > 0 && left > 0; tier-- {
		n := all.traits[tierCount+tier]
		gaps[tierCount+tier] = max(0, n-left)
		left -= n
	}
}

// topTiersAreEven reports whether each tier that must be split evenly has an even number of vehicles. It looks only at
// tiers higher than above.
func (l *limits) topTiersAreEven(all *totals, above int) bool {
	for tier, left := MaxTier, int64(2*l.TopTiers); tier > above && left > 0; tier-- {
		n := all.traits[tierCount+tier]
		if left -= n; left > 0 && n%2 == 1 {
			return false
		}
	}
	return true
}

// canSplitClass reports whether the SPGs or scouts among the kinds up to last can be split between the teams.
func (s *search) canSplitClass(last int, class Class) bool {
	trait := classCount + int(class)
	if s.filled.traits[trait] == 0 {
		return true
	}
	s.groups = s.groups[:0]
	for i := range last + 1 {
		if g := &s.first(i).group; s.kinds[i].count > 0 && g.Amount(trait) > 0 {
			s.addGroups(g, s.kinds[i].count)
		}
	}
	s.gaps = freeGaps
	s.limits.setClassGaps(&s.gaps, &s.filled, class)
	return s.canSplit(balancer.AnyGap, balancer.AnyGap)
}

// canSplitAll reports whether the seated players make two legal teams.
func (s *search) canSplitAll() bool {
	s.groups = s.groups[:0]
	for i := range s.kinds {
		s.addGroups(&s.first(i).group, s.kinds[i].count)
	}
	s.gaps = freeGaps
	s.gaps[platooned] = countGap(s.limits.PlatoonedGap)
	s.limits.setClassGaps(&s.gaps, &s.filled, SPG)
	s.limits.setClassGaps(&s.gaps, &s.filled, Scout)
	s.limits.setTierGaps(&s.gaps, &s.filled)
	return s.canSplit(0, weightGap(s.limits.WeightPercent, s.filled.weight))
}

func (s *search) addGroups(g *balancer.Group, n int) {
	for range n {
		s.groups = append(s.groups, *g)
	}
}

func (s *search) canSplit(sizeGap, weightGap int64) bool {
	ok, steps := s.splitter.Split(s.groups, balancer.Gaps{Size: sizeGap, Weight: weightGap, Traits: s.gaps[:]}, splitEffort)
	s.steps -= steps
	return ok
}

// evenTeams improves the legal split that canSplitAll found: it evens the classes, then the weights.
func (s *search) evenTeams() (teams []balancer.Team, lead int64) {
	s.stricter = s.gaps
	for class := range NumClasses {
		s.stricter[classCount+class] = min(s.gaps[classCount+class], classGap)
	}
	return s.splitter.Even(s.stricter[:])
}

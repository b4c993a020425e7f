package balancer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
)

// groupGaps measures a split in which bit i of red says where group i plays.
func groupGaps(groups []balancer.Group, red uint) (gaps [4]int64) {
	for i, g := range groups {
		sign := int64(red>>i&1)*2 - 1
		for j, amount := range []int64{int64(g.Size), g.Weight, g.Amount(0), g.Amount(1)} {
			gaps[j] += sign * amount
		}
	}
	for j, gap := range gaps {
		gaps[j] = max(gap, -gap)
	}
	return gaps
}

func TestGroupSplitterAgainstEverySplit(t *testing.T) {
	var s balancer.GroupSplitter
	var possible, best int
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 0))
		var groups []balancer.Group
		for n := 1 + r.IntN(8); len(groups) < n; {
			g := balancer.Group{Size: 1 + r.IntN(3)*r.IntN(2)}
			g.Weight = int64(g.Size) * (10 + r.Int64N(30))
			g.Add(r.IntN(2), r.Int64N(3))
			groups = append(groups, slices.Repeat([]balancer.Group{g}, 1+r.IntN(3))...)
		}
		pick := func(most int64) int64 { return []int64{0, r.Int64N(most), r.Int64N(most), balancer.AnyGap}[r.IntN(4)] }
		limits := [4]int64{pick(3), pick(60), pick(4), pick(4)}
		allowed := func(gaps [4]int64) bool {
			return gaps[0] <= limits[0] && gaps[1] <= limits[1] && gaps[2] <= limits[2] && gaps[3] <= limits[3]
		}
		least := int64(-1)
		for red := range uint(1) << len(groups) {
			if gaps := groupGaps(groups, red); allowed(gaps) && (least < 0 || gaps[1] < least) {
				least = gaps[1]
			}
		}

		ok, _ := s.Split(groups, balancer.Gaps{Size: limits[0], Weight: limits[1], Traits: limits[2:]}, 1<<20)
		if ok != (least >= 0) {
			t.Fatalf("seed %d: Split says %v of %v within %v", seed, ok, groups, limits)
		}
		if !ok {
			continue
		}
		teams, weightGap := s.Even(limits[2:])
		var red uint
		for i, team := range teams {
			if team == balancer.Red {
				red |= 1 << i
			}
		}
		if gaps := groupGaps(groups, red); !allowed(gaps) || gaps[1] != weightGap {
			t.Fatalf("seed %d: gaps %v, reported as %d in weight, within %v", seed, gaps, weightGap, limits)
		}
		if limits[0] == 0 { // trades keep the head counts, so only then can they reach every split
			possible++
			if weightGap == least {
				best++
			}
		}
	}
	if possible < 100 || best*100 < possible*98 {
		t.Errorf("%d of %d splits are the most even there is", best, possible)
	}
}

func ExampleGroupSplitter() {
	const medics = 0
	groups := []balancer.Group{
		{Size: 2, Weight: 90}, // two friends
		{Size: 1, Weight: 50, Traits: []balancer.Trait{{ID: medics, Amount: 1}}},
		{Size: 1, Weight: 20, Traits: []balancer.Trait{{ID: medics, Amount: 1}}},
		{Size: 1, Weight: 35},
		{Size: 1, Weight: 30},
	}
	gaps := balancer.Gaps{Weight: balancer.AnyGap, Traits: []int64{medics: 0}}
	var s balancer.GroupSplitter
	if ok, _ := s.Split(groups, gaps, 1000); ok {
		fmt.Println(s.Even(gaps.Traits))
	}
	// Output: [blue red blue red red] 5
}

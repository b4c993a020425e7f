package lobby

import (
	"cmp"
	"math"
	"slices"
)

// group is some searching players who could be added to a match.
type group []entry

func olderEntry(a, b entry) int { return cmp.Compare(a.seq, b.seq) }

func (g group) oldest() uint64 {
	oldest := uint64(math.MaxUint64)
	for i := range g {
		oldest = min(oldest, g[i].seq)
	}
	return oldest
}

// beats ranks two groups: first come, first matched, and after that the larger.
func (g group) beats(other group) bool {
	a, b := g.oldest(), other.oldest()
	return a < b || a == b && len(g) > len(other)
}

// keep appends those in g who are wanted to kept.
func (g group) keep(kept group, wanted func(entry) bool) group {
	for _, e := range g {
		if wanted(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (e entry) suitsAll(players []*player) bool {
	return !slices.ContainsFunc(players, func(p *player) bool { return !e.suits(p.ticket.terms) })
}

// complete picks from pool the best group that makes, with core, a match of a size that all of them accept.
// The group is empty if only core as it stands is such a match. Everyone in pool must suit all of core.
func complete(core []*player, pool group) (best group, ok bool) {
	least, most := sizes(core)
	for size := min(most, len(core)+len(pool)); size >= max(least, len(core)); size-- {
		need := size - len(core)
		if need == 0 {
			return best, true
		}
		willing := 0
		for i := range pool {
			if pool[i].takesSize(size) {
				willing++
			}
		}
		if willing < need {
			continue
		}
		if g := clique(pool.keep(make(group, 0, 16), func(e entry) bool { return e.takesSize(size) }), need); g.beats(best) {
			best, ok = g, true
		}
	}
	return best, ok
}

// clique finds n players in pool who all suit each other, with the one who came first among those that can be in such a group.
// It returns nil if there are none. The pool is in order of rank.
//
// That order spares it trying every subset. Whoever lies between two players and suits them both wants a range
// that covers both their ranks, so all who do also suit each other. It is enough to try each pair of ends.
func clique(pool group, n int) group {
	var best group
	above, between := make(group, 0, 16), make(group, 0, 16)
	oldest := pool.oldest()
	for i, low := range pool[:len(pool)-n+1] {
		if n == 1 && low.seq == oldest {
			return group{low}
		}
		above = pool[i+1:].suiting(low, above[:0])
		for j := n - 2; n > 1 && j < len(above); j++ {
			if between = above[:j].suiting(above[j], between[:0]); len(between) < n-2 {
				continue
			}
			slices.SortFunc(between, olderEntry)
			if g := slices.Concat(group{low, above[j]}, between[:n-2]); g.beats(best) {
				if best = g; g.oldest() == oldest {
					return best
				}
			}
		}
	}
	return best
}

// suiting appends the others in g who suit e to found. The group is in order of rank.
func (g group) suiting(e entry, found group) group {
	for i := 0; i < len(g) && g[i].rank <= e.rankMax; i++ {
		if e.suits(g[i].terms) && g[i].seq != e.seq {
			found = append(found, g[i])
		}
	}
	return found
}

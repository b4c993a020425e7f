package queue

import (
	"cmp"
	"math"
	"slices"
)

func firstCome[P any](a, b *Ticket[P]) int { return cmp.Compare(a.Seq, b.Seq) }

// joint stands for several tickets: whoever suits them all suits it.
func joint[P any](tickets []*Ticket[P]) Terms {
	all := tickets[0].Terms
	for _, t := range tickets[1:] {
		all.RankMin, all.RankMax = max(all.RankMin, t.RankMin), min(all.RankMax, t.RankMax)
		all.Min, all.Max = max(all.Min, t.Min), min(all.Max, t.Max)
	}
	return all
}

func suitsAll[P any](t *Ticket[P], others []*Ticket[P]) bool {
	return !slices.ContainsFunc(others, func(other *Ticket[P]) bool { return !t.suits(&other.Terms) })
}

func suitEachOther[P any](a, b []*Ticket[P]) bool {
	return !slices.ContainsFunc(a, func(t *Ticket[P]) bool { return !suitsAll(t, b) })
}

func filter[P any](tickets []*Ticket[P], wanted func(*Ticket[P]) bool) (kept []*Ticket[P]) {
	for _, t := range tickets {
		if wanted(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

func oldest[P any](tickets []*Ticket[P]) uint64 {
	seq := uint64(math.MaxUint64)
	for _, t := range tickets {
		seq = min(seq, t.Seq)
	}
	return seq
}

// beats ranks two choices: the one with whoever came first, and after that the larger.
func beats[P any](a, b []*Ticket[P]) bool {
	return cmp.Or(cmp.Compare(oldest(a), oldest(b)), len(b)-len(a)) < 0
}

// bestAddition chooses who of near should join core: tickets from short groups, and at most one whole group that has enough.
// Everyone in near suits all of core. The choice is empty if only core as it stands makes a match.
func bestAddition[P any](core, near []*Ticket[P]) (best []*Ticket[P], ok bool) {
	free := filter(near, func(t *Ticket[P]) bool { return !t.group.Enough })
	best, ok = complete(core, free)
	for _, t := range near {
		whole := t.group.Tickets
		if !t.group.Enough || t != whole[0] || len(core)+len(whole) > int(t.Max) || !suitEachOther(whole, core) {
			continue
		}
		more, found := complete(slices.Concat(core, whole), filter(free, func(t *Ticket[P]) bool { return suitsAll(t, whole) }))
		if more = append(more, whole...); found && beats(more, best) {
			best, ok = more, true
		}
	}
	return best, ok
}

// complete picks from pool the best tickets that make, with core, a match of a size that all of them accept.
func complete[P any](core, pool []*Ticket[P]) (best []*Ticket[P], ok bool) {
	terms := joint(core)
	for size := min(int(terms.Max), len(core)+len(pool)); size >= max(int(terms.Min), len(core)); size-- {
		need := size - len(core)
		if need == 0 {
			return best, true
		}
		willing := filter(pool, func(t *Ticket[P]) bool { return int(t.Min) <= size && size <= int(t.Max) })
		if more := clique(willing, need); beats(more, best) {
			best, ok = more, true
		}
	}
	return best, ok
}

// clique finds n tickets in pool that all suit each other, with the oldest that can be in such a set, or returns nil.
// The pool is in order of rank.
//
// That order spares it trying every subset. Whoever lies between two players and suits them both wants a range
// that covers both their ranks, so all who do also suit each other. It is enough to try each pair of ends.
func clique[P any](pool []*Ticket[P], n int) (best []*Ticket[P]) {
	if len(pool) < n {
		return nil
	}
	if n == 1 {
		return []*Ticket[P]{slices.MinFunc(pool, firstCome)}
	}
	first := oldest(pool)
	for i, low := range pool {
		above := suitingIn(pool[i+1:], low)
		for j := n - 2; j < len(above); j++ {
			between := suitingIn(above[:j], above[j])
			if len(between) < n-2 {
				continue
			}
			slices.SortFunc(between, firstCome)
			if set := slices.Concat(between[:n-2], []*Ticket[P]{low, above[j]}); beats(set, best) {
				if best = set; oldest(best) == first {
					return best
				}
			}
		}
	}
	return best
}

// suitingIn returns those in pool, which is in order of rank, who suit t.
func suitingIn[P any](pool []*Ticket[P], t *Ticket[P]) (found []*Ticket[P]) {
	for _, other := range pool {
		if other.Rank > t.RankMax {
			break
		}
		if t.suits(&other.Terms) {
			found = append(found, other)
		}
	}
	return found
}

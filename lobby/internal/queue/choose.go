package queue

import (
	"cmp"
	"math"
	"slices"
)

func compareArrival[P any](a, b *Ticket[P]) int { return cmp.Compare(a.Seq, b.Seq) }

// commonTerms returns the first ticket's terms, narrowed to the ranks and sizes that all the tickets accept.
func commonTerms[P any](tickets []*Ticket[P]) Terms {
	all := tickets[0].Terms
	for _, t := range tickets[1:] {
		all.RankMin, all.RankMax = max(all.RankMin, t.RankMin), min(all.RankMax, t.RankMax)
		all.Min, all.Max = max(all.Min, t.Min), min(all.Max, t.Max)
	}
	return all
}

func compatibleWithAll[P any](t *Ticket[P], others []*Ticket[P]) bool {
	return !slices.ContainsFunc(others, func(other *Ticket[P]) bool { return !t.compatible(&other.Terms) })
}

func allCompatible[P any](a, b []*Ticket[P]) bool {
	return !slices.ContainsFunc(a, func(t *Ticket[P]) bool { return !compatibleWithAll(t, b) })
}

func filter[P any](tickets []*Ticket[P], wanted func(*Ticket[P]) bool) (kept []*Ticket[P]) {
	for _, t := range tickets {
		if wanted(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

func oldestSeq[P any](tickets []*Ticket[P]) uint64 {
	seq := uint64(math.MaxUint64)
	for _, t := range tickets {
		seq = min(seq, t.Seq)
	}
	return seq
}

// better reports whether a is a better choice than b: it has the older ticket or, failing that, more tickets.
func better[P any](a, b []*Ticket[P]) bool {
	return cmp.Or(cmp.Compare(oldestSeq(a), oldestSeq(b)), len(b)-len(a)) < 0
}

// bestAddition chooses the candidates that should join core: any tickets from groups that are short of players, and at
// most one whole group that has enough. Every candidate must be compatible with all of core. ok is false if no match
// can be made; best is empty if core makes a match only on its own.
func bestAddition[P any](core, candidates []*Ticket[P]) (best []*Ticket[P], ok bool) {
	free := filter(candidates, func(t *Ticket[P]) bool { return !t.group.Enough })
	best, ok = complete(core, free)
	for _, t := range candidates {
		whole := t.group.Tickets
		if !t.group.Enough || t != whole[0] || len(core)+len(whole) > int(t.Max) || !allCompatible(whole, core) {
			continue
		}
		more, found := complete(slices.Concat(core, whole), filter(free, func(t *Ticket[P]) bool { return compatibleWithAll(t, whole) }))
		if more = append(more, whole...); found && better(more, best) {
			best, ok = more, true
		}
	}
	return best, ok
}

// complete picks from pool the best tickets that make, with core, a match of a size that all of them accept.
func complete[P any](core, pool []*Ticket[P]) (best []*Ticket[P], ok bool) {
	terms := commonTerms(core)
	for size := min(int(terms.Max), len(core)+len(pool)); size >= max(int(terms.Min), len(core)); size-- {
		need := size - len(core)
		if need == 0 {
			return best, true
		}
		willing := filter(pool, func(t *Ticket[P]) bool { return int(t.Min) <= size && size <= int(t.Max) })
		if more := compatibleSet(willing, need); better(more, best) {
			best, ok = more, true
		}
	}
	return best, ok
}

// compatibleSet finds n tickets in pool that are all compatible, including the oldest ticket that can be in such a set.
// It returns nil if there is none. The pool must be sorted by rank.
//
// It need not try every subset. A player who is ranked between two others and compatible with both accepts every rank
// between them, so all such players are also compatible with each other. It is therefore enough to try each pair as the
// lowest and highest of the set.
func compatibleSet[P any](pool []*Ticket[P], n int) (best []*Ticket[P]) {
	if len(pool) < n {
		return nil
	}
	if n == 1 {
		return []*Ticket[P]{slices.MinFunc(pool, compareArrival)}
	}
	first := oldestSeq(pool)
	for i, low := range pool {
		above := compatibleIn(pool[i+1:], low)
		for j := n - 2; j < len(above); j++ {
			between := compatibleIn(above[:j], above[j])
			if len(between) < n-2 {
				continue
			}
			slices.SortFunc(between, compareArrival)
			if set := slices.Concat(between[:n-2], []*Ticket[P]{low, above[j]}); better(set, best) {
				if best = set; oldestSeq(best) == first {
					return best
				}
			}
		}
	}
	return best
}

// compatibleIn returns the tickets in pool that are compatible with t. The pool must be sorted by rank.
func compatibleIn[P any](pool []*Ticket[P], t *Ticket[P]) (found []*Ticket[P]) {
	for _, other := range pool {
		if other.Rank > t.RankMax {
			break
		}
		if t.compatible(&other.Terms) {
			found = append(found, other)
		}
	}
	return found
}

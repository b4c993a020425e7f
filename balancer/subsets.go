package balancer

import (
	"math"
	"slices"
)

// subset packs a weight in quanta above one bit for each member, so subsets sort by weight
// and adding two disjoint ones gives their union.
type subset int64

// weightBits leaves room in a subset for the members, the sign and rounding.
const weightBits = 62 - maxMovables

func (s subset) weight() int64   { return int64(s) >> maxMovables }
func (s subset) members() uint16 { return uint16(s) }

// subsets holds every subset of some items.
type subsets struct {
	byHeads [][]subset // each sorted by weight
	store   []subset
	counts  []int
}

// list takes the items in one by one. Each list is merged with the list that the new item extends, so nothing is ever sorted.
func (l *subsets) list(items []item, quantum float64) {
	l.layOut(items)
	l.byHeads[0] = append(l.byHeads[0], 0)
	var all subset
	most, half := 0, (len(l.byHeads)-1)/2
	for i, it := range items {
		single := subset(math.Round(it.weight/quantum))<<maxMovables | 1<<i
		all, most = all+single, most+it.heads
		for heads := min(most, half); heads >= it.heads; heads-- {
			l.byHeads[heads] = mergeExtended(l.byHeads[heads], l.byHeads[heads-it.heads], single)
		}
	}
	// The larger subsets are what the smaller ones leave, in reverse order.
	for heads := half + 1; heads <= most; heads++ {
		rests := l.byHeads[most-heads]
		list := l.byHeads[heads][:len(rests)]
		for i, rest := range rests {
			list[len(list)-1-i] = all - rest
		}
		l.byHeads[heads] = list
	}
}

// layOut empties the lists and gives each the room that it will need.
func (l *subsets) layOut(items []item) {
	l.counts = append(l.counts[:0], 1)
	for _, it := range items {
		l.counts = append(l.counts, make([]int, it.heads)...)
		for heads := len(l.counts) - 1; heads >= it.heads; heads-- {
			l.counts[heads] += l.counts[heads-it.heads]
		}
	}
	l.store = slices.Grow(l.store[:0], 1<<len(items))
	l.byHeads = slices.Grow(l.byHeads[:0], len(l.counts))
	at := 0
	for _, count := range l.counts {
		l.byHeads = append(l.byHeads, l.store[at:at:at+count])
		at += count
	}
}

// mergeExtended merges each of smaller, joined with single, into list. It works from the back, in list's spare capacity.
func mergeExtended(list, smaller []subset, single subset) []subset {
	i, j := len(list)-1, len(smaller)-1
	list = list[:len(list)+len(smaller)]
	for i >= 0 && j >= 0 {
		old, extended := list[i], smaller[j]+single
		list[i+j+1] = max(old, extended)
		tookOld := 0
		if old > extended {
			tookOld = 1
		}
		i, j = i-tookOld, j-1+tookOld
	}
	for ; j >= 0; j-- {
		list[j] = smaller[j] + single
	}
	return list
}

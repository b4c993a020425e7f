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
	bySize [][]subset // each sorted by weight
	store  []subset
	counts []int
}

// list fills bySize, adding one item at a time. The subsets with the new item are merged with those without it,
// so the lists never need sorting.
func (l *subsets) list(items []item, quantum float64) {
	l.allocate(items)
	l.bySize[0] = append(l.bySize[0], 0)
	var all subset
	most, half := 0, (len(l.bySize)-1)/2
	for i, it := range items {
		single := subset(math.Round(it.weight/quantum))<<maxMovables | 1<<i
		all, most = all+single, most+it.size
		for size := min(most, half); size >= it.size; size-- {
			l.bySize[size] = mergeExtended(l.bySize[size], l.bySize[size-it.size], single)
		}
	}
	// The larger subsets are the complements of the smaller ones, in reverse order.
	for size := half + 1; size <= most; size++ {
		rests := l.bySize[most-size]
		list := l.bySize[size][:len(rests)]
		for i, rest := range rests {
			list[len(list)-1-i] = all - rest
		}
		l.bySize[size] = list
	}
}

// allocate empties the lists and gives each the room that it will need.
func (l *subsets) allocate(items []item) {
	l.counts = append(l.counts[:0], 1)
	for _, it := range items {
		l.counts = append(l.counts, make([]int, it.size)...)
		for size := len(l.counts) - 1; size >= it.size; size-- {
			l.counts[size] += l.counts[size-it.size]
		}
	}
	l.store = slices.Grow(l.store[:0], 1<<len(items))
	l.bySize = slices.Grow(l.bySize[:0], len(l.counts))
	at := 0
	for _, count := range l.counts {
		l.bySize = append(l.bySize, l.store[at:at:at+count])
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

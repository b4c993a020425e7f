package ranks

import (
	"cmp"
	"slices"
)

// An item is a player's or a clan's place in an order: highest first, then highest second.
type item struct {
	first  float64
	second float32
	index  uint32
}

// An order is a sorted list. A flat slice gives any page at once and any rank by binary search,
// and merging a match's few changes into it is one pass at the speed of memory.
type order struct {
	items []item
	clock uint32 // of the ledger, when the list last caught up
	// place gives what belongs in the list now; tie orders those whose numbers are equal.
	place func(index uint32) (item, bool)
	tie   func(a, b uint32) int
}

func (o *order) compare(a, b item) int {
	switch {
	case a.first != b.first:
		return cmp.Compare(b.first, a.first)
	case a.second != b.second:
		return cmp.Compare(b.second, a.second)
	default:
		return o.tie(a.index, b.index)
	}
}

// sort gives the items of those among indexes that belong in the list, in its order.
func (o *order) sort(indexes []uint32) (items []item) {
	for _, index := range indexes {
		if it, belongs := o.place(index); belongs {
			items = append(items, it)
		}
	}
	slices.SortFunc(items, o.compare)
	return items
}

// catchUp places anew whatever was touched since it last did.
func (o *order) catchUp(clock uint32, touched []uint32) []item {
	if o.clock == clock {
		return o.items
	}
	since := o.clock
	var changed []uint32
	for index, at := range touched {
		if at > since {
			changed = append(changed, uint32(index))
		}
	}
	fresh := o.sort(changed)
	kept := 0
	for _, it := range o.items {
		if touched[it.index] <= since {
			o.items[kept] = it
			kept++
		}
	}
	o.items = append(o.items[:kept], fresh...)
	for before, it := range slices.Backward(fresh) {
		at, _ := slices.BinarySearchFunc(o.items[:kept], it, o.compare)
		copy(o.items[at+before+1:], o.items[at:kept])
		o.items[at+before], kept = it, at
	}
	o.clock = clock
	return o.items
}

// rank is the position of index, from 1, in a list that has caught up. It is zero for one that does not belong.
func (o *order) rank(index uint32) Rank {
	it, belongs := o.place(index)
	if !belongs {
		return 0
	}
	at, _ := slices.BinarySearchFunc(o.items, it, o.compare)
	return Rank(at + 1)
}

// bounds gives the page's part of a list of n.
func (p Page) bounds(n int) (from, to int) {
	from = min(max(p.Offset, 0), n)
	if p.Limit <= 0 {
		return from, n
	}
	return from, from + min(p.Limit, n-from)
}

package lobby

import "slices"

// shortReach is how far from its own rank a range may reach and count as narrow. Its exact value matters little.
const shortReach = 4096

// index finds the entries that suit a searcher. It keeps narrow and wide ranges apart. Those with wide ones
// soon match, so they are few; those with narrow ones pile up, but need only be looked for near the searcher's own rank.
type index struct{ narrow, wide blockList }

func (x *index) listOf(e entry) *blockList {
	if e.rank-e.rankMin <= shortReach && e.rankMax-e.rank <= shortReach {
		return &x.narrow
	}
	return &x.wide
}

func (x *index) add(e entry)    { x.listOf(e).add(e) }
func (x *index) remove(e entry) { x.listOf(e).remove(e) }

// suiting returns the other entries that suit e, by rank and then arrival. It reuses the memory of room.
func (x *index) suiting(e entry, room group) group {
	found := x.wide.suiting(e, room[:0])
	wide := len(found)
	e.rankMin, e.rankMax = max(e.rankMin, e.rank-shortReach), min(e.rankMax-shortReach, e.rank)+shortReach // no overflow
	if found = x.narrow.suiting(e, found); wide > 0 && len(found) > wide {
		slices.SortFunc(found, func(a, b entry) int {
			if a.before(&b) {
				return -1
			}
			return 1
		})
	}
	return found
}

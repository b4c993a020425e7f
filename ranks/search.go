package ranks

import (
	"slices"
	"strings"
)

// gramSize is the longest run of bytes that the search index lists players under.
const gramSize = 3

// A searchIndex lists players under every short run of bytes in their names. Lists only grow,
// so a listed player is a candidate whose names must still be checked.
type searchIndex struct {
	clock  uint32
	names  []string // by player index: folded, each followed by a line feed
	grams  map[gram][]uint32
	marked []uint64 // one bit a player, for the search under way
}

type gram uint32

func toGram(text string) gram {
	g := gram(1)
	for i := range len(text) {
		g = g<<8 | gram(text[i])
	}
	return g
}

func (x *searchIndex) catchUp(l *ledger) {
	if x.clock == l.clock {
		return
	}
	if x.grams == nil {
		x.grams = map[gram][]uint32{}
	}
	x.names = append(x.names, make([]string, len(l.players)-len(x.names))...)
	x.marked = append(x.marked, make([]uint64, len(l.players)/64+1-len(x.marked))...)
	var joined []byte
	for index, at := range l.touched {
		if at <= x.clock {
			continue
		}
		joined = joined[:0]
		for _, n := range l.players[index].names {
			joined = append(append(joined, n.folded...), '\n')
			if !strings.Contains(x.names[index], n.folded) {
				x.add(uint32(index), n.folded)
			}
		}
		if x.names[index] != string(joined) {
			x.names[index] = string(joined)
		}
	}
	x.clock = l.clock
}

func (x *searchIndex) add(index uint32, folded string) {
	for from := range len(folded) {
		for to := from + 1; to <= min(from+gramSize, len(folded)); to++ {
			g := toGram(folded[from:to])
			if list := x.grams[g]; len(list) == 0 || list[len(list)-1] != index {
				x.grams[g] = append(list, index)
			}
		}
	}
}

// mark sets the bits of the players listed under the rarest run in text, and says whether there are any.
func (x *searchIndex) mark(text string) bool {
	size := min(gramSize, len(text))
	rarest := x.grams[toGram(text[:size])]
	for from := 1; from+size <= len(text) && len(rarest) > 0; from++ {
		if list := x.grams[toGram(text[from:from+size])]; len(list) < len(rarest) {
			rarest = list
		}
	}
	clear(x.marked)
	for _, index := range rarest {
		x.marked[index/64] |= 1 << (index % 64)
	}
	return len(rarest) > 0
}

// collect appends the players among items whose names hold text, until there are enough.
func (x *searchIndex) collect(found []uint32, items []item, reverse bool, text string, enough int) []uint32 {
	at, step := 0, 1
	if reverse {
		at, step = len(items)-1, -1
	}
	for marked := x.marked; at >= 0 && at < len(items); at += step {
		if index := items[at].index; marked[index/64]&(1<<(index%64)) != 0 && strings.Contains(x.names[index], text) {
			if found = append(found, index); len(found) == enough {
				break
			}
		}
	}
	return found
}

func (b *board) search(q BoardQuery) Board {
	l, text := b.ledger, fold(q.Search)
	l.search.catchUp(l)
	_, end := q.bounds(len(l.players))
	enough := max(end+1, MaxFound) + 1
	var found []uint32
	if !strings.Contains(text, "\n") && l.search.mark(text) {
		for _, o := range [2]*order{&b.ranked[q.Sort], &b.unranked[q.Sort]} {
			if len(found) < enough {
				found = l.search.collect(found, l.sorted(o), q.Reverse, text, enough)
			}
		}
	}
	page := Board{Rows: []Row{}, Total: min(len(found), enough-1), More: len(found) == enough}
	from, to := q.bounds(page.Total)
	page.Rows = slices.Grow(page.Rows, to-from)
	for _, index := range found[from:to] {
		page.Rows = append(page.Rows, b.row(l.players[index]))
	}
	return page
}

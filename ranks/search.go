package ranks

import (
	"cmp"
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

func (x *searchIndex) mark(players []uint32) {
	clear(x.marked)
	for _, index := range players {
		x.marked[index/64] |= 1 << (index % 64)
	}
}

func (x *searchIndex) unmarked(index uint32) bool { return x.marked[index/64]&(1<<(index%64)) == 0 }

// candidates gives the players listed under the rarer runs in text. It may give one twice.
func (x *searchIndex) candidates(text string) []uint32 {
	size := min(gramSize, len(text))
	var lists [][]uint32
	for from := 0; from+size <= len(text); from++ {
		lists = append(lists, x.grams[toGram(text[from:from+size])])
	}
	slices.SortFunc(lists, func(a, b []uint32) int { return cmp.Compare(len(a), len(b)) })
	players := slices.Clone(lists[0])
	for _, list := range lists[1:] {
		if len(list) > 50*len(players) { // checking their names is now the cheaper way
			break
		}
		x.mark(list)
		players = slices.DeleteFunc(players, x.unmarked)
	}
	return players
}

// collect appends the marked players among items whose names hold text, until there are enough.
func (x *searchIndex) collect(found []uint32, items []item, reverse bool, text string, enough int) []uint32 {
	at, step := 0, 1
	if reverse {
		at, step = len(items)-1, -1
	}
	for ; at >= 0 && at < len(items); at += step {
		if index := items[at].index; !x.unmarked(index) && strings.Contains(x.names[index], text) {
			if found = append(found, index); len(found) == enough {
				break
			}
		}
	}
	return found
}

// matching gives the board's players whose names hold q.Search, in order, until there are enough.
// A few candidates are sorted. Many are picked from the sorted lists, and the more there are the sooner that ends.
func (b *board) matching(q BoardQuery, enough int) (found []uint32) {
	const few = 200
	l, x, text := b.ledger, &b.ledger.search, fold(q.Search)
	if len(text) > 2*maxText || strings.Contains(text, "\n") {
		return nil
	}
	x.catchUp(l)
	candidates := x.candidates(text)
	x.mark(candidates)
	for _, o := range [2]*order{&b.ranked[q.Sort], &b.unranked[q.Sort]} {
		switch {
		case len(found) == enough:
		case len(candidates) <= few:
			found = x.collect(found, slices.Compact(o.sort(candidates)), q.Reverse, text, enough)
		default:
			found = x.collect(found, l.sorted(o), q.Reverse, text, enough)
		}
	}
	return found
}

func (b *board) search(q BoardQuery) Board {
	_, end := q.bounds(len(b.ledger.players))
	counted := max(end+1, MaxFound)
	found := b.matching(q, counted+1)
	page := Board{Total: min(len(found), counted), More: len(found) > counted}
	from, to := q.bounds(page.Total)
	page.Rows = make([]Row, 0, to-from)
	for _, index := range found[from:to] {
		page.Rows = append(page.Rows, b.row(b.ledger.players[index]))
	}
	return page
}

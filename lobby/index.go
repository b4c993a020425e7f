package lobby

import (
	"slices"
	"sort"
)

// blockSize trades the entries that a change moves against the blocks that a wide search passes.
const blockSize = 64

// entry is a copy of a ticket's terms, which spares a search a cache miss for each player it looks at.
type entry struct {
	terms
	seq    uint64
	player *player
}

func (p *player) entry() entry { return entry{p.ticket.terms, p.ticket.seq, p} }

func (a entry) before(b entry) bool { return a.rank < b.rank || a.rank == b.rank && a.seq < b.seq }

// index holds the searching players by rank, then arrival. They are cut into blocks, and each block knows
// the widest range of ranks that is wanted in it, so a search skips the blocks where nobody would have the searcher.
type index struct {
	blocks []block // none is empty
	len    int
}

type block struct {
	firstRank, rankMin, rankMax int32
	firstSeq                    uint64
	entries                     []entry
}

func newBlock(entries []entry) block {
	b := block{firstRank: entries[0].rank, firstSeq: entries[0].seq, rankMin: unranked, entries: entries}
	for i := range entries {
		b.rankMin, b.rankMax = min(b.rankMin, entries[i].rankMin), max(b.rankMax, entries[i].rankMax)
	}
	return b
}

// blockOf returns the block in which e is or belongs.
func (x *index) blockOf(e entry) int {
	return max(0, sort.Search(len(x.blocks), func(i int) bool {
		return e.before(entry{terms: terms{rank: x.blocks[i].firstRank}, seq: x.blocks[i].firstSeq})
	})-1)
}

func (b *block) place(e entry) int {
	return sort.Search(len(b.entries), func(i int) bool { return !b.entries[i].before(e) })
}

func (x *index) add(p *player) {
	e := p.entry()
	x.len++
	if len(x.blocks) == 0 {
		x.blocks = append(x.blocks, newBlock([]entry{e}))
		return
	}
	i := x.blockOf(e)
	entries := slices.Insert(x.blocks[i].entries, x.blocks[i].place(e), e)
	if len(entries) == blockSize {
		upper := append(make([]entry, 0, blockSize), entries[blockSize/2:]...)
		x.blocks = slices.Insert(x.blocks, i+1, newBlock(upper))
		entries = slices.Delete(entries, blockSize/2, blockSize)
	}
	x.blocks[i] = newBlock(entries)
}

func (x *index) remove(p *player) {
	e := p.entry()
	x.len--
	i := x.blockOf(e)
	at := x.blocks[i].place(e)
	if entries := slices.Delete(x.blocks[i].entries, at, at+1); len(entries) > 0 {
		x.blocks[i] = newBlock(entries)
	} else {
		x.blocks = slices.Delete(x.blocks, i, i+1)
	}
}

// suiting returns the other players who suit p, in the order of the index.
func (x *index) suiting(p *player) []entry {
	var found []entry
	t := p.ticket.terms
	blocks := x.blocks[x.blockOf(entry{terms: terms{rank: t.rankMin}}):]
	for i := range blocks {
		b := &blocks[i]
		if b.firstRank > t.rankMax {
			break
		}
		if t.rank < b.rankMin || t.rank > b.rankMax {
			continue
		}
		for j := range b.entries {
			if e := &b.entries[j]; t.suits(e.terms) && e.player != p {
				found = append(found, *e)
			}
		}
	}
	return found
}

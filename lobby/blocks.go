package lobby

import (
	"slices"
	"sort"
)

// blockSize trades the entries that a search reads in vain against the blocks that a wide search passes.
const blockSize = 32

// blockList holds entries by rank, then arrival. They are cut into blocks, and each block's span says which ranks
// anyone in it would play with, so a search skips the blocks where nobody would have the searcher.
type blockList struct {
	blocks [][]entry // none is empty
	spans  []span    // of each block; apart from them, so that a search runs through little memory
}

type span struct {
	firstRank        int32
	rankMin, rankMax int32
}

func spanOf(block []entry) span {
	s := span{firstRank: block[0].rank, rankMin: unranked}
	for i := range block {
		s.rankMin, s.rankMax = min(s.rankMin, block[i].rankMin), max(s.rankMax, block[i].rankMax)
	}
	return s
}

func (a *entry) before(b *entry) bool { return a.rank < b.rank || a.rank == b.rank && a.seq < b.seq }

// blockOf returns the block in which e is or belongs.
func (x *blockList) blockOf(e *entry) int {
	return max(0, sort.Search(len(x.spans), func(i int) bool {
		if first := x.spans[i].firstRank; first != e.rank {
			return first > e.rank
		}
		return x.blocks[i][0].seq > e.seq
	})-1)
}

func placeIn(block []entry, e *entry) int {
	i := 0
	for i < len(block) && block[i].before(e) {
		i++
	}
	return i
}

func (x *blockList) add(e entry) {
	if len(x.blocks) == 0 {
		x.insertBlock(0, []entry{e})
		return
	}
	i := x.blockOf(&e)
	block := slices.Insert(x.blocks[i], placeIn(x.blocks[i], &e), e)
	if len(block) == blockSize {
		x.insertBlock(i+1, block[blockSize/2:])
		block = block[:blockSize/2]
	}
	x.blocks[i], x.spans[i] = block, spanOf(block)
}

func (x *blockList) insertBlock(i int, entries []entry) {
	x.blocks = slices.Insert(x.blocks, i, append(make([]entry, 0, blockSize), entries...))
	x.spans = slices.Insert(x.spans, i, spanOf(entries))
}

func (x *blockList) remove(e entry) {
	i := x.blockOf(&e)
	at := placeIn(x.blocks[i], &e)
	x.blocks[i] = slices.Delete(x.blocks[i], at, at+1)
	if i+1 < len(x.blocks) && len(x.blocks[i])+len(x.blocks[i+1]) <= blockSize*3/4 {
		x.blocks[i] = append(x.blocks[i], x.blocks[i+1]...)
		x.deleteBlock(i + 1)
	}
	if len(x.blocks[i]) > 0 {
		x.spans[i] = spanOf(x.blocks[i])
	} else {
		x.deleteBlock(i)
	}
}

func (x *blockList) deleteBlock(i int) {
	x.blocks, x.spans = slices.Delete(x.blocks, i, i+1), slices.Delete(x.spans, i, i+1)
}

// suiting appends to found the other entries that suit e, in order.
func (x *blockList) suiting(e entry, found group) group {
	first := x.blockOf(&entry{terms: terms{rank: e.rankMin}})
	for i, s := range x.spans[first:] {
		if s.firstRank > e.rankMax {
			break
		}
		// One unsigned comparison, which is nearly always false, where two signed ones would be a coin toss for the processor.
		if uint32(e.rank-s.rankMin) <= uint32(s.rankMax-s.rankMin) {
			found = group(x.blocks[first+i]).suiting(e, found)
		}
	}
	return found
}

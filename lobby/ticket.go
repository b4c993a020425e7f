package lobby

import (
	"cmp"
	"math"
	"time"
)

// Wish is a request for a random match.
type Wish struct {
	Least, Most int           // players in the match, the sender included
	Timeout     time.Duration // how long to wait for more once there are Least
	// RankMin and RankMax bound the others' ranks. Zero is no bound.
	// An unranked player comes after every rank, so any RankMax shuts them out.
	RankMin, RankMax int
}

// unranked is the rank of a player who has none.
const unranked = math.MaxInt32

func (w Wish) check() error {
	switch {
	case w.Least < 1 || w.Least > w.Most || w.Most > MaxPlayers:
		return Refuse(BadRequest, "min and max must be from 1 to %d, and min no more than max.", MaxPlayers)
	case w.Timeout < 0 || w.Timeout > MaxTimeout:
		return Refuse(BadRequest, "timeout_s must be from 0 to %.0f.", MaxTimeout.Seconds())
	case w.RankMin < 0 || w.RankMax < 0 || w.RankMax > 0 && w.RankMin > w.RankMax:
		return Refuse(BadRequest, "rank_min and rank_max must be positive, and rank_min no more than rank_max.")
	}
	return nil
}

// terms are the part of a request that decides who can play with whom. They are small, so that the index can scan them.
type terms struct {
	rank, rankMin, rankMax int32
	least, most            int16
}

func (w Wish) terms(rank int) terms {
	bound := func(r int) int32 { return int32(min(r, unranked-1)) }
	t := terms{rank: unranked, rankMin: bound(w.RankMin), rankMax: unranked, least: int16(w.Least), most: int16(w.Most)}
	if rank > 0 {
		t.rank = bound(rank)
	}
	if w.RankMax > 0 {
		t.rankMax = bound(w.RankMax)
	}
	return t
}

// suits reports whether each fits the other's range of ranks, and some size of match is right for both.
func (a terms) suits(b terms) bool {
	return b.rankMin <= a.rank && a.rank <= b.rankMax && a.rankMin <= b.rank && b.rank <= a.rankMax &&
		a.least <= b.most && b.least <= a.most
}

func (a terms) takesSize(n int) bool { return int(a.least) <= n && n <= int(a.most) }

// entry is all that a search reads of a request. It holds no pointer, so the garbage collector passes over the index.
type entry struct {
	terms
	slot int32  // of its player in Lobby.searchers
	seq  uint64 // order of arrival
}

// ticket is a random request that is waiting.
type ticket struct {
	entry
	loose   bool // is in Lobby.loose
	timeout time.Duration
	due     time.Time // when this player's timeout runs out; zero unless the match is counting down
	expires time.Time
}

// jointEntry stands for players who are in one match: it is the first of them, wanting only what they all want.
// Whoever suits them all suits it.
func jointEntry(players []*player) entry {
	e := players[0].ticket.entry
	for _, p := range players[1:] {
		t := &p.ticket
		e.rankMin, e.rankMax = max(e.rankMin, t.rankMin), min(e.rankMax, t.rankMax)
		e.least, e.most = max(e.least, t.least), min(e.most, t.most)
	}
	return e
}

// searchers gives each searching player a slot, by which an entry finds them.
type searchers struct {
	slots []searcher
	spare []int32
}

type searcher struct {
	player *player
	joint  terms // of a loose player's match, here so that most matches are ruled out without a cache miss on each member
}

func (s *searchers) add(p *player) (slot int32) {
	if last := len(s.spare) - 1; last >= 0 {
		slot, s.spare = s.spare[last], s.spare[:last]
		s.slots[slot].player = p
		return slot
	}
	s.slots = append(s.slots, searcher{player: p})
	return int32(len(s.slots) - 1)
}

func (s *searchers) remove(slot int32) { s.slots[slot], s.spare = searcher{}, append(s.spare, slot) }

func (s *searchers) of(e entry) *player { return s.slots[e.slot].player }

func (s *searchers) count() int { return len(s.slots) - len(s.spare) }

// sizes returns the sizes of match that are right for all of these searching players.
func sizes(players []*player) (least, most int) {
	most = MaxPlayers
	for _, p := range players {
		least, most = max(least, int(p.ticket.least)), min(most, int(p.ticket.most))
	}
	return least, most
}

func firstCome(a, b *player) int { return cmp.Compare(a.ticket.seq, b.ticket.seq) }

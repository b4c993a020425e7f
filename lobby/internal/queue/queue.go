// Package queue sorts the players who search for a random match into compatible groups, first come, first matched.
//
// Every ticket is in a group, so that its owner sees who has been found so far. A group that is short of players is
// provisional: its tickets move whenever they can complete another group. A group that has enough players stays
// together, and accepts more only if it still has enough afterwards.
package queue

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// Unranked is the rank of a player who has none, and the RankMax that admits them.
const Unranked = math.MaxInt32

// Terms decide who can play with whom.
type Terms struct {
	Rank             int32
	RankMin, RankMax int32 // of the others
	Min, Max         int16 // players in the match
}

// Admits reports whether a rank is within the range that t asks for.
func (t *Terms) Admits(rank int32) bool { return t.RankMin <= rank && rank <= t.RankMax }

// compatible reports whether each fits the other's range of ranks, and some size of match is right for both.
func (t *Terms) compatible(o *Terms) bool {
	return t.Admits(o.Rank) && o.Admits(t.Rank) && t.Min <= o.Max && o.Min <= t.Max
}

// Ticket is one player's request. Its fields must not change while it is in a Queue.
type Ticket[P any] struct {
	Terms
	Seq   uint64 // order of arrival; a ticket that is added again keeps its place
	Owner P
	group *Group[P]
}

// Group returns the group that t is in, or nil while it is in no Queue.
func (t *Ticket[P]) Group() *Group[P] { return t.group }

// Group is a set of tickets that are all compatible with each other.
type Group[P any] struct {
	ID      uint64
	Tickets []*Ticket[P] // in order of arrival
	Enough  bool         // has reached the least size that all of them accept
}

// Terms returns the ranks and sizes that all of the group's tickets accept.
func (g *Group[P]) Terms() Terms { return commonTerms(g.Tickets) }

// Queue holds the waiting tickets. The zero value is empty.
type Queue[P any] struct {
	entries []entry[P] // by rank, then arrival
	groups  uint64     // the last group ID
}

// entry copies a ticket's terms, so that a scan of the queue reads contiguous memory.
type entry[P any] struct {
	Terms
	ticket *Ticket[P]
}

// Len returns the number of tickets.
func (q *Queue[P]) Len() int { return len(q.entries) }

// Add queues a ticket, and returns the groups that have changed, oldest first.
func (q *Queue[P]) Add(t *Ticket[P]) []*Group[P] {
	q.entries = slices.Insert(q.entries, q.index(t), entry[P]{t.Terms, t})
	t.group = q.newGroup()
	t.group.Tickets = []*Ticket[P]{t}
	return q.regroup(t.group)
}

// Remove takes a ticket out, and returns the groups that have changed, oldest first.
func (q *Queue[P]) Remove(t *Ticket[P]) []*Group[P] {
	g := t.group
	g.remove(t)
	q.delete(t)
	g.Enough = len(g.Tickets) > 0 && len(g.Tickets) >= int(g.Terms().Min)
	return q.regroup(g)
}

// Take removes a whole group from the queue. No other group changes.
func (q *Queue[P]) Take(g *Group[P]) {
	for _, t := range g.Tickets {
		q.delete(t)
	}
	g.Tickets = nil
}

func (q *Queue[P]) index(t *Ticket[P]) int {
	i, _ := slices.BinarySearchFunc(q.entries, t, func(e entry[P], t *Ticket[P]) int {
		return cmp.Or(cmp.Compare(e.Rank, t.Rank), compareArrival(e.ticket, t))
	})
	return i
}

func (q *Queue[P]) delete(t *Ticket[P]) {
	i := q.index(t)
	q.entries, t.group = slices.Delete(q.entries, i, i+1), nil
}

func (q *Queue[P]) newGroup() *Group[P] {
	q.groups++
	return &Group[P]{ID: q.groups}
}

func (g *Group[P]) remove(t *Ticket[P]) {
	g.Tickets = slices.DeleteFunc(g.Tickets, func(other *Ticket[P]) bool { return other == t })
}

// candidates returns the other tickets that are compatible with all of core, sorted by rank.
func (q *Queue[P]) candidates(core []*Ticket[P]) (found []*Ticket[P]) {
	terms := commonTerms(core)
	from := sort.Search(len(q.entries), func(i int) bool { return q.entries[i].Rank >= terms.RankMin })
	for i := from; i < len(q.entries) && q.entries[i].Rank <= terms.RankMax; i++ {
		if e := &q.entries[i]; e.RankMin <= terms.Rank && terms.Rank <= e.RankMax && compatibleWithAll(e.ticket, core) &&
			!slices.Contains(core, e.ticket) {
			found = append(found, e.ticket)
		}
	}
	return found
}

// regroup makes every group that a change to g has made possible.
func (q *Queue[P]) regroup(g *Group[P]) []*Group[P] {
	changed := []*Group[P]{g}
	if g.Enough {
		changed = q.grow(g.Tickets[0], changed)
	}
	for _, t := range slices.Clone(g.Tickets) {
		if !t.group.Enough {
			changed = q.grow(t, changed)
		}
	}
	for i := 0; i < len(changed); i++ { // changed grows inside the loop
		if short := changed[i]; !short.Enough && len(short.Tickets) > 0 {
			changed = q.mergeShort(short, changed)
		}
	}
	changed = slices.DeleteFunc(changed, func(g *Group[P]) bool { return len(g.Tickets) == 0 })
	slices.SortFunc(changed, func(a, b *Group[P]) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(changed)
}

// grow gets t into a group that has enough, if there can be one, and adds to that group while more fit.
func (q *Queue[P]) grow(t *Ticket[P], changed []*Group[P]) []*Group[P] {
	for {
		core := []*Ticket[P]{t}
		if t.group.Enough {
			core = t.group.Tickets
		}
		more, ok := bestAddition(core, q.candidates(core))
		if !ok || len(more) == 0 && t.group.Enough {
			return changed
		}
		changed = q.merge(slices.Concat(core, more), changed)
		t.group.Enough = true
	}
}

// mergeShort merges g, which is short of players, with the oldest compatible group that is also short.
func (q *Queue[P]) mergeShort(g *Group[P], changed []*Group[P]) []*Group[P] {
	var oldest *Ticket[P]
	for _, t := range q.candidates(g.Tickets) {
		if (oldest == nil || t.Seq < oldest.Seq) && !t.group.Enough && allCompatible(t.group.Tickets, g.Tickets) {
			oldest = t
		}
	}
	if oldest == nil {
		return changed
	}
	return q.merge(slices.Concat(oldest.group.Tickets, g.Tickets), changed)
}

// merge makes one group of exactly these tickets. It reuses the ID of the oldest group that this leaves empty.
func (q *Queue[P]) merge(tickets []*Ticket[P], changed []*Group[P]) []*Group[P] {
	var target *Group[P]
	for _, t := range tickets {
		g := t.group
		g.Enough = false
		if g.remove(t); len(g.Tickets) == 0 && (target == nil || g.ID < target.ID) {
			target = g
		}
		if !slices.Contains(changed, g) {
			changed = append(changed, g)
		}
	}
	if target == nil {
		target = q.newGroup()
	}
	slices.SortFunc(tickets, compareArrival)
	target.Tickets = tickets
	for _, t := range tickets {
		t.group = target
	}
	return append(changed, target)
}

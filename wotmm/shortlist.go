package wotmm

import "slices"

// An order describes the battle to search for.
type order struct {
	queue      *queue
	teamSize   int
	limits     *limits
	anchor     *ticket  // must be in it, unless nil
	held       queueSet // these queues keep their vehicles
	intake     int
	byTemplate bool
	effort     int
}

func (o *order) hides(t *ticket) bool { return t.queues&o.held != 0 && t.stage < urgent }

// A shortlist is the tickets that a search chooses from. It is drawn from the fronts
// of the lanes, so its cost does not depend on how many wait behind.
type shortlist struct {
	tickets []*ticket // the wished ones, then spares; in each part, alike ones oldest first
	wished  int       // how many would play if there were no rules
	seats   int       // players on the list
	cut     bool      // the queue has taken in more than are on the list

	heads   [numLanes]*ticket // each lane's first ticket that is not on the list
	scanned [numLanes]int
	taken   [numLanes]int
	keys    []uint64
}

// draw lists the anchor, then the longest waits that have a slot in the template, then the longest
// waits of any kind, up to a full battle; and then so many spares from each lane.
func (l *shortlist) draw(o *order, spares int) {
	*l = shortlist{tickets: l.tickets[:0], keys: l.keys}
	for lane := range numLanes {
		l.advance(o, lane)
	}
	var filled tally
	if o.anchor != nil {
		l.tickets = append(l.tickets, o.anchor)
		filled.add(&o.anchor.group, 1)
	}
	if o.byTemplate {
		l.wish(o, &filled, true)
	}
	l.wish(o, &filled, false)
	l.wished, l.seats = len(l.tickets), filled.size
	for lane := range numLanes {
		for n := 0; n < spares && l.heads[lane] != nil; n++ {
			l.seats += l.take(o, lane).group.Size
		}
		l.cut = l.cut || l.heads[lane] != nil
		o.queue.lanes[lane].sweep(l.scanned[lane])
	}
}

func (l *shortlist) wish(o *order, filled *tally, byTemplate bool) {
	const never = ^uint64(0)
	var turns [numLanes]uint64
	turn := func(lane int) uint64 {
		if l.heads[lane] == nil {
			return never
		}
		return l.heads[lane].turn
	}
	for lane := range turns {
		turns[lane] = turn(lane)
	}
	for seats := 2 * o.teamSize; filled.size < seats; {
		lane := 0
		for i := range turns {
			if turns[i] < turns[lane] {
				lane = i
			}
		}
		if turns[lane] == never {
			return
		}
		t := l.heads[lane]
		if filled.size+t.group.Size > seats || t.spgs > 0 && float64(filled.traits[spgs]+int64(t.spgs)) > 2*o.limits.MaxSPGs ||
			byTemplate && t.stage == fresh && !o.queue.template.hasSlot(t, filled, seats) {
			turns[lane] = never
			continue
		}
		filled.add(&l.take(o, lane).group, 1)
		turns[lane] = turn(lane)
	}
}

func (l *shortlist) take(o *order, lane int) *ticket {
	t := l.heads[lane]
	l.tickets = append(l.tickets, t)
	l.taken[lane]++
	l.advance(o, lane)
	return t
}

func (l *shortlist) advance(o *order, lane int) {
	l.heads[lane] = nil
	if l.taken[lane] == o.intake {
		return
	}
	for _, t := range o.queue.lanes[lane][l.scanned[lane]:] {
		l.scanned[lane]++
		if !t.gone && t != o.anchor && !o.hides(t) {
			l.heads[lane] = t
			return
		}
	}
}

// A kind is the tickets of a shortlist that no rule can tell apart. A search need only choose how many of each play.
type kind struct {
	tickets []*ticket // in the order in which they get a seat
	wished  int
	least   int
	count   int // chosen so far
	// Players in the later kinds.
	laterSeats, laterWished int
}

// sort fills kinds in the order in which a battle is filled, using sorted for their tickets.
func (l *shortlist) sort(anchor *ticket, kinds []kind, sorted []*ticket) ([]kind, []*ticket) {
	l.keys = l.keys[:0]
	for i, t := range l.tickets {
		l.keys = append(l.keys, t.slot|uint64(i))
	}
	slices.Sort(l.keys)
	kinds, sorted = kinds[:0], slices.Grow(sorted[:0], len(l.keys))
	for n, key := range l.keys {
		i := int(uint16(key))
		t := l.tickets[i]
		sorted = append(sorted, t)
		if n == 0 || !t.like(sorted[n-1]) {
			kinds = append(kinds, kind{tickets: sorted[n:n]})
		}
		k := &kinds[len(kinds)-1]
		k.tickets = k.tickets[:len(k.tickets)+1]
		if i < l.wished {
			k.wished++
		}
		if t == anchor {
			k.least = 1
		}
	}
	for i := len(kinds) - 1; i > 0; i-- {
		k, size := &kinds[i], kinds[i].tickets[0].group.Size
		kinds[i-1].laterSeats = k.laterSeats + len(k.tickets)*size
		kinds[i-1].laterWished = k.laterWished + k.wished*size
	}
	return kinds, sorted
}

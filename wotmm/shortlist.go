package wotmm

import "slices"

// searchParams describe the battle to search for.
type searchParams struct {
	queue      *queue
	teamSize   int
	limits     *limits
	required   *ticket // must be in it, unless nil
	skipHeld   bool    // leave held tickets to the queue that holds them
	laneLimits *[numLanes]int
	byTemplate bool
	effort     int
}

func (o *searchParams) spgLimit() int { return o.limits.spgLimit(o.teamSize) }

func (o *searchParams) skips(t *ticket) bool { return o.skipHeld && t.held }

// A shortlist is the tickets that a search chooses from. It is drawn from the fronts
// of the lanes, so its cost does not depend on how many wait behind.
type shortlist struct {
	tickets   []*ticket // the preferred ones, then spares; in each part, equivalent tickets are oldest first
	preferred int       // how many would play if there were no rules
	seats     int       // players on the list
	truncated bool      // the queue has more tickets than are on the list

	// A lane's head is its first ticket that is not on the list. Its key is its seq, with the lane in the low bits.
	headKeys [numLanes]uint64
	scanned  [numLanes]int // up to and including the head
	stale    [numLanes]bool
	taken    [numLanes]int
}

const noTicket = ^uint64(0)

// build lists the required ticket, then the longest waits that have a slot in the template, then the longest waits of
// any kind, up to a full battle. Last it adds up to spares tickets from each lane.
func (l *shortlist) build(o *searchParams, spares int) {
	*l = shortlist{tickets: l.tickets[:0]}
	for lane := range numLanes {
		l.advance(o, lane)
	}
	var filled totals
	if o.required != nil {
		l.tickets = append(l.tickets, o.required)
		filled.add(&o.required.group, 1)
	}
	if o.byTemplate {
		l.addPreferred(o, &filled, true)
	}
	l.addPreferred(o, &filled, false)
	l.preferred, l.seats = len(l.tickets), filled.size
	for lane := range numLanes {
		for n := 0; n < spares && l.headKeys[lane] != noTicket; n++ {
			l.seats += l.take(o, lane).group.Size
		}
		l.truncated = l.truncated || l.headKeys[lane] != noTicket
		if l.stale[lane] {
			o.queue.lanes[lane].compact(l.scanned[lane])
		}
	}
}

// addCounterpart searches the required ticket's whole lane for a vehicle just like it, which would fit the opposite slot.
func (l *shortlist) addCounterpart(o *searchParams) {
	if o.required == nil || o.required.group.Size > 1 {
		return
	}
	for _, t := range o.queue.lanes[o.required.lane] {
		if !t.removed && t != o.required && !o.skips(t) && t.equivalent(o.required) {
			if !slices.Contains(l.tickets, t) {
				l.tickets = append(l.tickets, t)
			}
			return
		}
	}
}

func (l *shortlist) addPreferred(o *searchParams, filled *totals, byTemplate bool) {
	keys, spgLimit := l.headKeys, o.spgLimit()
	for seats := 2 * o.teamSize; filled.size < seats; {
		first := min(keys[0], keys[1], keys[2], keys[3], keys[4], keys[5], keys[6], keys[7])
		if first == noTicket {
			return
		}
		lane := int(first % numLanes)
		t := l.head(o, lane)
		if filled.size+t.group.Size > seats || int(filled.traits[spgs])+int(t.spgs) > spgLimit ||
			byTemplate && t.stage == fresh && !o.queue.template.hasSlot(t, filled, seats) {
			keys[lane] = noTicket
			continue
		}
		filled.add(&l.take(o, lane).group, 1)
		keys[lane] = l.headKeys[lane]
	}
}

func (l *shortlist) head(o *searchParams, lane int) *ticket {
	return o.queue.lanes[lane][l.scanned[lane]-1]
}

func (l *shortlist) take(o *searchParams, lane int) *ticket {
	t := l.head(o, lane)
	l.tickets = append(l.tickets, t)
	l.taken[lane]++
	l.advance(o, lane)
	return t
}

func (l *shortlist) advance(o *searchParams, lane int) {
	l.headKeys[lane] = noTicket
	if l.taken[lane] == o.laneLimits[lane] {
		return
	}
	for _, t := range o.queue.lanes[lane][l.scanned[lane]:] {
		l.scanned[lane]++
		if t.removed {
			l.stale[lane] = true
		} else if t != o.required && !o.skips(t) {
			l.headKeys[lane] = t.seq*numLanes + uint64(lane)
			return
		}
	}
}

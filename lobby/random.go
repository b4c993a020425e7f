package lobby

import (
	"slices"
	"strconv"
	"time"
)

// A searching player is always in a match, so that they see who has been found so far. Until it reaches its least
// that match is only a likely one: its players are taken from it whenever they can complete another.
// A match that is counting down stays together, and takes in only those who keep it at or above its least.

// Search asks for a random match.
func (l *Lobby) Search(id PlayerID, wish Wish) error {
	p, err := l.free(id)
	if err != nil {
		return err
	}
	if err := wish.check(); err != nil {
		return err
	}
	l.leave(p)
	p.ticket = ticket{entry: entry{wish.terms(p.Rank), l.searchers.add(p), l.next()}, timeout: wish.Timeout, expires: l.now.Add(MaxWait)}
	if !l.expiry.running() {
		l.timers.set(&l.expiry, l.now.Add(time.Minute), l.expireSearches)
	}
	l.newMatch(Random).seat(p)
	l.rematch(p.match)
	return nil
}

// expireSearches runs once a minute while anyone searches, which costs less than a timer for each.
func (l *Lobby) expireSearches() {
	for _, s := range l.searchers.slots {
		if p := s.player; p != nil && !p.ticket.expires.After(l.now) && !p.match.counting {
			l.tell(p, Left{Reason: "timed_out", Text: "Not enough players came in two hours. Search again, perhaps with a wider size or range of ranks."})
			l.leaveRandom(p)
		}
	}
	if l.searchers.count() > 0 {
		l.timers.set(&l.expiry, l.now.Add(time.Minute), l.expireSearches)
	}
}

func (l *Lobby) leaveRandom(p *player) {
	m := p.match
	l.setCounting(m, false)
	l.dropTicket(p)
	m.unseat(p)
	if least, _ := sizes(m.members); len(m.members) >= max(least, 1) {
		l.setCounting(m, true)
	} else {
		l.setLoose(m.members, true)
	}
	l.rematch(m)
}

func (l *Lobby) dropTicket(p *player) {
	l.setLoose([]*player{p}, false)
	l.searchers.remove(p.ticket.slot)
}

func (l *Lobby) setLoose(players []*player, loose bool) {
	for _, p := range players {
		switch {
		case p.ticket.loose == loose:
		case loose:
			l.loose.add(p.ticket.entry)
		default:
			l.loose.remove(p.ticket.entry)
		}
		p.ticket.loose = loose
	}
}

// setCounting must be given false before a match's players change.
func (l *Lobby) setCounting(m *match, counting bool) {
	switch {
	case m.counting == counting:
	case counting:
		l.setLoose(m.members, false)
		m.joint = jointEntry(m.members)
		l.countdowns.add(m.joint)
	default:
		l.countdowns.remove(m.joint)
	}
	m.counting = counting
}

// rematch makes every match that a change to m has made possible, and then tells those concerned.
func (l *Lobby) rematch(m *match) {
	changed := append(make([]*match, 0, 8), m)
	if m.counting {
		changed = l.grow(m.members[0], changed)
	} else {
		for _, p := range slices.Clone(m.members) {
			if !p.match.counting {
				changed = l.grow(p, changed)
			}
		}
	}
	for i := 0; i < len(changed); i++ { // it grows
		if short := changed[i]; !short.counting && len(short.members) > 0 {
			if len(changed) > 1 || len(short.members) > 1 { // otherwise grow has just made this search
				l.near = l.loose.suiting(jointEntry(short.members), l.near)
			}
			changed = l.gather(short, l.near, changed)
		}
	}
	slices.SortFunc(changed, olderMatch)
	for _, m := range slices.Compact(changed) {
		l.settle(m)
	}
}

// grow gets p into a match that has its least, if there can be one, and adds to it while more fit.
// It appends the matches that it changes to changed.
func (l *Lobby) grow(p *player, changed []*match) []*match {
	for {
		core := []*player{p}
		if p.match.counting {
			if core = p.match.members; len(core) == int(p.match.joint.most) {
				return changed
			}
		}
		more, ok := l.bestAddition(core)
		if !ok || len(more) == 0 && p.match.counting {
			return changed
		}
		players := append(make([]*player, 0, len(core)+len(more)), core...)
		for _, e := range more {
			players = append(players, l.searchers.of(e))
		}
		changed = l.unite(players, changed)
		l.setCounting(p.match, true)
	}
}

// bestAddition chooses who should join core: loose players, and at most one whole match that is counting down.
func (l *Lobby) bestAddition(core []*player) (best group, ok bool) {
	joint := jointEntry(core)
	l.near, l.nearMatches = l.loose.suiting(joint, l.near), l.countdowns.suiting(joint, l.nearMatches)
	loose := slices.DeleteFunc(l.near, func(e entry) bool { return !e.suitsAll(core) })
	best, ok = complete(core, loose)
	for _, e := range l.nearMatches {
		members := l.searchers.of(e).match.members
		if !suitEachOther(members, core) {
			continue
		}
		pool := loose.keep(nil, func(e entry) bool { return e.suitsAll(members) })
		if g, found := complete(slices.Concat(core, members), pool); found {
			for _, p := range members {
				g = append(g, p.ticket.entry)
			}
			if g.beats(best) {
				best, ok = g, true
			}
		}
	}
	return best, ok
}

func suitEachOther(a, b []*player) bool {
	return !slices.ContainsFunc(a, func(p *player) bool { return !p.ticket.suitsAll(b) })
}

// gather joins m, which is short of its least, to the oldest other such match among near that suits it.
func (l *Lobby) gather(m *match, near group, changed []*match) []*match {
	l.setLoose(m.members, true)
	joint := jointEntry(m.members)
	for _, p := range m.members {
		l.searchers.slots[p.ticket.slot].joint = joint.terms
	}
	near = slices.DeleteFunc(near, func(e entry) bool { return !l.searchers.slots[e.slot].joint.suits(joint.terms) })
	slices.SortFunc(near, olderEntry)
	for _, e := range near {
		if other := l.searchers.of(e).match; other != m && suitEachOther(other.members, m.members) {
			return l.unite(slices.Concat(other.members, m.members), changed)
		}
	}
	return changed
}

// unite makes one match of exactly these players. It keeps the name of the oldest match that they wholly take in.
func (l *Lobby) unite(players []*player, changed []*match) []*match {
	var home *match
	for _, p := range players {
		m := p.match
		l.setCounting(m, false)
		if m.unseat(p); len(m.members) == 0 && (home == nil || m.seq < home.seq) {
			home = m
		}
		if !slices.Contains(changed, m) {
			changed = append(changed, m)
		}
	}
	if home == nil {
		home = l.newMatch(Random)
	}
	slices.SortFunc(players, firstCome)
	for _, p := range players {
		home.seat(p)
	}
	return append(changed, home)
}

// settle starts a changed match if it is full, and otherwise sets or stops its countdown.
// Each player's timeout runs from when they were first in a match that had its least, and the first to run out starts it.
func (l *Lobby) settle(m *match) {
	var due time.Time
	for _, p := range m.members {
		switch t := &p.ticket; {
		case !m.counting:
			t.due = time.Time{}
		case t.due.IsZero():
			t.due = l.now.Add(t.timeout)
		}
		if due.IsZero() || p.ticket.due.Before(due) {
			due = p.ticket.due
		}
	}
	switch least, most := sizes(m.members); {
	case due.IsZero():
		l.timers.stop(&m.clock)
		l.announce(m)
	case len(m.members) == most || !due.After(l.now):
		roster := m.roster()
		roster.Least, roster.Most = least, most
		l.tellAll(ids(m.members), roster)
		l.startRandom(m)
	default:
		l.timers.set(&m.clock, due, func() { l.startRandom(m) })
		l.announce(m)
	}
}

func (l *Lobby) startRandom(m *match) {
	l.timers.stop(&m.clock)
	l.setCounting(m, false)
	for _, p := range m.members {
		l.dropTicket(p)
	}
	l.start(m)
}

func (l *Lobby) explainSearch(r Roster) Message {
	switch {
	case r.StartsIn != nil:
		return searchReasons[r.Most-len(r.Players)].countdown
	case l.searchers.count() > len(r.Players):
		return searchReasons[r.Least-len(r.Players)].unsuited
	}
	return searchReasons[r.Least-len(r.Players)].tooFew
}

// searchReasons has what to tell searchers, by the number of players that their match lacks.
var searchReasons = func() (reasons [MaxPlayers]struct{ countdown, tooFew, unsuited Message }) {
	for n := range reasons {
		more := strconv.Itoa(n) + " more players."
		if n == 1 {
			more = "1 more player."
		}
		reasons[n].countdown = Waiting{For: "countdown", Text: "There are enough to play. Waiting for up to " + more}
		reasons[n].tooFew = Waiting{For: "players", Text: "Waiting for " + more}
		reasons[n].unsuited = Waiting{For: "players", Text: "Waiting for " + more + " Others are searching, but for another size of match or range of ranks."}
	}
	return reasons
}()

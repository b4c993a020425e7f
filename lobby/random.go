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
	p.ticket = &ticket{terms: wish.terms(p.Rank), seq: l.next(), timeout: wish.Timeout}
	l.timers.set(&p.ticket.expiry, l.now.Add(MaxWait), func() { l.expire(p) })
	l.searching.add(p)
	l.newMatch(Random).seat(p)
	l.rematch(p.match)
	return nil
}

func (l *Lobby) expire(p *player) {
	if p.match.counting {
		l.timers.set(&p.ticket.expiry, l.now.Add(time.Minute), p.ticket.expiry.fire)
		return
	}
	l.tell(p, Left{Reason: "timed_out", Text: "Not enough players came in two hours. Search again, perhaps with a wider size or range of ranks."})
	l.leaveRandom(p)
}

func (l *Lobby) leaveRandom(p *player) {
	m := p.match
	l.dropTicket(p)
	m.unseat(p)
	l.rematch(m)
}

func (l *Lobby) dropTicket(p *player) {
	l.searching.remove(p)
	l.timers.stop(&p.ticket.expiry)
	p.ticket = nil
}

// rematch makes every match that a change to m has made possible, and then tells those concerned.
func (l *Lobby) rematch(m *match) {
	changed := []*match{m}
	if least, _ := sizes(m.members); len(m.members) < least || len(m.members) == 0 {
		m.counting = false
	}
	if m.counting {
		changed = l.grow(m.members[0], changed)
	} else {
		for _, p := range slices.Clone(m.members) {
			if !p.match.counting {
				changed = l.grow(p, changed)
			}
		}
	}
	for i := 0; i < len(changed); i++ {
		changed = l.gather(changed[i], changed)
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
			core = p.match.members
		}
		if _, most := sizes(core); p.match.counting && len(core) == most {
			return changed
		}
		more, ok := bestAddition(core, l.searching.suiting(p))
		if !ok || len(more) == 0 && p.match.counting {
			return changed
		}
		players := slices.Clone(core)
		for _, e := range more {
			players = append(players, e.player)
		}
		changed = l.unite(players, changed)
		p.match.counting = true
	}
}

// bestAddition chooses among near, who suit one of core: single players who are not counting down,
// together with at most one whole match that is.
func bestAddition(core []*player, near group) (best group, ok bool) {
	var counting []*match
	loose := near[:0]
	for _, e := range near {
		switch m := e.player.match; {
		case !e.suitsAll(core):
		case !m.counting:
			loose = append(loose, e)
		case m.members[0] == e.player && m != core[0].match:
			counting = append(counting, m)
		}
	}
	best, ok = complete(core, loose)
	for _, m := range counting {
		if !suitEachOther(m.members, core) {
			continue
		}
		pool := loose.keep(func(e entry) bool { return e.suitsAll(m.members) })
		if g, found := complete(slices.Concat(core, m.members), pool); found {
			for _, p := range m.members {
				g = append(g, p.entry())
			}
			if g.beats(best) {
				best, ok = g, true
			}
		}
	}
	return best, ok
}

func suitEachOther(a, b []*player) bool {
	return !slices.ContainsFunc(a, func(p *player) bool { return !p.entry().suitsAll(b) })
}

// gather joins m, if it is short of its least, to the oldest other such match that suits it.
func (l *Lobby) gather(m *match, changed []*match) []*match {
	if m.counting || len(m.members) == 0 {
		return changed
	}
	var oldest *match
	for _, e := range l.searching.suiting(m.members[0]) {
		other := e.player.match
		if other != m && !other.counting && other.members[0] == e.player &&
			(oldest == nil || other.seq < oldest.seq) && suitEachOther(other.members, m.members) {
			oldest = other
		}
	}
	if oldest == nil {
		return changed
	}
	return l.unite(slices.Concat(oldest.members, m.members), changed)
}

// unite makes one match of exactly these players. It keeps the name of the oldest match that they wholly take in.
func (l *Lobby) unite(players []*player, changed []*match) []*match {
	var home *match
	for _, p := range players {
		m := p.match
		if m.unseat(p); len(m.members) == 0 && (home == nil || m.seq < home.seq) {
			home = m
		}
		changed = append(changed, m)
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
		switch t := p.ticket; {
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
	for _, p := range m.members {
		l.dropTicket(p)
	}
	l.start(m)
}

func (l *Lobby) explainSearch(r Roster) Waiting {
	if r.StartsIn != nil {
		return Waiting{For: "countdown", Text: "There are enough to play. Waiting for up to " + more(r.Most-len(r.Players)) + "."}
	}
	text := "Waiting for " + more(r.Least-len(r.Players)) + "."
	if l.searching.len > len(r.Players) {
		text += " Others are searching, but for another size of match or range of ranks."
	}
	return Waiting{For: "players", Text: text}
}

func more(players int) string {
	if players == 1 {
		return "1 more player"
	}
	return strconv.Itoa(players) + " more players"
}

package lobby

import (
	"cmp"
	"slices"
	"time"
)

// priority decides which match gets the next server.
type priority struct {
	noShow   bool // half of its players, or more, have lately left a server empty
	claimed  bool
	visitors int // guests who share a network count as one, since one person can open any number
	players  int
	seq      uint64
	since    time.Time
	asked    time.Time // when its ready check for a server began
	stalled  bool      // has drawn such a check out
}

// compare is negative if a goes before b.
func (a priority) compare(b priority, now time.Time) int {
	overdue := func(p priority) bool { return p.claimed && now.Sub(p.since) >= Overdue }
	return cmp.Or(
		trueFirst(!a.noShow, !b.noShow), trueFirst(overdue(a), overdue(b)),
		b.visitors-a.visitors, trueFirst(a.claimed, b.claimed), b.players-a.players, cmp.Compare(a.seq, b.seq),
	)
}

// before is compare, but lets a match finish the ready check that it has begun, so that a server waits for only one.
func (all *Servers) before(a, b *pickup) bool {
	begun := func(m *pickup) bool { return !m.priority.noShow && slices.Contains(all.checking, m) }
	return cmp.Or(trueFirst(begun(a), begun(b)), a.priority.compare(b.priority, all.now())) < 0
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (all *Servers) rank(m *pickup) {
	visitors, noShows := visitorsOf(m.members), 0
	for _, visitor := range visitors {
		if _, ok := all.noShows[visitor]; ok {
			noShows++
		}
	}
	m.priority.noShow, m.priority.visitors, m.priority.players = 2*noShows >= len(visitors) || m.priority.stalled, len(visitors), len(m.members)
	m.priority.claimed = slices.ContainsFunc(m.members, func(p *player) bool { return p.Claimed })
}

func (all *Servers) markNoShows(visitors []string) {
	for _, visitor := range visitors {
		all.noShows[visitor] = all.now()
	}
	for _, m := range all.waiting {
		all.rank(m)
	}
}

// noteLeaver counts it as a no-show to drop out of a match while a server waits for its ready check.
func (all *Servers) noteLeaver(m *pickup, p *player) {
	m.priority.stalled = false // it may have been waiting for this player
	if slices.Contains(all.checking, m) {
		all.markNoShows(visitorsOf([]*player{p}))
	}
}

// timeCheck sends a match to the back once its ready check has taken longer than one should.
// A client that reconnects is asked afresh, and could keep the server empty for ever.
func (all *Servers) timeCheck(m *pickup) {
	if !slices.Contains(all.checking, m) {
		m.priority.asked = all.now()
	} else if all.now().Sub(m.priority.asked) > ReadyTimeout+RollCallTimeout+reviewEvery {
		m.priority.stalled, m.priority.noShow = true, true
	}
}

// visitorsOf names the people behind some players, as far as they can be told apart.
func visitorsOf(players []*player) []string {
	visitors := make([]string, len(players))
	for i, p := range players {
		if visitors[i] = string(p.ID); !p.Claimed {
			visitors[i] = cmp.Or(p.client.Network, visitors[i])
		}
	}
	slices.Sort(visitors)
	return slices.Compact(visitors)
}

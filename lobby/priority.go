package lobby

import (
	"cmp"
	"slices"
	"time"
)

// priority decides which match gets the next server.
type priority struct {
	noShow   bool // at least half of its visitors have recently left a server empty
	claimed  bool // one of its players has claimed a rank
	visitors int  // guests who share a network count as one, since one person can open any number
	players  int
	seq      uint64
	since    time.Time
}

// compare is negative if a goes before b.
func (a priority) compare(b priority, now time.Time) int {
	overdue := func(p priority) bool { return p.claimed && now.Sub(p.since) >= OverdueAfter }
	return cmp.Or(
		trueFirst(!a.noShow, !b.noShow), trueFirst(overdue(a), overdue(b)),
		b.visitors-a.visitors, trueFirst(a.claimed, b.claimed), b.players-a.players, cmp.Compare(a.seq, b.seq),
	)
}

func (all *Servers) comparePickups(a, b *pickup) int {
	return a.priority.compare(b.priority, all.now())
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

func (all *Servers) updatePriority(m *pickup) {
	visitors, noShows := visitorsOf(m.members), 0
	for _, visitor := range visitors {
		if _, ok := all.noShows[visitor]; ok {
			noShows++
		}
	}
	m.priority.noShow, m.priority.visitors, m.priority.players = 2*noShows >= len(visitors), len(visitors), len(m.members)
	m.priority.claimed = slices.ContainsFunc(m.members, func(p *player) bool { return p.Claimed })
}

func (all *Servers) markNoShows(visitors []string) {
	for _, visitor := range visitors {
		all.noShows[visitor] = all.now()
	}
	for _, m := range all.waiting {
		all.updatePriority(m)
	}
}

// visitorsOf returns one string for each person behind these players, as far as people can be told apart: the ID of a
// claimed player, and the network of a guest.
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

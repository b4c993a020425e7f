package lobby

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

const (
	// NoShowMemory is how long a match that left its server empty counts against its players.
	NoShowMemory = 30 * time.Minute
	// Overdue is how long a match with a claimed player lets larger matches go first.
	Overdue = 15 * time.Minute
	// reviewEvery is how often the rules that go by the clock are applied.
	reviewEvery = time.Second
)

// Servers shares the game servers out among the matches.
type Servers struct {
	*hub
	ready       *readyCheck
	list        []*gameServer
	unaddressed int   // servers that cannot be used
	games       Games // what the servers offer, taken together
	waiting     []*pickup
	checking    []*pickup            // those of waiting that are next, and have been asked whether they are ready
	sent        []*pickup            // those that may yet get a result, oldest first
	noShows     map[string]time.Time // by visitor, the last time that they left a server empty
	stale       bool                 // the waiting matches' notes may be out of date
	timer       timer.Timer
}

// Set replaces what is known of the servers, in order of preference.
func (all *Servers) Set(servers []Server) {
	former := all.list
	all.list, all.unaddressed = nil, 0
	for _, server := range servers {
		if server.Address == "" {
			all.unaddressed++
			continue
		}
		s := &gameServer{hub: all.hub, busyAt: all.now()}
		if i := slices.IndexFunc(former, func(s *gameServer) bool { return s.Name == server.Name }); i >= 0 {
			s = former[i]
			former = slices.Delete(former, i, i+1)
		}
		all.stale = s.see(server) || all.stale
		all.list = append(all.list, s)
	}
	for _, s := range former {
		if all.stale = true; s.hold != nil {
			all.release(s.hold.pickup, released, s.Name+" is no longer one of the lobby's servers.")
		}
	}
	if all.stale {
		all.listGames()
		all.review()
	}
}

// Games returns what the servers offer, taken together. The caller must not change it.
func (all *Servers) Games() Games { return all.games }

// MapChangeFailed reports that a MapChange could not be ordered. Its match gets the server as it is.
func (all *Servers) MapChangeFailed(change MapChange) {
	for _, s := range all.list {
		if s.hold != nil && s.hold.pickup.id == change.Match && s.hold.pickup.stage == loading {
			s.hold.keepMap("The server did not take the order.")
		}
	}
}

func (all *Servers) listGames() {
	games := Games{}
	for _, s := range all.list {
		games = games.union(s.Games)
	}
	if games.equal(all.games) {
		return
	}
	all.games = games
	all.tellAll(slices.Collect(maps.Keys(all.players)), Offered{Games: games})
	for _, p := range all.players {
		if !games.offer(p.vote) {
			p.vote = Choice{}
			p.changed()
		}
	}
}

func (all *Servers) showGames(p *player) {
	if len(all.games) > 0 {
		all.tell(p, Offered{Games: all.games})
	}
}

func (all *Servers) census() Census {
	c := Census{Servers: len(all.list), NoLink: all.noLink()}
	for _, s := range all.list {
		if !s.Down && len(s.players)+len(s.loading) == 0 && !s.kept() {
			c.FreeServers++
		}
	}
	return c
}

func (all *Servers) noLink() string {
	switch {
	case len(all.list) > 0:
		return ""
	case all.unaddressed > 0:
		return "Matches get teams but no Join link, because the admin has given no server an address in fairfrag's configuration."
	}
	return "Matches get teams but no Join link, because fairfrag's configuration lists no game server."
}

// enqueue finds a server for a match, or lets it wait for one.
func (all *Servers) enqueue(m *pickup) {
	if len(all.list) == 0 {
		all.rank(m)
		m.setStage(noServer, all.noLink())
		return
	}
	m.setStage(waiting, "")
	all.waiting = append(all.waiting, m)
	all.reconsider(m)
	all.schedule()
}

// reconsider follows a change to a match.
func (all *Servers) reconsider(m *pickup) {
	switch m.stage {
	case waiting:
		all.rank(m)
		if !slices.Contains(all.checking, m) {
			m.note = all.explain(m)
		}
		if slices.ContainsFunc(all.list, func(s *gameServer) bool { return s.obstacle(m, askAfter) == noObstacle }) {
			all.assign()
		}
	case loading, joining, playing:
		m.hold.reserve()
	}
}

// forget follows the leaving of a match's last player.
func (all *Servers) forget(m *pickup) {
	all.waiting = without(all.waiting, m)
	all.release(m, released, "")
	all.sent = without(all.sent, m)
}

// release ends a match's use of its server, and lets the next match have it.
func (all *Servers) release(m *pickup, stage Stage, note string) {
	if h := m.hold; h != nil && h.server.hold == h {
		all.evict(h, stage, note)
		all.assign()
		return
	}
	m.setStage(stage, note)
	all.sent = without(all.sent, m)
	if len(m.members) > 0 {
		m.announceTeams()
	}
}

func (all *Servers) evict(h *hold, stage Stage, note string) {
	m := h.pickup
	noShow := stage == released && (m.stage == joining || m.stage == loading && len(m.members) == 0)
	if noShow {
		all.markNoShows(h.visitors)
	}
	if stage == finished || noShow && h.server.Watched {
		all.sent = without(all.sent, m)
	}
	h.end()
	all.stale = true
	if m.setStage(stage, note); len(m.members) > 0 {
		m.announceTeams()
	}
}

func (all *Servers) schedule() {
	if !all.timer.Running() && (len(all.waiting)+len(all.sent)+len(all.noShows) > 0 || slices.ContainsFunc(all.list, (*gameServer).held)) {
		all.clock.Set(&all.timer, reviewEvery, all.review)
	}
}

func (all *Servers) review() {
	maps.DeleteFunc(all.noShows, func(_ string, at time.Time) bool { return all.now().Sub(at) > NoShowMemory })
	all.sent = slices.DeleteFunc(all.sent, func(m *pickup) bool { return all.now().Sub(m.hold.since) > resultWithin })
	for _, s := range all.list {
		if s.hold != nil {
			if why := s.hold.review(); why != "" {
				all.evict(s.hold, released, why)
			}
		}
	}
	all.assign()
	all.schedule()
}

// assign gives each server that is free to the first match that can use it, once that match has passed a ready check.
// A server that looks about to be free starts the check.
func (all *Servers) assign() {
	servers := slices.Clone(all.list)
	slices.SortStableFunc(servers, func(a, b *gameServer) int { return cmp.Compare(a.appeal(), b.appeal()) })
	var checking []*pickup
	for _, s := range servers {
		var first *pickup
		for _, m := range all.waiting {
			if (first == nil || all.before(m, first)) && s.obstacle(m, askAfter) == noObstacle && !slices.Contains(checking, m) {
				first = m
			}
		}
		switch {
		case first == nil:
		case s.obstacle(first, HandOverAfter) == noObstacle && all.ready.passed(first.members):
			all.send(first, s)
		default:
			all.ready.ask(first.members)
			checking = append(checking, first)
			all.timeCheck(first)
		}
	}
	for _, m := range checking {
		all.explainTo(m, waitingForReady.Text+" A server may be free in a moment.")
	}
	if all.stale || !slices.Equal(checking, all.checking) {
		for _, m := range all.waiting {
			if !slices.Contains(checking, m) {
				all.explainTo(m, all.explain(m))
			}
		}
	}
	all.stale, all.checking = false, checking
}

func (all *Servers) send(m *pickup, s *gameServer) {
	if s.hold != nil {
		all.evict(s.hold, released, "None of you was on "+s.Name+", so it has gone to another match.")
	}
	all.waiting, all.stale = without(all.waiting, m), true
	if len(m.members) > 1 {
		all.sent = append(all.sent, m)
	}
	m.settleTeams()
	s.take(m)
}

func (all *Servers) explain(m *pickup) string {
	var text strings.Builder
	for _, s := range all.list {
		text.WriteString(s.explain(m))
	}
	return text.String() + "You keep your teams, and get the link as soon as a server is free."
}

func (all *Servers) explainTo(m *pickup, note string) {
	if m.note != note {
		m.note = note
		m.announce()
	}
}

package lobby

import (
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
	// firstRefusal is how long a server waits for the first match in line: its ready check, and a prompt roll call.
	firstRefusal = ReadyTimeout + 2*time.Second
	// standByAfter is when the second match in line is asked too, so that it is ready if the first is not.
	standByAfter = 10 * time.Second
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
	asked       map[*pickup]bool     // those of waiting whose ready check for a server is under way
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
		m.note = all.explain(m)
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
	noShow := stage == released && (m.stage == joining && !h.server.Down || m.stage == loading && len(m.members) == 0)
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

// assign offers each server that is free, or looks about to be, to the matches that wait.
func (all *Servers) assign() {
	servers := slices.Clone(all.list)
	slices.SortStableFunc(servers, compareServers)
	before := all.asked
	all.asked = map[*pickup]bool{}
	var next []*pickup // those that are first in line for a server
	for _, s := range servers {
		var line []*pickup
		for _, m := range all.waiting {
			if s.obstacle(m, askAfter) == noObstacle && !slices.Contains(next, m) {
				line = append(line, m)
			}
		}
		if len(line) == 0 {
			s.offeredAt = time.Time{}
			continue
		}
		slices.SortFunc(line, all.comparePickups)
		next = append(next, line[0])
		all.offer(s, line)
	}
	if all.stale || !maps.Equal(before, all.asked) {
		for _, m := range all.waiting {
			if note := all.explain(m); m.note != note {
				m.note = note
				m.announce()
			}
		}
	}
	all.stale = false
}

// offer sends one of the matches in line to a server, once it has passed a ready check. The first has the server
// to itself for as long as a check takes. Then any that is ready can have it, so that no one player keeps it empty.
func (all *Servers) offer(s *gameServer, line []*pickup) {
	if s.offeredAt.IsZero() {
		s.offeredAt = all.now()
	}
	waited := all.now().Sub(s.offeredAt)
	for i, m := range line {
		turn := i == 0 || waited >= firstRefusal
		if turn && s.obstacle(m, HandOverAfter) == noObstacle && all.ready.passed(m.members) {
			for _, other := range line {
				delete(all.asked, other)
			}
			all.send(m, s)
			return
		}
		if turn || i == 1 && waited >= standByAfter {
			all.asked[m] = true
			all.ready.ask(m.members, s.offeredAt.Add(firstRefusal+RollCallTimeout))
		}
	}
}

func (all *Servers) send(m *pickup, s *gameServer) {
	if s.hold != nil {
		all.evict(s.hold, released, "None of you was on "+s.Name+", so it has gone to another match.")
	}
	all.waiting, all.stale, s.offeredAt = without(all.waiting, m), true, time.Time{}
	if len(m.members) > 1 {
		all.sent = append(all.sent, m)
	}
	m.settleTeams()
	s.take(m)
}

func (all *Servers) explain(m *pickup) string {
	if all.asked[m] {
		return waitingForReady.Text + " A server may be free in a moment."
	}
	if len(all.list) == 0 {
		return all.noLink()
	}
	var text strings.Builder
	for _, s := range all.list {
		text.WriteString(s.explain(m))
	}
	return text.String() + "You keep your teams, and get the link as soon as a server is free."
}

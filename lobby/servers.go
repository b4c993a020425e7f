package lobby

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

const (
	// NoShowPenalty is how long players go last after leaving their server empty.
	NoShowPenalty = 30 * time.Minute
	// OverdueAfter is how long a match with a claimed player lets larger matches go first.
	OverdueAfter = 15 * time.Minute
	// firstInLineTimeout is how long a server waits for the first match in line: its ready check, and a prompt roll call.
	firstInLineTimeout = ReadyTimeout + 2*time.Second
	// secondInLineAfter is when the second match in line is asked too, so that it is ready if the first is not.
	secondInLineAfter = 10 * time.Second
	// reviewEvery is how often applyTimeouts runs.
	reviewEvery = time.Second
)

// Servers shares the game servers out among the matches.
type Servers struct {
	*core
	ready          *readyCheck
	list           []*gameServer
	unaddressed    int   // the number of servers without an address
	games          Games // what the servers offer, taken together
	waiting        []*pickup
	checking       map[*pickup]bool     // the waiting matches whose ready check for a server is under way
	awaitingResult []*pickup            // matches that were sent to a server, oldest first
	noShows        map[string]time.Time // by visitor, the last time that they left a server empty
	notesStale     bool                 // the waiting matches' notes may be out of date
	timer          timer.Timer
}

// Set replaces what is known of the servers, in order of preference.
func (all *Servers) Set(servers []Server) {
	former := all.list
	all.list, all.unaddressed = nil, 0
	changed := false
	for _, server := range servers {
		if server.Address == "" {
			all.unaddressed++
			continue
		}
		s := &gameServer{core: all.core, busyAt: all.now()}
		if i := slices.IndexFunc(former, func(s *gameServer) bool { return s.Name == server.Name }); i >= 0 {
			s = former[i]
			former = slices.Delete(former, i, i+1)
		}
		changed = s.update(server) || changed
		all.list = append(all.list, s)
	}
	for _, s := range former {
		if s.hold != nil {
			all.release(s.hold.pickup, released, s.Name+" is no longer one of the lobby's servers.")
		}
	}
	if changed || len(former) > 0 {
		all.notesStale = true
		all.updateGames()
		all.applyTimeouts()
	}
}

// Games returns what the servers offer, taken together. The caller must not change it.
func (all *Servers) Games() Games { return all.games }

// MapChangeFailed reports that a MapChange has failed. Its match gets the server on its current map.
func (all *Servers) MapChangeFailed(change MapChange) {
	for _, s := range all.list {
		if s.hold != nil && s.hold.pickup.id == change.Match && s.hold.pickup.stage == loading {
			s.hold.keepMap("The server did not accept the command.")
		}
	}
}

func (all *Servers) updateGames() {
	games := Games{}
	for _, s := range all.list {
		games = games.union(s.Games)
	}
	if games.equal(all.games) {
		return
	}
	all.games = games
	all.broadcast(slices.Collect(maps.Keys(all.players)), Offered{Games: games})
	for _, p := range all.players {
		if !games.allows(p.vote) {
			p.vote = Choice{}
			p.updatePlace()
		}
	}
}

func (all *Servers) sendGames(p *player) {
	if len(all.games) > 0 {
		all.send(p, Offered{Games: all.games})
	}
}

func (all *Servers) census() Census {
	c := Census{Servers: len(all.list), NoLink: all.noLinkReason()}
	for _, s := range all.list {
		if !s.Down && len(s.players)+len(s.loading) == 0 && !s.inUse() {
			c.FreeServers++
		}
	}
	return c
}

func (all *Servers) noLinkReason() string {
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
		all.updatePriority(m)
		m.setStage(noServer, all.noLinkReason())
		return
	}
	m.setStage(waiting, "")
	all.waiting = append(all.waiting, m)
	all.matchChanged(m)
	all.scheduleReview()
}

// matchChanged updates a match's priority or Reservation after its players or votes have changed.
func (all *Servers) matchChanged(m *pickup) {
	switch m.stage {
	case waiting:
		all.updatePriority(m)
		m.note = all.explain(m)
		if slices.ContainsFunc(all.list, func(s *gameServer) bool { return s.obstacle(m, readyCheckAfter) == noObstacle }) {
			all.assign()
		}
	case loading, joining, playing:
		m.hold.reserveTeams()
	}
}

// removeMatch frees what a match holds once its last player has left.
func (all *Servers) removeMatch(m *pickup) {
	all.waiting = without(all.waiting, m)
	all.release(m, released, "")
	all.awaitingResult = without(all.awaitingResult, m)
}

// release ends a match's use of its server, and lets the next match have it.
func (all *Servers) release(m *pickup, stage Stage, note string) {
	if h := m.hold; h != nil && h.server.hold == h {
		all.endHold(h, stage, note)
		all.assign()
		return
	}
	m.setStage(stage, note)
	all.awaitingResult = without(all.awaitingResult, m)
	if len(m.members) > 0 {
		m.sendTeams()
	}
}

func (all *Servers) endHold(h *hold, stage Stage, note string) {
	m := h.pickup
	noShow := stage == released && (m.stage == joining && !h.server.Down || m.stage == loading && len(m.members) == 0)
	if noShow {
		all.markNoShows(h.visitors)
	}
	if stage == finished || noShow && h.server.Watched {
		all.awaitingResult = without(all.awaitingResult, m)
	}
	h.end()
	all.notesStale = true
	if m.setStage(stage, note); len(m.members) > 0 {
		m.sendTeams()
	}
}

func (all *Servers) scheduleReview() {
	if !all.timer.Running() && (len(all.waiting)+len(all.awaitingResult)+len(all.noShows) > 0 || slices.ContainsFunc(all.list, (*gameServer).held)) {
		all.clock.Set(&all.timer, reviewEvery, all.applyTimeouts)
	}
}

func (all *Servers) applyTimeouts() {
	maps.DeleteFunc(all.noShows, func(_ string, at time.Time) bool { return all.now().Sub(at) > NoShowPenalty })
	all.awaitingResult = slices.DeleteFunc(all.awaitingResult, func(m *pickup) bool { return all.now().Sub(m.hold.since) > resultWithin })
	for _, s := range all.list {
		if s.hold != nil {
			if why := s.hold.check(); why != "" {
				all.endHold(s.hold, released, why)
			}
		}
	}
	all.assign()
	all.scheduleReview()
}

// assign offers each server that is free, or looks about to be, to the matches that wait.
func (all *Servers) assign() {
	servers := slices.Clone(all.list)
	slices.SortStableFunc(servers, compareServers)
	before := all.checking
	all.checking = map[*pickup]bool{}
	var next []*pickup // those that are first in line for a server
	for _, s := range servers {
		var line []*pickup
		for _, m := range all.waiting {
			if s.obstacle(m, readyCheckAfter) == noObstacle && !slices.Contains(next, m) {
				line = append(line, m)
			}
		}
		if len(line) == 0 {
			s.offeredAt = time.Time{}
			continue
		}
		slices.SortFunc(line, all.comparePickups)
		next = append(next, line[0])
		all.offerServer(s, line)
	}
	if all.notesStale || !maps.Equal(before, all.checking) {
		for _, m := range all.waiting {
			if note := all.explain(m); m.note != note {
				m.note = note
				m.sendStatus()
			}
		}
	}
	all.notesStale = false
}

// offerServer gives s to a match in line that has passed its ready check. Only the first match can have it until
// firstInLineTimeout. After that any ready match can, so that one slow player cannot keep the server empty.
func (all *Servers) offerServer(s *gameServer, line []*pickup) {
	if s.offeredAt.IsZero() {
		s.offeredAt = all.now()
	}
	waited := all.now().Sub(s.offeredAt)
	for i, m := range line {
		turn := i == 0 || waited >= firstInLineTimeout
		if turn && s.obstacle(m, HandOverAfter) == noObstacle && all.ready.advance(m.members) {
			for _, other := range line {
				delete(all.checking, other)
			}
			all.giveServer(m, s)
			return
		}
		if turn || i == 1 && waited >= secondInLineAfter {
			all.checking[m] = true
			all.ready.ask(m.members, s.offeredAt.Add(firstInLineTimeout+RollCallTimeout))
		}
	}
}

func (all *Servers) giveServer(m *pickup, s *gameServer) {
	if s.hold != nil {
		all.endHold(s.hold, released, "None of you was on "+s.Name+", so it has gone to another match.")
	}
	all.waiting, all.notesStale, s.offeredAt = without(all.waiting, m), true, time.Time{}
	if len(m.members) > 1 {
		all.awaitingResult = append(all.awaitingResult, m)
	}
	m.rebalance()
	s.startHold(m)
}

func (all *Servers) explain(m *pickup) string {
	if all.checking[m] {
		return waitingForReady.Text + " A server may be free in a moment."
	}
	if len(all.list) == 0 {
		return all.noLinkReason()
	}
	var text strings.Builder
	for _, s := range all.list {
		text.WriteString(s.explain(m))
	}
	return text.String() + "You keep your teams, and get the link as soon as a server is free."
}

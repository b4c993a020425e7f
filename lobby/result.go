package lobby

import (
	"slices"
	"strings"
	"time"
)

const (
	// RematchWait is how long the first to ask for a rematch waits for the others.
	RematchWait = time.Minute
	// rematchWithin is how long after a result a guest's name still proves that they belong on the server.
	rematchWithin = 5 * time.Minute
	// resultWithin is how long a match waits for its result after it was sent to a server.
	resultWithin = 2 * time.Hour
)

// Result is a match that has been played to its end on some server.
type Result struct {
	Outcome
	Server  string // the Name of a Server, or empty if that cannot be told
	Map     string
	Players []string // the humans' names
}

// Finish gives a result to the match that it belongs to, if any.
func (all *Pickups) Finish(r Result) {
	for _, m := range slices.Backward(all.servers.awaitingResult) {
		if m.ownsResult(r) {
			if m.result = &r.Outcome; m.choseOtherMap(r) {
				m.choice = Choice{Map: r.Map}
			}
			for _, p := range m.hold.arrived {
				if !m.hold.unproven {
					p.playedOn, p.playedAt = m.hold.server.Name, all.now()
				}
			}
			all.servers.release(m, finished, "")
			return
		}
	}
}

// ownsResult reports whether r is the result of m: more than half of m's players must be in it. Times are not compared,
// because a server's log may be in any time zone. Guests can play under any name, so while the match holds the server,
// each unknown name counts as one missing guest.
func (m *pickup) ownsResult(r Result) bool {
	h := m.hold
	// At first, a result from another map belongs to the match before. Later, the players have changed the map
	// themselves.
	early := m.now().Sub(h.since) < ServerHold
	if r.Server != "" && r.Server != h.server.Name || early && m.choseOtherMap(r) {
		return false
	}
	held := m.stage == playing && r.Server != ""
	own, missingGuests := 0, 0
	for _, p := range m.members {
		named := func(name string) bool { return Occupant{Identity: Identity{Name: name}}.mayBe(p) }
		if slices.ContainsFunc(r.Players, named) || held && slices.Contains(h.arrived, p) {
			own++
		} else if !p.Claimed {
			missingGuests++
		}
	}
	if held {
		own += min(missingGuests, max(0, len(r.Players)-own))
	}
	return 2*own > len(m.members)
}

func (m *pickup) choseOtherMap(r Result) bool {
	return m.choice.Map != "" && !strings.EqualFold(m.choice.Map, r.Map)
}

// Rematch says that a player wants to play the same people again, with new teams.
func (all *Pickups) Rematch(id PlayerID) error {
	p, err := all.player(id)
	if err != nil {
		return err
	}
	m, ok := p.place.(*pickup)
	if !ok || !m.over() && m.stage != noServer {
		return Errorf(NotStarted, "A rematch can be asked for once your match is over.")
	}
	if slices.Contains(m.rematchVotes, p) {
		return nil
	}
	if !m.rematchTimer.Running() {
		all.clock.Set(&m.rematchTimer, RematchWait, m.endRematchWait)
	}
	m.rematchVotes = append(m.rematchVotes, p)
	all.ready.markReady(p)
	m.update(p)
	return nil
}

func (m *pickup) endRematchWait() {
	if !m.startRematch(m.size/2 + 1) {
		m.rematchVotes, m.note = nil, "Too few wanted a rematch."
		m.sendStatus()
	}
}

// startRematch moves those who want a rematch to a new match, if they are enough. The seats of the others are open in it.
func (m *pickup) startRematch(enough int) bool {
	players := slices.DeleteFunc(connected(m.members), func(p *player) bool { return !slices.Contains(m.rematchVotes, p) })
	if len(players) < max(enough, 2) {
		return false
	}
	m.rematchVotes = nil
	m.clock.Stop(&m.rematchTimer)
	for _, p := range players {
		p.lastTeam, m.members = m.teams[p], without(m.members, p)
	}
	if len(m.members) == 0 {
		m.close()
	} else {
		m.note = "The others have gone on to a rematch."
		m.sendStatus()
	}
	next := origin{method: m.method, seq: m.nextSeq(), admits: m.admits}
	if slices.Contains(players, m.host) {
		next.host = m.host
	}
	id := MatchID(m.randomID())
	m.broadcast(ids(players), newRoster(id, m.method, players))
	m.pickups.start(id, next, players, m.size)
	return true
}

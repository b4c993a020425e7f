package ut2k4

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// Human is someone who plays on the server, as the lobby needs to know them. Hidden players are included, so do not publish it.
type Human struct {
	Name string
	ID   ranks.PlayerID // zero for someone known only by name
}

// Playing returns who plays on the server: nobody while no link answers, as between two maps.
func (s *Sidecar) Playing() (humans []Human, online bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.referee.offline {
		return nil, false
	}
	for _, p := range s.referee.roster.players {
		if !p.bot && !p.spectator {
			humans = append(humans, Human{p.name, p.provenID()})
		}
	}
	return humans, true
}

// Reserve puts these players on these teams when they arrive, until the given time. Unless empty, it replaces the last reservation.
func (s *Sidecar) Reserve(teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.referee.reserve(teams, s.clockAt(until))
	s.wakeBridge()
}

func (r *referee) reserve(teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	if len(teams) == 0 { // a match of guests, which anyone can make up
		return
	}
	r.reserved, r.reservedUntil, r.reservedAnew = teams, until, true
	r.rebalance()
}

func (r *referee) reservedTeam(now time.Time, p player) balancer.Team {
	if now.After(r.reservedUntil) {
		return balancer.NoTeam
	}
	return r.reserved[p.provenID()]
}

// misplaced tells those who had spawned before the lobby drew them for the other team how to get there, once.
func (r *referee) misplaced(now time.Time) (notes []note) {
	for _, p := range r.roster.humans() {
		if team := r.reservedTeam(now, p); r.reservedAnew && !p.movable && team == p.team.Other() {
			notes = append(notes, note{p.id, "The lobby has you on " + team.String() + ". Spectate and join again, and you are put there."})
		}
	}
	r.reservedAnew = false
	return notes
}

package referee

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// reservation holds the teams that the lobby has made.
type reservation struct {
	teams  map[ranks.PlayerID]balancer.Team
	until  time.Time
	untold bool
}

// Reserve puts these players on these teams when they arrive, until the given time. Unless empty, it replaces the last reservation.
func (r *Referee) Reserve(teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	if len(teams) == 0 { // a match of guests, which anyone can make up
		return
	}
	r.reservation = reservation{teams, until, true}
	r.rebalance()
}

func (v *reservation) team(now time.Time, p Player) balancer.Team {
	if now.After(v.until) {
		return balancer.NoTeam
	}
	return v.teams[p.ProvenID()]
}

// tellMisplaced tells those who had spawned before the lobby drew them for the other team how to get there, once.
func (v *reservation) tellMisplaced(now time.Time, humans []Player) (notes []Note) {
	for _, p := range humans {
		if team := v.team(now, p); v.untold && !p.Movable && team == p.Team.Other() {
			notes = append(notes, Note{p, "The lobby has you on " + team.String() + ". Spectate and join again, and you are put there."})
		}
	}
	v.untold = false
	return notes
}

package referee

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// reservation holds the teams that the lobby has made.
type reservation struct {
	teams map[ranks.PlayerID]balancer.Team
	until time.Time
	told  bool // notes has been called
}

// team returns the team reserved for p, or NoTeam.
func (v *reservation) team(now time.Time, p Player) balancer.Team {
	if now.After(v.until) {
		return balancer.NoTeam
	}
	return v.teams[p.ProvenID()]
}

// notes tells those who were already playing for the other team how to get to theirs. Only its first call returns any.
func (v *reservation) notes(now time.Time, humans []Player) (notes []Note) {
	if v.told {
		return nil
	}
	v.told = true
	for _, p := range humans {
		if team := v.team(now, p); !p.Movable && team == p.Team.Other() {
			notes = append(notes, Note{p, "The lobby has you on " + team.String() + ". Spectate and join again, and you are put there."})
		}
	}
	return notes
}

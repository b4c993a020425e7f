package ut2k4

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// placeLatecomers finds a team for each player who has joined the running match and not spawned yet.
// The team is chosen once, so switching before the first spawn does not get round it.
func (r *referee) placeLatecomers(now time.Time) []move {
	humans := r.roster.humans()
	maps.DeleteFunc(r.match.placed, func(id int, _ balancer.Team) bool {
		return !slices.ContainsFunc(humans, func(p player) bool { return p.id == id && p.movable })
	})

	var settled, unplaced []player
	for _, p := range humans {
		switch team, placed := r.match.placed[p.id]; {
		case placed:
			p.team = team
			fallthrough
		case !p.movable:
			settled = append(settled, p)
		default:
			unplaced = append(unplaced, p)
		}
	}
	for _, p := range unplaced {
		p.team = r.teamFor(now, p, settled)
		r.match.placed[p.id] = p.team
		settled = append(settled, p)
	}

	var moves []move
	for _, p := range humans {
		if team, placed := r.match.placed[p.id]; placed && team != p.team {
			moves = append(moves, move{p, team})
		}
	}
	return moves
}

func (r *referee) teamFor(now time.Time, joiner player, others []player) balancer.Team {
	if team := r.reservedTeam(now, joiner); team != balancer.NoTeam {
		return team
	}
	if joiner.name == takenName {
		// Their old connection lingers, but will not play again.
		others = slices.DeleteFunc(slices.Clone(others), func(p player) bool { return p.identity() == joiner.identity() })
	}
	if former := r.match.sides[joiner.identity()]; former != balancer.NoTeam && onTeam(others, former) <= onTeam(others, former.Other()) {
		return former
	}
	// Place keeps the joiner's team where both are as fair. That must not be their pick of the winners.
	switch red, blue := r.roster.scores[0], r.roster.scores[1]; {
	case red < blue:
		joiner.team = balancer.Red
	case blue < red:
		joiner.team = balancer.Blue
	}
	all := weigh(append(slices.Clone(others), joiner), measureOf(r.settings.Strategy))
	return balancer.Place(all[:len(others)], all[len(others)], r.settings)
}

package referee

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// takenName is what the game calls whoever logs in under a name in use, as a quick reconnect does.
const takenName = "Player"

// placeLatecomers finds a team for each player who has joined the running match and not spawned yet.
// The team is chosen once, so switching before the first spawn does not get round it.
func (r *Referee) placeLatecomers(now time.Time) []Move {
	humans := r.roster.Humans()
	maps.DeleteFunc(r.match.placed, func(id int, _ balancer.Team) bool {
		return !slices.ContainsFunc(humans, func(p Player) bool { return p.ID == id && p.Movable })
	})

	var settled, unplaced []Player
	for _, p := range humans {
		switch team, placed := r.match.placed[p.ID]; {
		case placed:
			p.Team = team
		case p.Movable:
			unplaced = append(unplaced, p)
			continue
		case p.Switching:
			p.Team = p.Team.Other()
		}
		settled = append(settled, p)
	}
	for _, p := range unplaced {
		p.Team = r.teamFor(now, p, settled)
		r.match.placed[p.ID] = p.Team
		settled = append(settled, p)
	}

	var moves []Move
	for _, p := range humans {
		if team, placed := r.match.placed[p.ID]; placed && team != p.Team {
			moves = append(moves, Move{p, team})
		}
	}
	return moves
}

func (r *Referee) teamFor(now time.Time, joiner Player, others []Player) balancer.Team {
	if team := r.fixedTeam(now, joiner); team != balancer.NoTeam {
		return team
	}
	if joiner.Name == takenName {
		// Their old connection lingers, but will not play again.
		others = slices.DeleteFunc(slices.Clone(others), func(p Player) bool { return p.identity() == joiner.identity() })
	}
	if former := r.match.sides[joiner.identity()]; former != balancer.NoTeam && OnTeam(others, former) <= OnTeam(others, former.Other()) {
		return former
	}
	// Place keeps the joiner's team where both are as fair. That must not be their pick of the winners.
	switch red, blue := r.roster.Progress.Scores[0], r.roster.Progress.Scores[1]; {
	case red < blue:
		joiner.Team = balancer.Red
	case blue < red:
		joiner.Team = balancer.Blue
	}
	all := r.weigh(append(slices.Clone(others), joiner))
	return balancer.Place(all[:len(others)], all[len(others)], r.rules())
}

package referee

import (
	"maps"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// latecomers picks the team of each player who joins a running match.
type latecomers struct {
	placed lineup                   // the teams picked for those who have not spawned yet
	played map[string]balancer.Team // the last team of everyone who has played in this match, by identity
}

func newLatecomers() latecomers {
	return latecomers{placed: lineup{}, played: map[string]balancer.Team{}}
}

func (l *latecomers) see(humans []Player, phase Phase) {
	for _, p := range humans {
		if phase == Playing && !p.Movable {
			l.played[p.identity()] = p.Team
		}
	}
}

// place returns the moves for those who have not spawned yet.
// A player's team is picked only once, so switching before the first spawn does not get round it.
func (l *latecomers) place(s situation) []Move {
	maps.DeleteFunc(l.placed, func(id int, _ balancer.Team) bool {
		return !slices.ContainsFunc(s.humans, func(p Player) bool { return p.ID == id && p.Movable })
	})

	var settled, unplaced []Player // the settled are listed on the team that they will end up on
	for _, p := range s.humans {
		switch team, placed := l.placed[p.ID]; {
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
		p.Team = l.teamFor(s, p, settled)
		l.placed[p.ID] = p.Team
		settled = append(settled, p)
	}

	var moves []Move
	for _, p := range s.humans {
		if team, placed := l.placed[p.ID]; placed && team != p.Team {
			moves = append(moves, Move{p, team})
		}
	}
	return moves
}

func (l *latecomers) teamFor(s situation, joiner Player, others []Player) balancer.Team {
	if team := s.fixedTeam(joiner); team != balancer.NoTeam {
		return team
	}
	if joiner.Name == fallbackName {
		// They have reconnected. Their old connection is still listed, but will not play again.
		others = slices.DeleteFunc(slices.Clone(others), func(p Player) bool { return p.identity() == joiner.identity() })
	}
	if former := l.played[joiner.identity()]; former != balancer.NoTeam && OnTeam(others, former) <= OnTeam(others, former.Other()) {
		return former
	}
	// Where both teams are as fair, Place keeps the joiner's. Make that the losing team, so that nobody can pick the winners.
	switch red, blue := s.Progress.Scores[0], s.Progress.Scores[1]; {
	case red < blue:
		joiner.Team = balancer.Red
	case blue < red:
		joiner.Team = balancer.Blue
	}
	all := s.balancerPlayers(append(slices.Clone(others), joiner))
	return balancer.Place(all[:len(others)], all[len(others)], s.settings)
}

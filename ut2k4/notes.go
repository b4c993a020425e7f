package ut2k4

import "github.com/fairfrag/fairfrag/balancer"

// note is a private line for a player, by id.
type note struct {
	to   int
	text string
}

// moved is what has been done to a player since they were last told. With no team in it, they are up to date.
type moved struct{ from, to balancer.Team }

func (r *referee) noteMoves(moves []move) {
	for _, m := range moves {
		if was := r.match.moved[m.player.id]; was != nil && was.to == m.player.team {
			was.to = m.to
		} else {
			r.match.moved[m.player.id] = &moved{m.player.team, m.to}
		}
	}
}

// tellMoved has one line for each player who has ended up on another team, however many moves that took.
func (r *referee) tellMoved() (notes []note) {
	for _, p := range r.roster.humans() {
		if m := r.match.moved[p.id]; m != nil {
			if m.to == p.team && m.from != m.to {
				notes = append(notes, note{p.id, "For fair teams, you play for " + m.to.String() + "."})
			}
			*m = moved{}
		}
	}
	return notes
}

package referee

import "github.com/fairfrag/fairfrag/balancer"

// moveNotes holds, by ID, everyone who has been moved before they spawned.
type moveNotes map[int]*moved

type moved struct {
	from, to balancer.Team // since they were last told; NoTeam if they are up to date
	unseen   bool          // no roster has shown the last move yet
}

func (n moveNotes) add(moves []Move) {
	for _, m := range moves {
		if was := n[m.Player.ID]; was != nil && was.to == m.Player.Team {
			was.to, was.unseen = m.To, true
		} else {
			n[m.Player.ID] = &moved{m.Player.Team, m.To, true}
		}
	}
}

// explains reports whether p's change of team was ordered, and not their own doing. It does so once for each order.
func (n moveNotes) explains(p Player) bool {
	m := n[p.ID]
	if m == nil || !m.unseen {
		return false
	}
	m.unseen = false
	return true
}

// tell has one line for each player who has ended up on another team, however many moves that took.
func (n moveNotes) tell(humans []Player) (notes []Note) {
	for _, p := range humans {
		if m := n[p.ID]; m != nil {
			if m.to == p.Team && m.from != m.to {
				notes = append(notes, Note{p, "For fair teams, you play for " + m.to.String() + "."})
			}
			*m = moved{}
		}
	}
	return notes
}

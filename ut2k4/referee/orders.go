package referee

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Orders are what the referee wants done now. They keep within the Abilities of the latest roster,
// except that a link which cannot show Notes drops them.
type Orders struct {
	Moves     []Move        // to make at once
	Switches  []Move        // to make when the player next dies, or between rounds
	Cancels   []Player      // whose question or switch to withdraw
	Questions []Note        // open for AnswerTime
	Alerts    []Note        // shown in the middle of the screen
	Notes     []Note        // shown in chat
	Announce  []string      // lines for everyone
	Hold      time.Duration // keep the match from starting for this long
	// SwitchRefused is true when a swap would make the teams fairer, but the game does not let players swap.
	SwitchRefused bool

	OwnBots bool           // the game should add and remove no bots of its own
	FitBots bool           // the bots should be changed to match Bots
	Bots    []balancer.Bot // every bot that there should be

	Again time.Time // when to call Decide again even if nothing happens; zero for never
}

// Move is a player and the team that they should be on.
type Move struct {
	Player Player
	To     balancer.Team
}

// Note is a private line for a player.
type Note struct {
	To   Player
	Text string
}

// moveLog records, by ID, everyone who has been moved before they spawned.
// It lets a player be told once, however often the teams are drawn again.
type moveLog map[int]*loggedMove

type loggedMove struct {
	from, to    balancer.Team // since the player was last told; NoTeam if there is nothing to tell
	unconfirmed bool          // no roster has shown the last move yet
}

func (l moveLog) add(moves []Move) {
	for _, m := range moves {
		if last := l[m.Player.ID]; last != nil && last.to == m.Player.Team {
			last.to, last.unconfirmed = m.To, true
		} else {
			l[m.Player.ID] = &loggedMove{m.Player.Team, m.To, true}
		}
	}
}

func (l moveLog) has(m Move) bool { return l[m.Player.ID] != nil }

// confirm reports whether p's change of team was ordered, and not their own doing. It is true once for each order.
func (l moveLog) confirm(p Player) bool {
	m := l[p.ID]
	if m == nil || !m.unconfirmed {
		return false
	}
	m.unconfirmed = false
	return true
}

// notes returns a line for each player who has ended up on another team since the last call.
func (l moveLog) notes(humans []Player) (notes []Note) {
	for _, p := range humans {
		if m := l[p.ID]; m != nil {
			if m.to == p.Team && m.from != m.to {
				notes = append(notes, Note{p, "For fair teams, you play for " + m.to.String() + "."})
			}
			*m = loggedMove{}
		}
	}
	return notes
}

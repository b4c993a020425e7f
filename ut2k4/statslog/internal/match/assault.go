package match

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// assault counts Assault's rounds. A round that a bot has finished leaves no line,
// but its winners were the attackers, and the teams take turns to attack.
type assault struct {
	over      bool          // a line has ended this round
	attackers balancer.Team // in this round; NoTeam until a line has shown them
	unlogged  []float64     // the end times of the rounds before that line
}

func (a *assault) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.GameEvent:
		switch e.Name {
		case "AS_BeginRound":
			a.endUnloggedRound(m)
			a.attackers = a.attackers.Other()
		case "AS_attackers_win":
			a.endRound(m, e.Team(), e.Team(), m.player(e.Player))
		case "AS_defenders_win":
			a.endRound(m, e.Team().Other(), e.Team(), nil)
		}
	case *event.EndGame:
		if e.PlayedOut() {
			a.endUnloggedRound(m)
		}
	}
	return false
}

// endUnloggedRound gives the present round to the attackers, unless a line has ended it.
func (a *assault) endUnloggedRound(m *Match) {
	switch {
	case a.over, m.play.practice:
	case a.attackers == balancer.NoTeam:
		a.unlogged = append(a.unlogged, m.now)
	default:
		m.play.winRound(m.now, a.attackers, nil)
	}
	a.over = false
}

// endRound applies the line that ends a round. It also shows who attacked in the unlogged rounds before it.
func (a *assault) endRound(m *Match, attackers, winner balancer.Team, by *connection) {
	for i, at := range a.unlogged {
		if (len(a.unlogged)-i)%2 == 0 {
			m.play.winRound(at, attackers, nil)
		} else {
			m.play.winRound(at, attackers.Other(), nil)
		}
	}
	*a = assault{over: true, attackers: attackers}
	m.play.winRound(m.now, winner, by)
}

package match

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// assault counts rounds. The line for one that a bot has finished is not logged, but the teams take turns to attack.
type assault struct {
	over      bool          // a line has ended this round
	attackers balancer.Team // in this round, once a line has told
	unlogged  []float64     // when the rounds before that ended
}

func (a *assault) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.GameEvent:
		switch e.Name {
		case "AS_BeginRound":
			a.closeUnlogged(m)
			a.attackers = a.attackers.Other()
		case "AS_attackers_win":
			a.close(m, e.Team(), e.Team(), m.player(e.Player))
		case "AS_defenders_win":
			a.close(m, e.Team().Other(), e.Team(), nil)
		}
	case *event.EndGame:
		if e.PlayedOut() {
			a.closeUnlogged(m)
		}
	}
	return false
}

func (a *assault) closeUnlogged(m *Match) {
	switch {
	case a.over, m.play.practice:
	case a.attackers == balancer.NoTeam:
		a.unlogged = append(a.unlogged, m.now)
	default:
		m.play.winRound(m.now, a.attackers, nil)
	}
	a.over = false
}

func (a *assault) close(m *Match, attackers, winner balancer.Team, by *connection) {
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

package mutator

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// lastSeconds is how long before the time limit switches stop.
const lastSeconds = 120

// match is FairFragMatch.uc, which tells how far the match has come.
type match struct {
	g            *game.Game
	firstRelease bool
	played       float64 // real seconds since the start
}

func (m *match) tick(delta float64) {
	if m.beforeStart() {
		m.played = 0
	} else if m.g.Phase != model.Over {
		m.played += delta / world.TimeDilation
	}
}

func (m *match) beforeStart() bool { return m.g.Phase == model.Pending || m.g.InWarmup() }

// phase returns the protocol's word for the phase.
func (m *match) phase() string {
	switch {
	case m.g.Phase == model.Over:
		return "ended"
	case m.beforeStart():
		return "waiting"
	}
	return "playing"
}

func (m *match) betweenRounds() bool {
	return !m.firstRelease && m.g.Phase == model.Playing && m.g.Pause > 0
}

// limitsLives is MaxLives > 0, where the dead may have to wait for the next round.
func (m *match) limitsLives() bool { return m.g.Type == model.LastManStanding || m.g.Type.Is3SPN() }

func (m *match) timeLeft() int {
	switch {
	case m.beforeStart():
		return 60 * m.g.TimeLimit
	case m.g.Overtime:
		return 0
	}
	return max(m.g.Remaining, 0)
}

// allowsSwitches reports whether a team match is being played, and is near neither its goal score nor its time limit.
func (m *match) allowsSwitches() bool {
	g := m.g
	if m.firstRelease || !g.Type.TeamGame() || g.VsBots || g.Phase != model.Playing {
		return false
	}
	if goal := float64(g.GoalScore()); goal > 0 && max(g.TeamScore[model.Red], g.TeamScore[model.Blue]) >= 0.9*goal {
		return false
	}
	clockRestarts := m.betweenRounds() && (g.Type == model.Onslaught || g.Type == model.Assault)
	return clockRestarts || g.TimeLimit == 0 || m.timeLeft() >= lastSeconds
}

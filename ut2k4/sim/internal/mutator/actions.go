package mutator

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// tell sends a private message to a human. The kind is Told, Shown or Asked.
func tell(g *game.Game, kind model.EventKind, p *world.Player, text string) {
	if p != nil && !p.IsBot() {
		g.Host.Emit(model.Event{Kind: kind, Name: p.Name, Team: p.Team, Text: text})
	}
}

// putOnTeam changes a human's team, and counts in the server's Stats whether that interrupted their play.
func putOnTeam(g *game.Game, p *world.Player, team model.Team) {
	if g.Sheet.IsOpen() && !p.Waiting {
		g.Host.Stats.MovedMidMatch++
	}
	if g.RuleSet.Carries(p) || p.InVehicle || p.Alive && g.Phase == model.Playing && g.Pause == 0 {
		g.Host.Stats.MovedInPlay++
	}
	g.SetTeam(p, team)
	g.Log.TeamEvent("TeamChange", p, team)
	g.Host.EmitAbout(model.Moved, p)
}

// countPointsLost runs an action that should change no score, and counts it in Stats.PointsLost if it does.
func countPointsLost(m *match, action func()) {
	before := scoreboard(m.g.Level)
	action()
	if !m.beforeStart() && !slices.Equal(before, scoreboard(m.g.Level)) { // a warm-up's scores do not matter
		m.g.Host.Stats.PointsLost++
	}
}

// scoreboard lists the teams' scores, and each human's score and deaths.
func scoreboard(l *world.Level) []float64 {
	figures := append(make([]float64, 0, len(l.TeamScore)+2*len(l.Players)), l.TeamScore[:]...)
	for _, p := range l.Players {
		if !p.IsBot() {
			figures = append(figures, p.Score, float64(p.Deaths))
		}
	}
	return figures
}

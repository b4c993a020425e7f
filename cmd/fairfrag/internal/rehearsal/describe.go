package rehearsal

import (
	"cmp"
	"fmt"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// describe returns a line for an event that shows whether fairfrag is at work, and "" for any other.
func describe(e sim.Event) string {
	name := text.Plain(e.Name)
	if e.Bot {
		name = fmt.Sprintf("the bot %s (difficulty %d)", name, e.Difficulty)
	}
	switch e.Kind {
	case sim.MapLoaded:
		return e.Map.Name + " has loaded"
	case sim.MatchBegan:
		return "the match starts"
	case sim.MatchEnded:
		return fmt.Sprintf("the match ends, red %v : %v blue", e.TeamScores[0], e.TeamScores[1])
	case sim.Spectated:
		return name + " becomes a spectator"
	case sim.Joined, sim.Returned:
		if e.Team == sim.NoTeam {
			return name + " joins as a spectator"
		}
		return name + " joins team " + e.Team.String()
	case sim.Left:
		return name + " leaves"
	case sim.Moved:
		return name + " is moved to " + e.Team.String()
	case sim.Switched:
		return name + " switches to " + e.Team.String()
	case sim.Said:
		return cmp.Or(name, "server") + ": " + text.Plain(e.Text)
	case sim.Told, sim.Shown, sim.Asked:
		return "to " + name + ": " + text.Plain(e.Text)
	default:
		return ""
	}
}

package game

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/gamestats"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// Host is the part of the server that a Game can see. It lasts from map to map.
type Host struct {
	Ini          model.Rules // the settings with which each map starts
	Maps         []model.Map
	Log          gamestats.Config
	Peaceful     bool // nobody fights or scores
	HoldStart    bool // a match does not start by itself
	ConsoleLines int  // how many messages WebAdmin's console keeps

	Clock world.Clock
	Rand  random.Source

	Stats   model.Stats
	Matches []model.Match
	Events  []model.Event
	OnEvent func(model.Event) // if set, it is called with each new event
}

// minEvents is how many of the latest events are always kept. It limits the memory of a server whose events nobody takes.
const minEvents = 1 << 13

// Emit records an event.
func (h *Host) Emit(e model.Event) {
	if len(h.Events) == 2*minEvents {
		h.Events = slices.Delete(h.Events, 0, minEvents)
	}
	h.Events = append(h.Events, e)
	if h.OnEvent != nil {
		h.OnEvent(e)
	}
}

// EmitAbout records an event that only names a player.
func (h *Host) EmitAbout(kind model.EventKind, p *world.Player) {
	h.Emit(model.Event{Kind: kind, Name: p.Name, Team: p.Team, Bot: p.IsBot(), Difficulty: p.Difficulty})
}

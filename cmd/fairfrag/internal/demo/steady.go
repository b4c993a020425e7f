package demo

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

const botsSettle = 6 * time.Second

// steadyBots holds news of bots back until they have settled. The game replaces a leaver with a bot of its own
// choice, and then often that bot with another, before the sidecar has had its say.
type steadyBots struct {
	held []sim.Event
	last time.Duration // when the latest came
}

// pass returns the events to show at now, which is the server's time.
func (s *steadyBots) pass(now time.Duration, events []sim.Event) (shown []sim.Event) {
	if now-s.last >= botsSettle {
		shown, s.held = s.held, nil
	}
	for _, e := range events {
		if !e.Bot || e.Kind == sim.Scored {
			shown = append(shown, e)
			continue
		}
		s.last = now
		same := func(held sim.Event) bool { return held.Name == e.Name }
		if first := slices.IndexFunc(s.held, same); e.Kind == sim.Left && first >= 0 && s.held[first].Kind == sim.Joined {
			s.held = slices.DeleteFunc(s.held, same)
		} else {
			s.held = append(s.held, e)
		}
	}
	return shown
}

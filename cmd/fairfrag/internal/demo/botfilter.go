package demo

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// botDelay is how long the bots must stay unchanged before their events are shown.
const botDelay = 6 * time.Second

// botFilter delays events about bots, and drops those of a bot that leaves again at once. The game replaces a leaver
// with a bot of its own choice, and often replaces that one too, before fairfrag has chosen the right one.
type botFilter struct {
	delayed []sim.Event
	last    time.Duration // the time of the latest event about a bot
}

// filter takes new events and the server's time, and returns the events to show now.
func (f *botFilter) filter(now time.Duration, events []sim.Event) (shown []sim.Event) {
	if now-f.last >= botDelay {
		shown, f.delayed = f.delayed, nil
	}
	for _, e := range events {
		if !e.Bot || e.Kind == sim.Scored {
			shown = append(shown, e)
			continue
		}
		f.last = now
		sameBot := func(other sim.Event) bool { return other.Name == e.Name }
		if first := slices.IndexFunc(f.delayed, sameBot); e.Kind == sim.Left && first >= 0 && f.delayed[first].Kind == sim.Joined {
			f.delayed = slices.DeleteFunc(f.delayed, sameBot)
		} else {
			f.delayed = append(f.delayed, e)
		}
	}
	return shown
}

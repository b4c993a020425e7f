package match

import (
	"math"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// gameSpeed is how many game seconds pass in one real second (LevelInfo.TimeDilation).
const gameSpeed = 1.1

// How many game seconds can pass without a line while somebody is on the server.
const (
	longestSilence = 3600      // while they play, unless the time limit is longer
	longestAbsence = 20 * 3600 // while they are away from the keyboard
)

// clock is the time in a match, in game seconds. It never goes back, and leaves out the jumps that damage has caused.
type clock struct {
	now     float64 // of the latest line
	skipped float64 // the sum of the jumps
}

// advance moves the clock to the time of the next line.
func (c *clock) advance(at float64) { c.now = max(c.now, at-c.skipped) }

// skipJump reports whether the next line comes later than it can while people play. If so, the gap is left out.
func (c *clock) skipJump(at float64, ev event.Event, h *Header) bool {
	gap := at - c.skipped - c.now
	if gap <= longestSilence || gap <= longestGapBefore(ev, h) {
		return false
	}
	c.skipped += gap
	return true
}

// longestGapBefore returns how long the log can be silent before an event. Some events can follow hours in which
// a player idles on a map that does not end by itself: in a warm-up, in overtime, or without a time limit.
func longestGapBefore(ev event.Event, h *Header) float64 {
	idle := false
	switch e := ev.(type) {
	case *event.Connect, *event.Disconnect:
		return math.Inf(1)
	case *event.StartGame, *event.Other, *event.Standing: // the bridge writes the scoreboard before the map changes
		idle = true
	case *event.Kill: // quitting is logged as a suicide
		idle = e.Killer == e.Victim || e.Killer == event.Nobody
	case *event.GameEvent:
		idle = e.Name == "NameChange" || e.Name == "TeamChange"
	case *event.EndGame:
		idle = e.CutShort()
	}
	if idle {
		return longestAbsence
	}
	return h.timeLimit()
}

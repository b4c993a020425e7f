package ut2k4

import (
	"cmp"
	"time"
)

// gameSpeed is how many of the game's seconds pass in one real second.
const gameSpeed = 1.1

// clock runs Options.Speed times as fast as real time, to keep up with a simulated server.
type clock struct {
	started time.Time
	speed   float64
}

func newClock(speed float64) clock { return clock{time.Now(), cmp.Or(speed, 1)} }

func (c clock) now() time.Time { return c.at(time.Now()) }

// at converts a real time to this clock's.
func (c clock) at(wall time.Time) time.Time {
	return c.started.Add(time.Duration(float64(wall.Sub(c.started)) * c.speed))
}

// timer returns a channel that fires at the earliest of the times. It ignores zero times, and is nil if there is no other.
func (c clock) timer(times ...time.Time) <-chan time.Time {
	var first time.Time
	for _, t := range times {
		if first.IsZero() || (!t.IsZero() && t.Before(first)) {
			first = t
		}
	}
	if first.IsZero() {
		return nil
	}
	return time.After(time.Duration(float64(max(0, first.Sub(c.now()))) / c.speed))
}

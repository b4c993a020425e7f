package ut2k4

import (
	"cmp"
	"time"
)

// gameSpeed is how fast the game's seconds pass, against the clock's.
const gameSpeed = 1.1

// clock is the sidecar's own, which runs at Options.Speed.
type clock struct {
	started time.Time
	speed   float64
}

func newClock(speed float64) clock { return clock{time.Now(), cmp.Or(speed, 1)} }

func (c clock) now() time.Time { return c.at(time.Now()) }

func (c clock) at(wall time.Time) time.Time {
	return c.started.Add(time.Duration(float64(wall.Sub(c.started)) * c.speed))
}

// alarm fires when the clock reaches the earliest of the times that are not zero, or never.
func (c clock) alarm(times ...time.Time) <-chan time.Time {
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

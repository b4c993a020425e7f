package ut2k4

import "time"

// The sidecar keeps its own clock, which runs at Options.Speed.

func (s *Sidecar) now() time.Time { return s.clockAt(time.Now()) }

func (s *Sidecar) clockAt(wall time.Time) time.Time {
	return s.started.Add(time.Duration(float64(wall.Sub(s.started)) * s.opts.Speed))
}

// alarm fires when the sidecar's clock reaches the earliest of the times that are not zero, or never.
func (s *Sidecar) alarm(times ...time.Time) <-chan time.Time {
	var first time.Time
	for _, t := range times {
		if first.IsZero() || (!t.IsZero() && t.Before(first)) {
			first = t
		}
	}
	if first.IsZero() {
		return nil
	}
	return time.After(time.Duration(float64(max(0, first.Sub(s.now()))) / s.opts.Speed))
}

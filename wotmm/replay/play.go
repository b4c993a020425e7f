// Package replay plays a list of arrivals through the matchmaker on a simulated clock.
// It reads them from CSV and writes the battles as rosters or JSON.
package replay

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

// Arrival is a player or a platoon entering the queues.
type Arrival struct {
	At      time.Duration
	Players []wotmm.Player
	Lines   []int // where a file has each player; may be nil
}

// Observer is told what happens, in time order. It may keep what it is given.
type Observer interface {
	Battle(*wotmm.Battle)
	TimedOut(wotmm.Entry)
}

var epoch = time.Unix(0, 0).UTC()

// Clock turns a time in a battle or an entry back into the arrivals' time.
func Clock(t time.Time) time.Duration { return time.Duration(t.UnixNano()) }

// Play feeds arrivals, which are in time order, to a matchmaker and goes on until nobody waits.
func Play(ctx context.Context, m *wotmm.Matchmaker, arrivals iter.Seq[Arrival], to Observer) error {
	// The matchmaker runs in its own goroutine, in parallel with the observer.
	var err error
	outcomes := make(chan outcome, 256)
	go func() {
		defer close(outcomes)
		err = play(ctx, m, arrivals, outcomes)
	}()
	for o := range outcomes {
		for i := range o.battles {
			to.Battle(&o.battles[i])
		}
		for _, e := range o.timedOut {
			to.TimedOut(e)
		}
	}
	return err
}

type outcome struct {
	battles  []wotmm.Battle
	timedOut []wotmm.Entry
}

func play(ctx context.Context, m *wotmm.Matchmaker, arrivals iter.Seq[Arrival], outcomes chan<- outcome) error {
	tickBefore := func(end time.Duration) {
		for now, ok := m.Next(); ok && Clock(now) < end; now, ok = m.Next() {
			if battles, timedOut := m.Tick(now); len(battles)+len(timedOut) > 0 {
				outcomes <- outcome{battles, timedOut}
			}
		}
	}
	for a := range arrivals {
		if err := ctx.Err(); err != nil {
			return err
		}
		tickBefore(a.At)
		now := epoch.Add(a.At)
		if err := m.Enqueue(now, a.Players...); err != nil {
			return a.explain(err, m, now)
		}
	}
	tickBefore(1<<63 - 1)
	return nil
}

func (a Arrival) explain(err error, m *wotmm.Matchmaker, now time.Time) error {
	for i, line := range a.Lines {
		if why, waiting := m.Why(a.Players[i].ID, now); waiting && errors.Is(err, wotmm.ErrQueued) {
			return fmt.Errorf("line %d: %w, since time %g: a player cannot be queued twice, so remove a row or change a name",
				line, err, seconds(a.At-why.Waited))
		}
	}
	return err
}

// seconds divides once, so that 0.3 in a file is 0.3 again.
func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }

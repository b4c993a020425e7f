package ut2k4

import "time"

const (
	maxTries   = 3
	giveUpTime = 2 * time.Minute
)

// orderGate limits retries, so that a link does not fight the game or another mutator.
// An order that keeps coming up while the humans stay the same has no effect, or is being undone.
type orderGate struct {
	version     int // the referee's Version when tries was last reset
	tries       map[string]int
	pausedUntil time.Time
	lastDryRun  string // the last order that a dry run logged
}

// allow reports whether to try an order. After maxTries of one order, it refuses all of them for giveUpTime
// or until the version changes. gaveUp is true on the first refusal.
func (g *orderGate) allow(now time.Time, version int, order string) (ok, gaveUp bool) {
	pauseOver := !g.pausedUntil.IsZero() && !now.Before(g.pausedUntil)
	if g.tries == nil || version != g.version || pauseOver {
		*g = orderGate{version: version, tries: map[string]int{}}
	}
	if !g.pausedUntil.IsZero() {
		return false, false
	}
	if g.tries[order]++; g.tries[order] > maxTries {
		g.pausedUntil = now.Add(giveUpTime)
		return false, true
	}
	return true, false
}

// allowOrder logs a change to the game, and reports whether to make it.
// situation tells apart changes that have the same summary, such as one bot after another.
func (s *Sidecar) allowOrder(g *orderGate, version int, situation, summary string) bool {
	if s.opts.DryRun {
		if summary != g.lastDryRun {
			s.opts.Log.Info().Msg("would " + summary)
		}
		g.lastDryRun = summary
		return false
	}
	ok, gaveUp := g.allow(s.now(), version, situation+summary)
	if gaveUp {
		s.warnOnce("orders for teams or bots have no lasting effect, so they pause until the players change: " +
			"does another mutator manage them? See `fairfrag doctor`")
	}
	s.opts.Log.Debug().Bool("sent", ok).Msg(summary)
	return ok
}

package ut2k4

import "time"

const (
	maxTries   = 3
	giveUpTime = 2 * time.Minute
)

// orderGate keeps a link from fighting the game or another mutator. An order that comes up
// again and again while the humans stay as they are is having no effect, or is being undone.
type orderGate struct {
	changes     int // the referee's count when tries began
	tries       map[string]int
	pausedUntil time.Time
	lastDryRun  string
}

// allow says whether to try the order, which should name the situation too. gaveUp is true on the first refusal.
func (g *orderGate) allow(now time.Time, changes int, order string) (ok, gaveUp bool) {
	rested := !g.pausedUntil.IsZero() && !now.Before(g.pausedUntil)
	if g.tries == nil || changes != g.changes || rested {
		*g = orderGate{changes: changes, tries: map[string]int{}}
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

// may logs a change to the game, and says whether to go ahead with it.
// situation tells apart changes that have the same summary, such as one bot after another.
func (s *Sidecar) may(g *orderGate, changes int, situation, summary string) bool {
	if s.opts.DryRun {
		if summary != g.lastDryRun {
			s.opts.Log.Info().Msg("would " + summary)
		}
		g.lastDryRun = summary
		return false
	}
	ok, gaveUp := g.allow(s.now(), changes, situation+summary)
	if gaveUp {
		s.warnOnce("orders for teams or bots have no lasting effect, so they pause until the players change: " +
			"does another mutator manage them? See `fairfrag doctor`")
	}
	s.opts.Log.Debug().Bool("sent", ok).Msg(summary)
	return ok
}

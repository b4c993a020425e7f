package commands

import (
	"maps"
	"time"

	"golang.org/x/time/rate"
)

// A player can give commandBurst commands in a row, and then one in each interval. Everyone has to read a public answer,
// so that interval is longer.
const (
	commandBurst    = 8
	privateInterval = 2 * time.Second
	publicInterval  = 15 * time.Second
)

// Throttle limits the rate of each player's commands.
type Throttle map[throttleKey]*allowance

type throttleKey struct {
	player  int
	private bool
}

type allowance struct {
	*rate.Limiter
	warned bool
}

// Allow reports whether to answer a request. warn is true for the first of several refusals in a row.
func (t Throttle) Allow(now time.Time, r Request) (ok, warn bool) {
	maps.DeleteFunc(t, func(_ throttleKey, a *allowance) bool { return a.TokensAt(now) >= commandBurst })
	key := throttleKey{r.Asker.ID, r.Private}
	if t[key] == nil {
		interval := publicInterval
		if r.Private {
			interval = privateInterval
		}
		t[key] = &allowance{Limiter: rate.NewLimiter(rate.Every(interval), commandBurst)}
	}
	a := t[key]
	ok = a.AllowN(now, 1)
	warn, a.warned = !ok && !a.warned, !ok
	return ok, warn
}

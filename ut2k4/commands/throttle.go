package commands

import (
	"maps"
	"time"

	"golang.org/x/time/rate"
)

// A player can try every command at once, and is then slowed: more so where everyone has to read the answers.
const (
	commandBurst = 8
	privateEvery = 2 * time.Second
	publicEvery  = 15 * time.Second
)

// Throttle slows each player who gives too many commands, and nobody else.
type Throttle map[throttleKey]*allowance

type throttleKey struct {
	player  int
	private bool
}

type allowance struct {
	*rate.Limiter
	warned bool
}

// Allow says whether to answer. warn is true for the first of a run of refusals.
func (t Throttle) Allow(now time.Time, r Request) (ok, warn bool) {
	maps.DeleteFunc(t, func(_ throttleKey, a *allowance) bool { return a.TokensAt(now) >= commandBurst })
	key := throttleKey{r.Asker.ID, r.Private}
	if t[key] == nil {
		every := publicEvery
		if r.Private {
			every = privateEvery
		}
		t[key] = &allowance{Limiter: rate.NewLimiter(rate.Every(every), commandBurst)}
	}
	a := t[key]
	ok = a.AllowN(now, 1)
	warn, a.warned = !ok && !a.warned, !ok
	return ok, warn
}

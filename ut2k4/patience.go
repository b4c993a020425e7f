package ut2k4

import "time"

const (
	maxTries   = 3
	giveUpTime = 2 * time.Minute
)

// patience keeps the sidecar from fighting the game or another mutator. An order that comes up
// again and again while the humans stay as they are is having no effect, or is being undone.
type patience struct {
	changes  int // the referee's count when tries began
	tries    map[string]int
	restTill time.Time
}

// allow says whether to try the order, which should name the situation too. gaveUp is true on the first refusal.
func (p *patience) allow(now time.Time, changes int, order string) (ok, gaveUp bool) {
	rested := !p.restTill.IsZero() && !now.Before(p.restTill)
	if p.tries == nil || changes != p.changes || rested {
		*p = patience{changes: changes, tries: map[string]int{}}
	}
	if !p.restTill.IsZero() {
		return false, false
	}
	if p.tries[order]++; p.tries[order] > maxTries {
		p.restTill = now.Add(giveUpTime)
		return false, true
	}
	return true, false
}

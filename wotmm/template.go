package wotmm

import "time"

// The window slides in this many steps: a minute each by default.
const templateSteps = 30

// A template is the make-up of a queue's recent battles.
type template struct {
	sum   totals
	steps []templateStep // oldest first
}

type templateStep struct {
	start time.Duration
	sum   totals
}

func (tp *template) learn(battle *totals, now, window time.Duration) {
	tp.forget(now, window)
	if n := len(tp.steps); n == 0 || now-tp.steps[n-1].start >= window/templateSteps {
		tp.steps = append(tp.steps, templateStep{start: now})
	}
	tp.steps[len(tp.steps)-1].sum.merge(battle, 1)
	tp.sum.merge(battle, 1)
}

func (tp *template) forget(now, window time.Duration) {
	for len(tp.steps) > 0 && now-tp.steps[0].start > window {
		tp.sum.merge(&tp.steps[0].sum, -1)
		tp.steps = tp.steps[1:]
	}
}

// ready reports whether there is a template: a whole window has passed since the start, and it saw a battle.
func (tp *template) ready(now, window time.Duration) bool {
	tp.forget(now, window)
	return now >= window && len(tp.steps) > 0
}

// hasSlot reports whether a partly filled battle is still below the template's average in what the ticket would add:
// the number and weight of its class, and platooned players.
func (tp *template) hasSlot(t *ticket, filled *totals, seats int) bool {
	for _, trait := range t.group.Traits {
		if trait.ID <= tierCount && filled.traits[trait.ID]*int64(tp.sum.size) >= tp.sum.traits[trait.ID]*int64(seats) {
			return false
		}
	}
	return true
}

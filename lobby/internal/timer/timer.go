// Package timer provides timers that run on a clock which the caller advances, and not on real time.
package timer

import (
	"container/heap"
	"time"
)

// Timer calls a function at a set time. The zero value is stopped.
type Timer struct {
	at   time.Time
	fire func()
	slot int // index in the heap plus one; zero while stopped
}

// Running reports whether t has been set, and has neither fired nor been stopped since.
func (t *Timer) Running() bool { return t.slot > 0 }

// At returns the time that t was last set to.
func (t *Timer) At() time.Time { return t.at }

// Clock holds the running timers. The zero value is ready for Advance.
type Clock struct {
	now     time.Time
	running timers
}

// Now returns the time of the last Advance or, while a timer fires, that timer's time.
func (c *Clock) Now() time.Time { return c.now }

// Set makes t call fire after d, in place of whatever it was set to.
func (c *Clock) Set(t *Timer, d time.Duration, fire func()) {
	c.Stop(t)
	t.at, t.fire = c.now.Add(d), fire
	heap.Push(&c.running, t)
}

// Stop stops t, if it is running.
func (c *Clock) Stop(t *Timer) {
	if t.Running() {
		heap.Remove(&c.running, t.slot-1)
	}
}

// Advance moves the clock to now, and fires the timers that run out on the way, soonest first.
func (c *Clock) Advance(now time.Time) {
	for len(c.running) > 0 && !c.running[0].at.After(now) {
		t := heap.Pop(&c.running).(*Timer)
		c.now = t.at
		t.fire()
	}
	c.now = now
}

// Len returns the number of running timers.
func (c *Clock) Len() int { return len(c.running) }

type timers []*Timer

func (h timers) Len() int           { return len(h) }
func (h timers) Less(i, j int) bool { return h[i].at.Before(h[j].at) }

func (h timers) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].slot, h[j].slot = i+1, j+1
}

func (h *timers) Push(x any) {
	t := x.(*Timer)
	*h = append(*h, t)
	t.slot = len(*h)
}

func (h *timers) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	t.slot = 0
	return t
}

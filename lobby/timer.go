package lobby

import (
	"container/heap"
	"time"
)

// timer is something to do at a time. The zero value is stopped.
type timer struct {
	at   time.Time
	fire func()
	slot int // place in the heap, from 1
}

func (t *timer) running() bool { return t.slot > 0 }

// timers is a heap of the running timers, soonest first.
type timers []*timer

func (h *timers) set(t *timer, at time.Time, fire func()) {
	h.stop(t)
	t.at, t.fire = at, fire
	heap.Push(h, t)
}

func (h *timers) stop(t *timer) {
	if t.running() {
		heap.Remove(h, t.slot-1)
	}
}

// due stops and returns the soonest timer that has run out, or nil.
func (h *timers) due(now time.Time) *timer {
	if len(*h) == 0 || (*h)[0].at.After(now) {
		return nil
	}
	return heap.Pop(h).(*timer)
}

func (h timers) Len() int           { return len(h) }
func (h timers) Less(i, j int) bool { return h[i].at.Before(h[j].at) }

func (h timers) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].slot, h[j].slot = i+1, j+1
}

func (h *timers) Push(x any) {
	t := x.(*timer)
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

package wotmm

import (
	"strconv"
	"testing"
	"time"
)

func TestAFloodedQueueStopsTakingThatClass(t *testing.T) {
	m, n := New(DefaultRules(), 1), 0
	thaws := func(class string) bool {
		v, _ := m.rules.Vehicle("", 6, class)
		n++
		if err := m.Enqueue(time.Time{}, Player{ID: strconv.Itoa(n), Vehicle: v}); err != nil {
			t.Fatal(err)
		}
		defer m.Tick(time.Time{})
		return m.frozen != allQueues
	}
	for i := range 40 {
		if got := thaws("spg"); got != (i < 30) {
			t.Errorf("SPG %d thaws a queue: %v", i+1, got)
		}
	}
	if !thaws("td") {
		t.Error("another class left the queues frozen")
	}
}

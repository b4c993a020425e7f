package chart

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestAScoreIsDrawnInSteps(t *testing.T) {
	score := Series{Name: "Red", Steps: true, Points: []Point{{0, 0}, {60, 1}, {120, 2}}}
	least, greatest := Extent(score)
	got := New(Clock(greatest.X), Numbers(least.Y, greatest.Y, ""), score, Series{Name: "empty"})
	want := &Chart{
		Lines:  []Line{{Name: "Red", Path: "M0 100H50V50H100V0", Area: "M0 100H50V50H100V0V100H0Z", Last: Point{100, 0}}},
		XTicks: []Tick{{0, "0:00"}, {50, "1:00"}, {100, "2:00"}},
		YTicks: []Tick{{100, "0"}, {50, "1"}, {0, "2"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnePointSitsInTheMiddle(t *testing.T) {
	at := time.Date(2026, 6, 17, 21, 0, 0, 0, time.UTC)
	got := New(Dates(at, at), Numbers(7, 7, ""), Series{Points: []Point{{float64(at.Unix()), 7}}})
	if got.Lines[0].Last != (Point{50, 50}) || !cmp.Equal(got.XTicks, []Tick{{50, "21:00"}}) {
		t.Errorf("got %+v", got)
	}
}

func TestNumbersEndOnRoundValues(t *testing.T) {
	want := []Tick{{0, "-20%"}, {25, "0%"}, {50, "20%"}, {75, "40%"}, {100, "60%"}}
	if diff := cmp.Diff(want, Numbers(-3.5, 58, "%").ticks(false)); diff != "" {
		t.Error(diff)
	}
}

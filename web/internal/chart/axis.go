package chart

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// Axis is a range of values and the labels along it.
type Axis struct {
	from, to float64
	marks    []Tick // At is a value here, not yet a position
}

// Numbers returns an axis that covers from..to and ends on round whole numbers. Each label ends in unit.
func Numbers(from, to float64, unit string) Axis {
	step := roundStep((to - from) / 5)
	a := Axis{from: math.Floor(from/step) * step, to: math.Ceil(to/step) * step}
	if a.from == a.to {
		a.from, a.to = a.from-step, a.to+step
	}
	for v := a.from; v <= a.to; v += step {
		a.marks = append(a.marks, Tick{v, strconv.Itoa(int(v)) + unit})
	}
	return a
}

// roundStep returns the first of 1, 2, 5, 10, 20, 50 and so on that is at least the given size.
func roundStep(least float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range []float64{1, 2, 5} {
			if digit*power >= least {
				return digit * power
			}
		}
	}
}

// Clock returns an axis of seconds from zero, labelled in minutes.
func Clock(seconds float64) Axis {
	a := Axis{to: seconds}
	step := roundStep(seconds / 60 / 5)
	for minute := 0.0; minute*60 <= seconds; minute += step {
		a.marks = append(a.marks, Tick{minute * 60, fmt.Sprintf("%.0f:00", minute)})
	}
	return a
}

// Dates returns an axis of Unix seconds, labelled in the zone of last.
func Dates(first, last time.Time) Axis {
	const day = 24 * time.Hour
	layout := "Jan 2006"
	switch span := last.Sub(first); {
	case span < day:
		layout = "15:04"
	case span < 180*day:
		layout = "2 Jan"
	}
	a := Axis{from: float64(first.Unix()), to: float64(last.Unix())}
	for i := range 4 {
		at := a.from + (a.to-a.from)*float64(i)/3
		label := time.Unix(int64(at), 0).In(last.Location()).Format(layout)
		if i == 0 || label != a.marks[len(a.marks)-1].Label {
			a.marks = append(a.marks, Tick{at, label})
		}
	}
	return a
}

// at returns the position of v as a percentage, to two decimals. If the axis covers only one value, that is in the middle.
func (a Axis) at(v float64, upward bool) float64 {
	share := 0.5
	if a.to > a.from {
		share = (v - a.from) / (a.to - a.from)
	}
	if upward {
		share = 1 - share
	}
	return math.Round(share*10000) / 100
}

func (a Axis) ticks(upward bool) []Tick {
	ticks := make([]Tick, len(a.marks))
	for i, mark := range a.marks {
		ticks[i] = Tick{a.at(mark.At, upward), mark.Label}
	}
	return ticks
}

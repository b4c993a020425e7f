package match

import (
	"slices"

	"github.com/fairfrag/fairfrag/ranks"
)

// trace is one score over time. It keeps the last value of each step, and widens the steps as the match goes on.
type trace struct {
	step   float64 // seconds
	values []float32
}

const (
	firstStep      = 4
	maxTracePoints = 60
)

func (t *trace) add(at, value float64) {
	if at >= t.step*maxTracePoints {
		t.widen(at)
	}
	for last := t.at(len(t.values)); float64(len(t.values))*t.step <= at; {
		t.values = append(t.values, last)
	}
	t.values[len(t.values)-1] = float32(value)
}

// widen makes the steps long enough to reach a time. They depend on nothing else, so all traces of a match line up.
func (t *trace) widen(to float64) {
	if t.step == 0 {
		t.step, t.values = firstStep, make([]float32, 0, maxTracePoints)
	}
	for ; to >= t.step*maxTracePoints; t.step *= 2 {
		half := (len(t.values) + 1) / 2
		for i := range half {
			t.values[i] = t.at(2*i + 1)
		}
		t.values = t.values[:half]
	}
}

// at returns the value at the end of step i.
func (t *trace) at(i int) float32 {
	if len(t.values) == 0 {
		return 0
	}
	return t.values[min(i, len(t.values)-1)]
}

// timeline sums the traces of each of two sides, from nil-nil to the final scores, with a point wherever a score changed.
func timeline(sides [2][]trace, seconds float64, final [2]float64) []ranks.ScorePoint {
	var clock trace
	clock.widen(seconds)
	scores := make([][2]float64, int(seconds/clock.step))
	for side, traces := range sides {
		for _, t := range traces {
			t.values = slices.Clone(t.values)
			t.widen(seconds)
			for i := range scores {
				scores[i][side] = hundredths(scores[i][side] + float64(t.at(i)))
			}
		}
	}
	points := make([]ranks.ScorePoint, 1, len(scores)+2)
	for i, s := range scores {
		if at := float64(i+1) * clock.step; at < seconds && s != points[len(points)-1].Scores {
			points = append(points, ranks.ScorePoint{Seconds: at, Scores: s})
		}
	}
	return append(points, ranks.ScorePoint{Seconds: seconds, Scores: final})
}

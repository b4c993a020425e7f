package match

import (
	"slices"

	"github.com/fairfrag/fairfrag/ranks"
)

// scoreHistory is one score over time. It keeps the last value in each step of time, and doubles the step as the match goes on.
type scoreHistory struct {
	step   float64 // seconds
	values []float32
}

const (
	firstStep        = 4
	maxHistoryPoints = 60
)

func (t *scoreHistory) add(at, value float64) {
	if at >= t.step*maxHistoryPoints {
		t.widen(at)
	}
	for last := t.at(len(t.values)); float64(len(t.values))*t.step <= at; {
		t.values = append(t.values, last)
	}
	t.values[len(t.values)-1] = float32(value)
}

// widen doubles the step until the history can reach a time. The step depends only on that time, so all histories of a match line up.
func (t *scoreHistory) widen(to float64) {
	if t.step == 0 {
		t.step, t.values = firstStep, make([]float32, 0, maxHistoryPoints)
	}
	for ; to >= t.step*maxHistoryPoints; t.step *= 2 {
		half := (len(t.values) + 1) / 2
		for i := range half {
			t.values[i] = t.at(2*i + 1)
		}
		t.values = t.values[:half]
	}
}

// at returns the value at the end of step i.
func (t *scoreHistory) at(i int) float32 {
	if len(t.values) == 0 {
		return 0
	}
	return t.values[min(i, len(t.values)-1)]
}

// timeline sums the histories of each of two sides. It runs from 0:0 to the final scores, with a point wherever a score changed.
func timeline(sides [2][]scoreHistory, seconds float64, final [2]float64) []ranks.ScorePoint {
	var clock scoreHistory
	clock.widen(seconds)
	scores := make([][2]float64, int(seconds/clock.step))
	for side, histories := range sides {
		for _, t := range histories {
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

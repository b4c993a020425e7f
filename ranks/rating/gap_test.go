package rating_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
)

// meanGap runs several servers on one strategy for a number of matches. It returns the mean gap in hidden skill
// between the teams that they would draw next, as a share of a team's skill.
func meanGap(w scenario, strategy balancer.Strategy, matches, servers int) float64 {
	const draws = 300
	total := 0.0
	for seed := range servers {
		c := newCommunity(w, uint64(seed))
		c.run(matches, strategy)
		for range draws {
			present, mode := c.gather(c.evenCount())
			teams := c.draw(present, mode, strategy)
			total += math.Abs(totalSkill(teams[0])-totalSkill(teams[1])) / (totalSkill(present) / 2)
		}
	}
	return total / float64(draws*servers)
}

func TestFairTeamsAreThreeTimesCloserThanTheSnake(t *testing.T) {
	steady := 0.0
	for i, w := range scenarios {
		snake, fair := meanGap(w, balancer.Snake, 400, 10), meanGap(w, balancer.Fair, 400, 10)
		if fair > snake/2 {
			t.Errorf("%s: fair leaves %.1f%% and the snake %.1f%%, want half at most", w.name, 100*fair, 100*snake)
		}
		if i < len(steadyScenarios) {
			steady += fair / snake / float64(len(steadyScenarios))
		}
	}
	if steady > 1.0/3 {
		t.Errorf("where skills stay as they are, fair leaves %.2f of the snake's gap, want a third at most", steady)
	}
}

// BenchmarkTeamGap compares the gap in true skill that each strategy leaves, in each kind of community.
func BenchmarkTeamGap(b *testing.B) {
	for _, w := range scenarios {
		for _, matches := range []int{50, 400, 2000} {
			b.Run(fmt.Sprintf("%s/%d", w.name, matches), func(b *testing.B) {
				var snake, fair float64
				for b.Loop() {
					snake, fair = meanGap(w, balancer.Snake, matches, 50), meanGap(w, balancer.Fair, matches, 50)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(100*snake, "snake-%")
				b.ReportMetric(100*fair, "fair-%")
				b.ReportMetric(fair/snake, "fair/snake")
			})
		}
	}
}

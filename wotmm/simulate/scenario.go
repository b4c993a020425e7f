// Package simulate plays made-up evenings through the matchmaker and measures waits, fairness and variety.
package simulate

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
	"github.com/fairfrag/fairfrag/wotmm/replay"
)

// Scenario is a period to measure. Players arrive at random, at a steady rate.
type Scenario struct {
	Name   string
	About  string
	Rate   float64       // players a second
	WarmUp time.Duration // played first with the realistic mix, and not measured
	Length time.Duration
	Mix    Mix
}

// PeakRate is the players a second of a busy evening.
const PeakRate = 35

// Scenarios returns a peak evening, a quiet night, a cold start, and an event that floods the queues with a class.
func Scenarios(peakRate float64, flood wotmm.Class) []Scenario {
	const warm = 30 * time.Minute
	mix := Realistic()
	return []Scenario{
		{"peak", "a busy evening, with templates learnt", peakRate, warm, 2 * time.Hour, mix},
		{"night", "a quiet night", peakRate / 20, warm, 6 * time.Hour, mix},
		{"cold", "the first half hour, from empty queues and with no templates", peakRate, 0, warm, mix},
		{"flood", fmt.Sprintf("an event at which half of the vehicles are of class %s", flood), peakRate, warm, time.Hour, mix.Flooded(flood, 0.5)},
	}
}

// coolDown is how long arrivals go on after the measured period, so that its last players do not find the queues deserted.
const coolDown = 5 * time.Minute

// Arrivals yields the scenario's players, the same for the same seed.
func (s Scenario) Arrivals(rules *wotmm.Rules, seed uint64) iter.Seq[replay.Arrival] {
	return func(yield func(replay.Arrival) bool) {
		g, usual := newGenerator(rules, seed), Realistic()
		var at time.Duration
		for count := 0; ; {
			mix := &s.Mix
			if at < s.WarmUp {
				mix = &usual
			}
			at += time.Duration(g.rand.ExpFloat64() * mix.playersPerParty() / s.Rate * float64(time.Second))
			if at >= s.WarmUp+s.Length+coolDown {
				return
			}
			players := g.party(mix)
			for i := range players {
				count++
				players[i].ID = "p" + strconv.Itoa(count)
			}
			if !yield(replay.Arrival{At: at, Players: players}) {
				return
			}
		}
	}
}

// Run plays the scenario and measures it.
func (s Scenario) Run(ctx context.Context, rules *wotmm.Rules, seed uint64) (Result, error) {
	rec := &recorder{rules: rules, from: s.WarmUp, to: s.WarmUp + s.Length, waits: map[group]*sample{}}
	if err := replay.Play(ctx, wotmm.New(rules, seed), s.Arrivals(rules, seed), rec); err != nil {
		return Result{}, err
	}
	return rec.result(s), nil
}

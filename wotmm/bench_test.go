package wotmm_test

import (
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
	"github.com/fairfrag/fairfrag/wotmm/replay"
	"github.com/fairfrag/fairfrag/wotmm/simulate"
)

// A load is arrivals drawn beforehand, and how often the game ticks: 0 is after every arrival.
type load struct {
	arrivals []replay.Arrival
	tick     time.Duration
}

func newLoad(mix simulate.Mix, rate float64, tick time.Duration) load {
	l := load{tick: tick}
	players := 0
	for a := range (simulate.Scenario{Rate: rate, Length: 24 * time.Hour, Mix: mix}).Arrivals(wotmm.DefaultRules(), 7) {
		if players += len(a.Players); players > 200_000 {
			break
		}
		l.arrivals = append(l.arrivals, a)
	}
	return l
}

// play returns the time a vehicle, and how many waited at the average tick.
func (l load) play(b *testing.B) (nanoseconds, waiting float64) {
	m := wotmm.New(wotmm.DefaultRules(), 1)
	var vehicles, ticks int
	var nextTick time.Duration
	began := time.Now()
	for _, a := range l.arrivals {
		now := start.Add(a.At)
		if err := m.Enqueue(now, a.Players...); err != nil {
			b.Fatal(err)
		}
		vehicles += len(a.Players)
		if a.At >= nextTick {
			waiting += float64(m.Waiting())
			ticks++
			m.Tick(now)
			nextTick += l.tick
		}
	}
	return float64(time.Since(began)) / float64(vehicles), waiting / float64(ticks)
}

// BenchmarkVehicles measures Enqueue and Tick together. Run it with -cpu 1 to charge the garbage collector to the same core.
func BenchmarkVehicles(b *testing.B) {
	mix := simulate.Realistic()
	for _, c := range []struct {
		name string
		mix  simulate.Mix
		tick time.Duration
	}{
		{"tick=1s", mix, time.Second},
		{"tick=arrival", mix, 0},
		{"flood=heavy", mix.Flooded(wotmm.Heavy, 0.5), time.Second},
		{"flood=spg", mix.Flooded(wotmm.SPG, 0.5), time.Second},
	} {
		b.Run(c.name, func(b *testing.B) {
			l := newLoad(c.mix, simulate.PeakRate, c.tick)
			var rates []float64
			for b.Loop() {
				ns, _ := l.play(b)
				rates = append(rates, 1e9/ns)
			}
			b.ReportMetric(median(rates), "vehicles/s")
		})
	}
}

// BenchmarkCrowding reports the time a vehicle with more than ten times as many waiting, over the time at peak.
func BenchmarkCrowding(b *testing.B) {
	mix := simulate.Realistic()
	for _, c := range []struct {
		name  string
		mix   simulate.Mix
		times float64
	}{
		{"arrivals=x40", mix, 40},
		{"arrivals=x400", mix, 400},
		{"flood=spg,arrivals=x12", mix.Flooded(wotmm.SPG, 0.5), 12},
	} {
		b.Run(c.name, func(b *testing.B) {
			usual, crowded := newLoad(c.mix, simulate.PeakRate, time.Second), newLoad(c.mix, c.times*simulate.PeakRate, time.Second)
			var ratios []float64
			var more float64
			for b.Loop() {
				ns, waiting := usual.play(b)
				crowdedNS, crowdedWaiting := crowded.play(b)
				ratios, more = append(ratios, crowdedNS/ns), crowdedWaiting/waiting
			}
			b.ReportMetric(median(ratios), "x-time/vehicle")
			b.ReportMetric(more, "x-waiting")
		})
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

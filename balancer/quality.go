package balancer

import (
	"cmp"
	"math/bits"
)

// placeSet is a set of players: bit 0 is the best, bit 1 the second best, and so on.
type placeSet uint64

func setOf(places []int) (s placeSet) {
	for _, place := range places {
		s |= 1 << place
	}
	return s
}

func redOf(teams []Team) (red placeSet) {
	for place, team := range teams {
		if team == Red {
			red |= 1 << place
		}
	}
	return red
}

func (s placeSet) has(place int) bool { return s>>place&1 == 1 }

// excess is how many more of the set are red than not.
func (s placeSet) excess(red placeSet) int {
	return 2*bits.OnesCount64(uint64(s&red)) - bits.OnesCount64(uint64(s))
}

// quality is a split with its gap, and what else players notice about it. In each figure, lower is better.
type quality struct {
	red        placeSet // the split
	stacked    int      // 1 if the two best are on one team
	newcomers  int      // how many would have to cross over to be spread evenly
	repeated   int      // 1 if everyone from the last map has the same team mates again
	similarity int      // 0 if the last map's teams are mixed half and half
	gap        float64
}

// scorer works out the quality of splits of one list of players.
type scorer struct {
	twoBest, newcomers, wasRed, wasBlue placeSet
}

func newScorer(ranked []Player) (j scorer) {
	for place, p := range ranked {
		if place < 2 {
			j.twoBest |= 1 << place
		}
		if p.Newcomer {
			j.newcomers |= 1 << place
		}
		switch p.LastTeam {
		case Red:
			j.wasRed |= 1 << place
		case Blue:
			j.wasBlue |= 1 << place
		}
	}
	return j
}

func (j scorer) quality(red placeSet, gap float64) quality {
	m := quality{
		red:        red,
		stacked:    abs(j.twoBest.excess(red)) / 2,
		newcomers:  abs(j.newcomers.excess(red)) / 2,
		similarity: abs(j.wasRed.excess(red) - j.wasBlue.excess(red)),
		gap:        gap,
	}
	// With fewer than four players from the last map, the teams do not count as repeated.
	if returning := bits.OnesCount64(uint64(j.wasRed | j.wasBlue)); returning >= 4 && m.similarity == returning {
		m.repeated = 1
	}
	return m
}

// flaws counts the things that are worth more swaps and a slightly wider gap to avoid.
func (m quality) flaws() int { return m.newcomers + m.repeated }

func (m quality) better(o quality) bool {
	if order := cmp.Or(m.flaws()-o.flaws(), m.stacked-o.stacked, m.similarity-o.similarity); order != 0 {
		return order < 0
	}
	return m.gap < o.gap
}

func abs(n int) int { return max(n, -n) }

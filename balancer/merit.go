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

// merit is what players notice about a split beside its gap. Less is better throughout.
type merit struct {
	red       placeSet
	stacked   int // 1 if the two best are on one team
	newcomers int // how many would have to cross over to be spread evenly
	repeated  int // 1 if everyone from the last map has the same team mates again
	likeness  int // 0 if the last map's teams are mixed half and half
	gap       float64
}

// judge knows who is who among the ranked players.
type judge struct {
	twoBest, newcomers, wasRed, wasBlue placeSet
}

func newJudge(ranked []Player) (j judge) {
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

func (j judge) merit(red placeSet, gap float64) merit {
	m := merit{
		red:       red,
		stacked:   abs(j.twoBest.excess(red)) / 2,
		newcomers: abs(j.newcomers.excess(red)) / 2,
		likeness:  abs(j.wasRed.excess(red) - j.wasBlue.excess(red)),
		gap:       gap,
	}
	// Two or three who come back say nothing about the teams as a whole.
	if returning := bits.OnesCount64(uint64(j.wasRed | j.wasBlue)); returning >= 4 && m.likeness == returning {
		m.repeated = 1
	}
	return m
}

// faults counts what is worth more swaps, and a slightly wider gap, to avoid.
func (m merit) faults() int { return m.newcomers + m.repeated }

func (m merit) better(o merit) bool {
	if order := cmp.Or(m.faults()-o.faults(), m.stacked-o.stacked, m.likeness-o.likeness); order != 0 {
		return order < 0
	}
	return m.gap < o.gap
}

func abs(n int) int { return max(n, -n) }

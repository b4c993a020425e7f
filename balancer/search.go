package balancer

import (
	"iter"
	"math"
)

// maxMovables is how many items of each team a search can move. Time and memory double with each.
const maxMovables = 16

// item is what a search moves as one: a player, or a group that stays together.
type item struct {
	weight float64
	size   int // in players; at least 1
}

// trade is an exchange of items that moves as many players one way as the other.
type trade struct {
	red, blue uint16  // bit i is set if that team's item i changes sides
	lead      float64 // how much heavier red is afterwards
}

// search looks through every trade between two teams by meeting in the middle: it lists each team's
// subsets by size and weight, and walks two lists of the same size side by side. Sizes count players.
// The zero value is ready for reset, and keeps its memory from one use to the next.
type search struct {
	red, blue subsets
	lead      int64   // before any trade, in quanta
	quantum   float64 // the unit of weight; a power of two, so that whole weights stay exact
}

// roundingQuanta is more than rounding can put between two trades of equal weight: half a quantum for each item, counted twice.
const roundingQuanta = 8 * maxMovables

// reset prepares for trades between these items, at most maxMovables a team.
// lead is how much heavier red is now, counting whatever cannot move too.
func (s *search) reset(red, blue []item, lead float64) {
	span := math.Abs(lead)
	for _, team := range [...][]item{red, blue} {
		for _, it := range team {
			span += math.Abs(it.weight)
		}
	}
	_, exponent := math.Frexp(max(span, 1e-100))
	s.quantum = math.Ldexp(1, exponent-weightBits)
	s.lead = int64(math.Round(lead / s.quantum))
	s.red.list(red, s.quantum)
	s.blue.list(blue, s.quantum)
}

// maxSize is the most players that a trade can move each way.
func (s *search) maxSize() int { return min(len(s.red.bySize), len(s.blue.bySize)) - 1 }

func (s *search) leadAfter(red, blue subset) int64 { return s.lead - 2*(red.weight()-blue.weight()) }

// nearest returns the leads closest to zero that any trade leaves: below <= 0 <= above, or an infinity where there is none.
func (s *search) nearest() (below, above float64) {
	// Read as unsigned, a number on the wrong side of zero is huge, so min passes over it.
	const none = uint64(math.MaxInt64)
	behind, ahead := none, none
	for size := 0; size <= s.maxSize() && behind != 0; size++ {
		red, blue := s.red.bySize[size], s.blue.bySize[size]
		for i, j := 0, 0; i < len(red) && j < len(blue); {
			lead := s.leadAfter(red[i], blue[j])
			behind, ahead = min(behind, uint64(-lead)), min(ahead, uint64(lead))
			negative := int(uint64(lead) >> 63) // avoids a branch that the processor could not predict
			i, j = i+1-negative, j+negative
		}
	}
	weight := func(quanta uint64) float64 {
		if quanta == none {
			return math.Inf(1)
		}
		return float64(quanta) * s.quantum
	}
	return -weight(behind), weight(ahead)
}

// trades yields each trade of this many players a side that leaves a lead from lo to hi.
func (s *search) trades(size int, lo, hi float64) iter.Seq[trade] {
	lo, hi = lo/s.quantum-roundingQuanta, hi/s.quantum+roundingQuanta
	return func(yield func(trade) bool) {
		if size > s.maxSize() {
			return
		}
		blue := s.blue.bySize[size]
		for _, r := range s.red.bySize[size] {
			for len(blue) > 0 && float64(s.leadAfter(r, blue[0])) < lo {
				blue = blue[1:]
			}
			for _, b := range blue {
				lead := float64(s.leadAfter(r, b))
				if lead > hi {
					break
				}
				if !yield(trade{red: r.members(), blue: b.members(), lead: lead * s.quantum}) {
					return
				}
			}
		}
	}
}

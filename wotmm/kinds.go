package wotmm

import (
	"math/bits"
	"slices"
)

// A kind is a run of tickets in a shortlist that are equivalent under every rule. A search need only choose how many of
// each kind play.
type kind struct {
	from, to       int // its part of candidates.tickets
	size, spgs     int // of each ticket
	preferred      int // how many of its tickets the shortlist prefers
	minCount       int
	count          int // chosen so far
	laterPreferred int // players in the later kinds
}

// candidates are a shortlist sorted into kinds, in the order in which a battle is filled.
type candidates struct {
	kinds   []kind
	tickets []*ticket // within a kind, in the order in which they get a seat
	keys    []uint64

	// fillable holds a bit set for each kind and each number of SPGs still allowed: the numbers of seats that this kind
	// and the later ones can fill. Without it, a flood of SPGs would send the search down many dead ends.
	fillable []uint64
	spgLimit int
}

func (s *candidates) first(i int) *ticket { return s.tickets[s.kinds[i].from] }

func (s *candidates) sort(l *shortlist, o *searchParams) {
	s.keys, s.kinds, s.tickets = s.keys[:0], s.kinds[:0], s.tickets[:0]
	for i, t := range l.tickets {
		s.keys = append(s.keys, t.sortKey|uint64(i))
	}
	slices.Sort(s.keys)
	spgs := 0
	for n, key := range s.keys {
		i := int(uint16(key))
		t := l.tickets[i]
		s.tickets = append(s.tickets, t)
		spgs += int(t.spgs)
		if n == 0 || !t.equivalent(s.tickets[n-1]) {
			s.kinds = append(s.kinds, kind{from: n, size: t.group.Size, spgs: int(t.spgs)})
		}
		k := &s.kinds[len(s.kinds)-1]
		k.to = n + 1
		if i < l.preferred {
			k.preferred++
		}
		if t == o.required {
			k.minCount = 1
		}
	}
	s.spgLimit = o.spgLimit()
	if spgs <= s.spgLimit { // the limit cannot be reached, so SPGs need not be counted
		s.spgLimit = 0
		for i := range s.kinds {
			s.kinds[i].spgs = 0
		}
	}
	s.computeFillable()
}

func (s *candidates) computeFillable() {
	width := s.spgLimit + 1
	s.fillable = append(s.fillable[:0], make([]uint64, (len(s.kinds)+1)*width)...)
	later := s.fillable[len(s.kinds)*width:]
	for allowed := range later {
		later[allowed] = 1
	}
	preferred := 0
	for i := len(s.kinds) - 1; i >= 0; i-- {
		k, row := &s.kinds[i], s.fillable[i*width:][:width]
		for n := range k.to - k.from + 1 {
			for allowed := n * k.spgs; allowed < width; allowed++ {
				row[allowed] |= later[allowed-n*k.spgs] << uint(n*k.size)
			}
		}
		k.laterPreferred, later = preferred, row
		preferred += k.preferred * k.size
	}
}

// canFill reports whether kind i and the later ones can fill exactly so many seats with at most so many SPGs.
func (s *candidates) canFill(i, seats, spgs int) bool {
	return spgs >= 0 && s.fillable[i*(s.spgLimit+1)+spgs]>>uint(seats)&1 == 1
}

// mostSeats returns the most seats, up to 63, that the candidates can fill.
func (s *candidates) mostSeats() int { return bits.Len64(s.fillable[s.spgLimit]) - 1 }

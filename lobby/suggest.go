package lobby

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

const (
	// An open seat concerns everyone, so the list of them is made at intervals and kept short.
	listSeatsEvery = time.Second
	maxSeatOffers  = 16
)

// suggestions tells clients that ask for it which matches they could enter: those of friends, and those with an open seat.
type suggestions struct {
	*hub
	rooms   *Rooms
	pickups *Pickups
	short   []*pickup    // the matches whose open seats are on offer
	seats   []Suggestion // one for each of short
	relist  timer.Timer
}

// flush sends their list to each touched player for whom it has changed.
func (s *suggestions) flush() {
	if len(s.pickups.short)+len(s.short) > 0 && !s.relist.Running() {
		s.clock.Set(&s.relist, listSeatsEvery, s.listSeats)
	}
	for _, p := range s.touched {
		if list := s.suggest(p); !slices.Equal(list, p.suggested) {
			p.suggested = list
			s.tell(p, Suggested{Matches: list})
		}
	}
	clear(s.touched)
	s.touched = s.touched[:0]
}

func (s *suggestions) listSeats() {
	short := slices.DeleteFunc(slices.Collect(maps.Values(s.pickups.short)), func(m *pickup) bool { return m.openSeats() == 0 })
	slices.SortFunc(short, func(a, b *pickup) int { return a.priority.compare(b.priority, s.now()) })
	s.short = short[:min(len(short), maxSeatOffers)]
	seats := make([]Suggestion, len(s.short))
	for i, m := range s.short {
		seats[i] = Suggestion{Match: m.id, Method: m.method, Name: m.members[0].Name, Size: m.size, Open: m.openSeats(), Choice: m.choice}
	}
	if !slices.Equal(seats, s.seats) {
		s.seats = seats
		for _, p := range s.players {
			s.touch(p)
		}
	}
}

func (s *suggestions) suggest(p *player) []Suggestion {
	list := []Suggestion{}
	if _, searching := p.place.(*search); !searching && !p.idle() || p.awaiting() {
		return list
	}
	for i, m := range s.short {
		if m.admits(p, "") {
			list = append(list, s.seats[i])
		}
	}
	for _, r := range s.rooms.enterable(p, Friend) {
		list = append(list, Suggestion{Match: r.id, Method: Friend, Name: r.controller.Name})
	}
	return list
}

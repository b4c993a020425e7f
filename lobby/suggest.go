package lobby

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

const (
	// Open seats are offered to every player, so their list is rebuilt at intervals and kept short.
	listSeatsEvery = time.Second
	maxSeatOffers  = 16
)

// suggestions tells clients that ask for it which matches they could enter: those of friends, and those with an open seat.
type suggestions struct {
	*core
	rooms     *Rooms
	pickups   *Pickups
	matches   []*pickup    // the matches whose open seats are on offer
	seats     []Suggestion // one for each of matches
	listTimer timer.Timer
}

// flush sends new suggestions to each player whose list has changed.
func (s *suggestions) flush() {
	if len(s.pickups.shortHanded)+len(s.matches) > 0 && !s.listTimer.Running() {
		s.clock.Set(&s.listTimer, listSeatsEvery, s.listSeats)
	}
	for _, p := range s.staleSuggestions {
		if list := s.suggest(p); !slices.Equal(list, p.suggested) {
			p.suggested = list
			s.send(p, Suggested{Matches: list})
		}
	}
	clear(s.staleSuggestions)
	s.staleSuggestions = s.staleSuggestions[:0]
}

func (s *suggestions) listSeats() {
	short := slices.DeleteFunc(slices.Collect(maps.Values(s.pickups.shortHanded)), func(m *pickup) bool { return m.openSeats() == 0 })
	slices.SortFunc(short, func(a, b *pickup) int { return a.priority.compare(b.priority, s.now()) })
	s.matches = short[:min(len(short), maxSeatOffers)]
	seats := make([]Suggestion, len(s.matches))
	for i, m := range s.matches {
		seats[i] = Suggestion{Match: m.id, Method: m.method, Name: m.members[0].Name, Size: m.size, Open: m.openSeats(), Choice: m.choice}
	}
	if !slices.Equal(seats, s.seats) {
		s.seats = seats
		for _, p := range s.players {
			s.markSuggestionsStale(p)
		}
	}
}

func (s *suggestions) suggest(p *player) []Suggestion {
	list := []Suggestion{}
	if _, searching := p.place.(*search); !searching && !p.idle() || p.awaiting() {
		return list
	}
	for i, m := range s.matches {
		if m.admits(p, "") {
			list = append(list, s.seats[i])
		}
	}
	for _, r := range s.rooms.enterable(p, Friend) {
		list = append(list, Suggestion{Match: r.id, Method: Friend, Name: r.controller.Name})
	}
	return list
}

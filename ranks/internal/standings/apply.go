package standings

import (
	"cmp"
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Apply counts a result as it is stored, unless it is void.
func (b *Builder) Apply(r *model.Result) {
	if b.basis.Decisions.VoidMatches[r.ID] || b.tx.Failed() {
		return
	}
	m := &Match{Number: uint32(b.state.Matches), MatchInfo: r.Info(), Seats: make([]Seat, len(r.Players))}
	b.state.Late = b.summary.count(r, m.Number == 0) || b.state.Late
	b.state.Matches++

	players := b.identify(r)
	seat(m, r, players)
	m.Clans = clansOf(m, players)
	b.rate(m, r, players)
	b.matches = append(b.matches, m)
	b.extend(&Applied{r, m})
}

// identify returns the player behind each entry, or nil for a bot, and notes their names and aliases.
func (b *Builder) identify(r *model.Result) []*openPlayer {
	players := make([]*openPlayer, len(r.Players))
	var entries []int
	var names []string
	for i := range r.Players {
		if r.Players[i].Bot || players[i] != nil {
			continue
		}
		key := r.Players[i].Key
		entries, names = entries[:0], names[:0]
		for j := i; j < len(r.Players); j++ {
			if e := &r.Players[j]; !e.Bot && e.Key == key {
				entries, names = append(entries, j), append(names, e.Name)
			}
		}
		var account *identity.Account
		if key != "" {
			account = b.accounts.Edit(key)
		}
		for at, id := range account.Identify(key, names, b.basis.Decisions) {
			players[entries[at]] = b.edit(id)
		}
	}
	for i, p := range players {
		if p != nil {
			b.recognize(p, &r.Players[i])
		}
	}
	return players
}

func (b *Builder) recognize(p *openPlayer, e *model.Entry) {
	if p.Name == "" || p.Name != e.Name && !identity.IsDefault(e.Name) {
		p.rename(cmp.Or(e.Name, identity.DefaultName), b.clans)
	}
	if e.Key == "" {
		return
	}
	if !slices.Contains(p.Keys, e.Key) {
		p.Keys = append(p.Keys, e.Key)
	}
	if e.Alias != "" {
		*b.aliases.Edit(e.Alias), p.Aliases = e.Key, true
	}
}

// seat fills in who played and how it ended for them.
func seat(m *Match, r *model.Result, players []*openPlayer) {
	name := func(entry int) namedSeat {
		e, p := &r.Players[entry], players[entry]
		if p == nil {
			return namedSeat{0, cmp.Or(e.Name, identity.DefaultName)}
		}
		return namedSeat{p.Number, nameIn(e, &p.Player)}
	}
	winner, top := freeForAllWinner(r)
	if winner >= 0 {
		m.winner = name(winner)
	}
	best := math.Inf(-1)
	for i, p := range players {
		e := &r.Players[i]
		if m.Seats[i].Team = e.Team; p == nil {
			continue
		}
		if m.Seats[i].Player = p.Number; !e.Counts {
			continue
		}
		if e.Score > best {
			best, m.best = e.Score, name(i)
		}
		s := m.SeatOf(p.Number) // Two keys of a merged player may meet in a match, which stays one game.
		if s == nil {
			s = &m.Seats[i]
			s.Counts, s.Ending = true, endingOf(r, i, winner, top)
		}
		s.Score += toMilli(e.Score)
		p.Kills += e.Kills
		p.Deaths += e.Deaths
		p.Seconds += toMilli(e.Seconds)
		p.ClockSeconds += toMilli(r.ClockTime(e.Seconds))
	}
}

// nameIn returns the name that p played a match under, or their present one if they had none.
func nameIn(e *model.Entry, p *Player) string {
	if identity.IsDefault(e.Name) {
		return p.Name
	}
	return e.Name
}

// freeForAllWinner returns the index of the entry that won, or -1, and the highest score.
func freeForAllWinner(r *model.Result) (winner int, top float64) {
	winner, top = -1, math.Inf(-1)
	if r.TeamGame || !r.PlayedOut {
		return winner, top
	}
	for i := range r.Players {
		switch e := &r.Players[i]; {
		case e.Winner:
			return i, e.Score
		case e.Score > top && len(r.Players) > 1:
			winner, top = i, e.Score
		case e.Score == top:
			winner = -1
		}
	}
	return winner, top
}

func endingOf(r *model.Result, entry, winner int, top float64) Ending {
	switch e := &r.Players[entry]; {
	case !r.PlayedOut, r.TeamGame && e.Team == balancer.NoTeam:
		return Undecided
	case r.TeamGame && r.Winner == balancer.NoTeam:
		return Drawn
	case r.TeamGame && (e.Team == r.Winner || e.Helped): // Whoever moved to help has played for the winners too.
		return Won
	case r.TeamGame:
		return Lost
	case entry == winner:
		return Won
	case winner >= 0 || e.Score < top:
		return Lost
	case len(r.Players) > 1:
		return Drawn
	default:
		return Undecided
	}
}

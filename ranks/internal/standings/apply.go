package standings

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Apply adds a stored result to the standings, unless it is void.
func (b *Builder) Apply(r *model.Result) {
	if m := b.apply(r); m != nil {
		b.extend(&Applied{r, m})
	}
}

// apply is Apply without the extension. It returns nil for a void match.
func (b *Builder) apply(r *model.Result) *Match {
	if b.inputs.Decisions.VoidMatches[r.ID] || b.tx.Failed() {
		return nil
	}
	m := &Match{Number: uint32(b.state.Matches), MatchInfo: r.Info(), Participants: make([]Participant, len(r.Players))}
	b.state.Late = b.summary.count(r, m.Number == 0) || b.state.Late
	b.state.Matches++
	if !b.state.Late {
		b.state.InOrder = b.state.Matches
	}

	players := b.identify(r)
	fillParticipants(m, r, players)
	copyVictims(m, r)
	m.Clans = clansOf(m, players)
	b.rate(m, r, players)
	b.matches = append(b.matches, m)
	return m
}

// An appearance is the name and alias that a key last played with. Most entries repeat those, and need no further work.
type appearance struct {
	name, alias string
	player      *loadedPlayer
}

// identify returns the player behind each entry, or nil for a bot, and records their names and aliases.
func (b *Builder) identify(r *model.Result) []*loadedPlayer {
	players := make([]*loadedPlayer, len(r.Players))
	var onKey []int
	for i := range r.Players {
		e := &r.Players[i]
		if e.Bot || players[i] != nil {
			continue
		}
		onKey = onKey[:0]
		for j := i; j < len(r.Players); j++ {
			if other := &r.Players[j]; !other.Bot && other.Key == e.Key {
				onKey = append(onKey, j)
			}
		}
		if last := b.lastSeen[e.Key]; len(onKey) == 1 && last.player != nil && last.name == e.Name && last.alias == e.Alias {
			players[i] = last.player
		} else {
			b.identifyKey(r, onKey, players)
		}
	}
	for i, p := range players {
		if p == nil {
			continue
		}
		if name := r.Players[i].Name; p.Name == "" || p.Name != name && !identity.IsDefault(name) {
			p.rename(cmp.Or(name, identity.DefaultName), b.clans)
		}
		b.markChanged(p)
	}
	return players
}

// identifyKey fills in the players of the entries that share one key.
func (b *Builder) identifyKey(r *model.Result, entries []int, players []*loadedPlayer) {
	key, names := r.Players[entries[0]].Key, make([]string, len(entries))
	for at, i := range entries {
		names[at] = r.Players[i].Name
	}
	account := new(identity.Account)
	if key != "" {
		account = b.accounts.Edit(key)
	}
	delete(b.lastSeen, key)
	for at, id := range account.Identify(key, names, b.inputs.Decisions) {
		e, p := &r.Players[entries[at]], b.load(id)
		players[entries[at]] = p
		if key == "" {
			continue
		}
		if !slices.Contains(p.Keys, key) {
			p.Keys = append(p.Keys, key)
		}
		if e.Alias != "" {
			holder := b.aliases.Edit(e.Alias)
			delete(b.lastSeen, *holder) // If the key that loses the alias plays with it again, that is a change.
			*holder, p.Aliases = key, true
		}
		if len(account.People) == 1 {
			b.lastSeen[key] = appearance{e.Name, e.Alias, p}
		}
	}
}

// fillParticipants records in m who played and how the match ended for them, and adds to the players' totals.
func fillParticipants(m *Match, r *model.Result, players []*loadedPlayer) {
	name := func(entry int) namedPlayer {
		e, p := &r.Players[entry], players[entry]
		if p == nil {
			return namedPlayer{0, cmp.Or(e.Name, identity.DefaultName)}
		}
		return namedPlayer{p.Number, nameIn(e, &p.Player)}
	}
	winner, top := freeForAllWinner(r)
	if winner >= 0 {
		m.winner = name(winner)
	}
	best := math.Inf(-1)
	for i, p := range players {
		e := &r.Players[i]
		m.Participants[i].Team = e.Team
		if p == nil {
			continue
		}
		m.Participants[i].Player = p.Number
		if !e.Counts {
			continue
		}
		if e.Score > best {
			best, m.best = e.Score, name(i)
		}
		counted := m.ParticipantOf(p.Number) // If two keys of a merged player are in one match, it counts as one game.
		if counted == nil {
			counted = &m.Participants[i]
			counted.Counts, counted.Ending = true, endingOf(r, i, winner, top)
		}
		counted.Score += toMilli(e.Score)
		p.Kills += e.Kills
		p.Deaths += e.Deaths
		p.Seconds += toMilli(e.Seconds)
		p.ClockSeconds += toMilli(r.ClockTime(e.Seconds))
	}
}

// copyVictims copies who killed whom into m, so that queries about that need not decode whole results.
func copyVictims(m *Match, r *model.Result) {
	m.VictimsLogged = slices.Contains(r.Logged, model.WeaponKills)
	all := make([]byte, 0, len(r.Players)*len(r.Players))
	for i := range r.Players {
		start := len(all)
		for _, kills := range r.Players[i].Victims {
			all = binary.AppendUvarint(all, uint64(kills))
		}
		m.Participants[i].victims = all[start:]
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

package stats

import (
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A performance is one player's value of one statistic in one match.
type performance struct {
	value, start  int64
	match, player uint32
}

func (l *line) performance(value int64) performance {
	return performance{value, l.start, l.match, l.player}
}

// beats reports whether m is better than other. Of two equal values the earlier is better, unless they are not positive.
func (m performance) beats(other performance) bool {
	if m.value != other.value {
		return m.value > other.value
	}
	return m.value > 0 && (m.start < other.start || m.start == other.start && m.player < other.player)
}

func performanceFields(c *storage.Codec, m *performance) {
	if storage.Uint(c, &m.value); m.value > 0 {
		storage.Uint(c, &m.start)
		storage.Uint(c, &m.match)
		storage.Uint(c, &m.player)
	}
}

// A bestList holds the best performances, best first, with at most one for each player.
type bestList []performance

// More records are kept than are shown, so that hiding a player seldom means reading the results again.
const shownRecords, keptRecords = 3, 6

func (p *bestList) add(m performance) {
	list := *p
	if m.value <= 0 || len(list) == keptRecords && !m.beats(list[keptRecords-1]) {
		return
	}
	if own := slices.IndexFunc(list, func(old performance) bool { return old.player == m.player }); own >= 0 {
		if !m.beats(list[own]) {
			return
		}
		list = slices.Delete(list, own, own+1)
	}
	list = list[:min(len(list), keptRecords-1)]
	at := len(list)
	for at > 0 && m.beats(list[at-1]) {
		at--
	}
	*p = slices.Insert(list, at, m)
}

func (p *bestList) merge(other bestList) {
	for _, m := range other {
		p.add(m)
	}
}

func bestListFields(c *storage.Codec, p *bestList) {
	storage.Values(c, (*[]performance)(p), performanceFields)
}

// dropHidden removes hidden players, and reports whether the list is still sure to hold the best n of the others.
func (p *bestList) dropHidden(v *standings.View, n int) (complete bool) {
	wasFull := len(*p) == keptRecords
	*p = slices.DeleteFunc(*p, func(m performance) bool { return !v.PlayerAt(m.player).Listed() })
	return !wasFull || len(*p) >= n
}

// holders returns the best n in their public form.
func (p bestList) holders(v *standings.View, kind, n int) (holders []model.RecordHolder) {
	for _, m := range p[:min(len(p), n)] {
		holders = append(holders, model.RecordHolder{Player: refOf(v.PlayerAt(m.player)), Value: valueOf(kind, m.value), Match: v.Match(m.match).MatchInfo})
	}
	return holders
}

package stats

import (
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A mark is what one player achieved in one match.
type mark struct {
	value, start  int64
	match, player uint32
}

func (l *line) mark(value int64) mark { return mark{value, l.start, l.match, l.player} }

// beats says whether m is the better. Of equals the earlier is, and nothing is no achievement.
func (m mark) beats(other mark) bool {
	if m.value != other.value {
		return m.value > other.value
	}
	return m.value > 0 && (m.start < other.start || m.start == other.start && m.player < other.player)
}

func markFields(c *storage.Codec, m *mark) {
	if storage.Uint(c, &m.value); m.value > 0 {
		storage.Uint(c, &m.start)
		storage.Uint(c, &m.match)
		storage.Uint(c, &m.player)
	}
}

// A podium holds the best marks, best first, each of another player.
type podium []mark

// More are kept than shown, so that hiding a player seldom means reading results again.
const shownMarks, keptMarks = 3, 6

func (p *podium) offer(m mark) {
	marks := *p
	if m.value <= 0 || len(marks) == keptMarks && !m.beats(marks[keptMarks-1]) {
		return
	}
	if own := slices.IndexFunc(marks, func(old mark) bool { return old.player == m.player }); own >= 0 {
		if !m.beats(marks[own]) {
			return
		}
		marks = slices.Delete(marks, own, own+1)
	}
	marks = marks[:min(len(marks), keptMarks-1)]
	at := len(marks)
	for at > 0 && m.beats(marks[at-1]) {
		at--
	}
	*p = slices.Insert(marks, at, m)
}

func (p *podium) merge(other podium) {
	for _, m := range other {
		p.offer(m)
	}
}

func podiumFields(c *storage.Codec, p *podium) { storage.Values(c, (*[]mark)(p), markFields) }

// dropHidden takes out the marks of hidden players, and reports whether the best n of all others are still there.
func (p *podium) dropHidden(v *standings.View, n int) (complete bool) {
	wasFull := len(*p) == keptMarks
	*p = slices.DeleteFunc(*p, func(m mark) bool { return !v.PlayerAt(m.player).Listed() })
	return !wasFull || len(*p) >= n
}

// holders returns the best n.
func (p podium) holders(v *standings.View, kind, n int) (holders []model.RecordHolder) {
	for _, m := range p[:min(len(p), n)] {
		holders = append(holders, model.RecordHolder{Player: refOf(v.PlayerAt(m.player)), Value: valueOf(kind, m.value), Match: v.Match(m.match).MatchInfo})
	}
	return holders
}

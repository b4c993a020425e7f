// Package stats derives the statistics that go beyond ranks and ratings.
//
// Each player's career, and each few days of each server and game type, is summed up as results are applied.
// Everything else is worked out from the results when it is asked for, and cached.
package stats

import (
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Version rises whenever a table of this package changes its layout or its meaning.
const Version = 4

const (
	careersTable  = "stats-careers" // player number to career
	blocksTable   = "stats-blocks"  // blockKey to summary
	fairnessTable = "fairness"      // fairnessKey to fairness
)

// New is a standings.Extension. All its figures are sums and bests, so the order of the matches makes no difference.
func New(b *standings.Builder) func(*standings.Applied) {
	careers := standings.NewTable[career](b, careersTable)
	blocks := standings.NewTable[summary](b, blocksTable)
	fair := standings.NewTable[fairness](b, fairnessTable)
	var matches reader
	var block int64
	return func(a *standings.Applied) {
		m, r := a.Match, a.Result
		lines := matches.linesOf(m, r)
		for i := range lines {
			if l := &lines[i]; l.Counts {
				careers.Edit(storage.Key32(l.player)).add(l)
			}
		}
		if next := m.Start.Unix() / secondsPerBlock; next != block {
			blocks.Finish()
			block = next
		}
		blocks.Edit(blockKey(m.Start.Unix(), m.Server, m.GameType)).add(m, lines, func(uint32) bool { return true }) // Hiding a player rebuilds nothing.
		if e, ok := evennessOf(m, r); ok {
			fair.Edit(fairnessKey("")).add(m.Start, e)
			if m.GameType != "" {
				fair.Edit(fairnessKey(m.GameType)).add(m.Start, e)
			}
		}
	}
}

// A scopeKey is a model.Scope as the key of a cached answer.
type scopeKey struct {
	gameType, server string
	from, to         int64 // in Unix time; to is the first second after it
}

func keyOf(s model.Scope) scopeKey {
	const never = 1 << 40
	key := scopeKey{s.GameType, s.Server, max(s.Span.From.Unix(), 0), never}
	if !s.Span.To.IsZero() {
		key.to = s.Span.To.Unix()
	}
	return key
}

func refOf(p *standings.Player) model.PlayerRef { return model.PlayerRef{ID: p.ID, Name: p.Name} }

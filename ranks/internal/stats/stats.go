// Package stats computes the statistics other than ranks and ratings: weapons, records, maps, evenings and fairness.
//
// Three tables of sums are updated as results are applied: each player's career, a summary of each block of a few days,
// and the fairness of each game type. Everything else is computed from the results when it is asked for, and cached.
package stats

import (
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Version must be raised whenever one of the tables changes its layout or its meaning, so that they are rebuilt.
const Version = 5

const (
	careersTable  = "stats-careers" // player number to career
	blocksTable   = "stats-blocks"  // blockKey to summary
	fairnessTable = "fairness"      // fairnessKey to fairness
)

// New is the standings.Extension that updates the tables. They hold only sums and maximums, so the order of the matches makes no difference.
func New(b *standings.Builder) func(*standings.Applied) {
	careers := standings.NewTable[career](b, careersTable)
	blocks := standings.NewTable[summary](b, blocksTable)
	fair := standings.NewTable[fairness](b, fairnessTable)
	var reader lineReader
	var block int64
	return func(a *standings.Applied) {
		m, r := a.Match, a.Result
		lines := reader.linesOf(m, r)
		for i := range lines {
			if l := &lines[i]; l.Counts {
				careers.Edit(storage.Key32(l.player)).add(l)
			}
		}
		if next := m.Start.Unix() / secondsPerBlock; next != block {
			blocks.Finish()
			block = next
		}
		// Blocks keep the records of hidden players too, so that hiding or showing someone needs no rebuild.
		blocks.Edit(blockKey(m.Start.Unix(), m.Server, m.GameType)).add(m, lines, func(uint32) bool { return true })
		if m.TeamGame && m.PlayedOut && m.RedChance != 0 {
			e := fairnessOf(m, r)
			fair.Edit(fairnessKey("")).add(m.Start, e)
			if m.GameType != "" {
				fair.Edit(fairnessKey(m.GameType)).add(m.Start, e)
			}
		}
	}
}

// A scopeKey is a model.Scope in a form that can be the key of a cache.
type scopeKey struct {
	gameType, server string
	from, to         int64 // in Unix time; to is the first second after it
}

func keyOf(s model.Scope) scopeKey {
	const farFuture = 1 << 40
	key := scopeKey{s.GameType, s.Server, max(s.Span.From.Unix(), 0), farFuture}
	if !s.Span.To.IsZero() {
		key.to = s.Span.To.Unix()
	}
	return key
}

func refOf(p *standings.Player) model.PlayerRef { return model.PlayerRef{ID: p.ID, Name: p.Name} }

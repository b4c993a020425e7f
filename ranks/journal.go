package ranks

import (
	"slices"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

const (
	// rewindLimit is how many of the latest matches can be taken back to let a late result in.
	// It covers over two hours of play on fifty servers; an older result costs a rebuild.
	rewindLimit = 512
	modelEvery  = 8 // steps
)

// A journal is how to take back the latest matches, oldest first. Its first step has the model.
type journal []step

// A step is how to take one match back.
type step struct {
	model  []byte // as the match found it; nil in most steps, for it is as large as the rest
	before []before
	undo   []func() // for what seldom happens: renames, aliases, shared keys, clan matches
}

// before is a player as a match found them.
type before struct {
	player        *player
	rating        rating.Player
	total, ofType tally
}

// stop is the index of the latest step with the model that is at least n from the end.
func (j journal) stop(n int) int { return max(len(j)-n, 0) / modelEvery * modelEvery }

func (j journal) trimmed() journal {
	first := j.stop(rewindLimit)
	clear(j[:first])
	return j[first:]
}

// rewind takes back at least the latest n matches: as far as a step that has the model.
func (l *ledger) rewind(n int) error {
	if n == 0 {
		return nil
	}
	keep := l.journal.stop(n)
	for _, s := range slices.Backward(l.journal[keep:]) {
		m := &l.matches[len(l.matches)-1]
		for _, b := range s.before {
			p := b.player
			p.rating, p.total, *p.tallyOf(m.gameType) = b.rating, b.total, b.ofType
			p.games = p.games[:len(p.games)-1]
			l.touch(p)
		}
		for _, undo := range slices.Backward(s.undo) {
			undo()
		}
		t := l.gameTypes[m.gameType]
		t.matches = t.matches[:len(t.matches)-1]
		t.fairness.count(m, -1)
		l.all.fairness.count(m, -1)
		l.matches = l.matches[:len(l.matches)-1]
	}
	l.model = new(rating.Model)
	err := l.model.UnmarshalBinary(l.journal[keep].model)
	l.journal = l.journal[:keep]
	return err
}

package ranks

import (
	"cmp"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"
)

// Board answers with part of a leaderboard. That of a game type never played is empty.
func (s *Store) Board(q BoardQuery) (Board, error) {
	if q.Sort < 0 || q.Sort >= sorts || q.Period < AllTime || q.Period > ThisWeek {
		return Board{}, fmt.Errorf("leaderboard with order %d and period %d: %w", q.Sort, q.Period, ErrNotFound)
	}
	return query(s, func(l *ledger, _ *bbolt.Tx) (Board, error) {
		t := l.gameType(q.GameType)
		if t == nil {
			return Board{Rows: []Row{}}, nil
		}
		b := l.board(boardKey{t, q.Period}, q.Now)
		if q.Search != "" {
			return b.search(q), nil
		}
		return b.page(q), nil
	})
}

func (b *board) page(q BoardQuery) Board {
	o := &b.ranked[q.Sort]
	if q.Unranked {
		o = &b.unranked[q.Sort]
	}
	items := b.ledger.sorted(o)
	from, to := q.bounds(len(items))
	page := Board{Rows: make([]Row, 0, to-from), Total: len(items)}
	for i := from; i < to; i++ {
		at := i
		if q.Reverse {
			at = len(items) - 1 - i
		}
		p, rank := b.ledger.players[items[at].index], Rank(0)
		if o == &b.ranked[ByRank] {
			rank = Rank(at + 1)
		} else if !q.Unranked {
			rank = b.rank(p)
		}
		page.Rows = append(page.Rows, b.rowAt(p, rank))
	}
	return page
}

// Top returns the n best ranked players, or all of them if n is zero or less.
func (s *Store) Top(n int) ([]Row, error) {
	return quick(s,
		func(sum summary) ([]Row, error) { return sum.rows(n, true) },
		func(l *ledger, _ *bbolt.Tx) ([]Row, error) {
			return l.overall().page(BoardQuery{Page: Page{Limit: n}}).Rows, nil
		})
}

// Everyone returns the ranked players by rank, and then the others, most games first.
func (s *Store) Everyone() ([]Row, error) {
	return quick(s,
		func(sum summary) ([]Row, error) { return sum.rows(0, false) },
		func(l *ledger, _ *bbolt.Tx) ([]Row, error) { return l.everyone(), nil })
}

func (l *ledger) everyone() []Row {
	b := l.overall()
	return append(b.page(BoardQuery{}).Rows, b.page(BoardQuery{Unranked: true}).Rows...)
}

// Overview says how much is stored.
func (s *Store) Overview() (Overview, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (Overview, error) {
		b := l.overall()
		o := Overview{Ranked: len(l.sorted(&b.ranked[ByRank])), Matches: len(l.matches), GameTypes: []string{}, RankMinGames: l.rules.RankMinGames}
		o.Players = o.Ranked + len(l.sorted(&b.unranked[ByRank]))
		if o.Matches > 0 {
			o.Latest = l.matches[o.Matches-1].start.time()
		}
		for label, t := range l.gameTypes {
			if name := l.labels.text[label]; name != "" && len(t.matches) > 0 {
				o.GameTypes = append(o.GameTypes, name)
			}
		}
		slices.SortFunc(o.GameTypes, func(a, b string) int {
			return cmp.Or(cmp.Compare(len(l.gameType(b).matches), len(l.gameType(a).matches)), cmp.Compare(a, b))
		})
		return o, nil
	})
}

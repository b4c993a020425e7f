package ranks

import (
	"cmp"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"
)

const maxVersus = 50

// Clans returns part of the ranking of clans. Those without a rank follow the others, most games first.
func (s *Store) Clans(page Page) (ClanList, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (ClanList, error) {
		items := l.clanRanking()
		from, to := page.bounds(len(items))
		list := ClanList{Rows: make([]ClanRow, 0, to-from), Total: len(items)}
		for _, it := range items[from:to] {
			list.Rows = append(list.Rows, l.clanRow(l.clans.list[it.index]))
		}
		return list, nil
	})
}

// Clan returns a clan with a page of its members, or ErrNotFound. Letter case and brackets in tag make no difference.
func (s *Store) Clan(tag string, members Page) (Clan, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (Clan, error) {
		c := l.clans.byKey[clanKey(tag)]
		if c == nil || !l.review(c).listed {
			return Clan{}, fmt.Errorf("clan %.40q: %w", tag, ErrNotFound)
		}
		from, to := members.bounds(len(c.roster))
		found := Clan{l.clanRow(c), make([]Row, 0, to-from), []Versus{}}
		for _, p := range c.roster[from:to] {
			found.Players = append(found.Players, l.overall().row(p))
		}
		for other, record := range c.versus {
			if l.review(other).listed {
				found.Versus = append(found.Versus, Versus{other.row.Tag, other.row.Name, record})
			}
		}
		slices.SortFunc(found.Versus, func(a, b Versus) int {
			return cmp.Or(cmp.Compare(b.Wins+b.Losses+b.Draws, a.Wins+a.Losses+a.Draws), cmp.Compare(a.Tag, b.Tag))
		})
		found.Versus = found.Versus[:min(len(found.Versus), maxVersus)]
		return found, nil
	})
}

package ranks

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"time"
)

// trendGames is how many games a trend looks back.
const trendGames = 10

type boardKey struct {
	gameType *gameType
	period   Period
}

// A board is the leaderboard of one game type, or all, in one period. Each order is built when first asked for.
type board struct {
	boardKey
	ledger           *ledger
	from, to         int64 // the period, in Unix time
	ranked, unranked [sorts]order

	clock       uint32 // when first and last were found
	first, last int    // the period, as a range of matches
}

func (l *ledger) overall() *board { return l.board(boardKey{&l.all, AllTime}, time.Time{}) }

func (l *ledger) board(key boardKey, now time.Time) *board {
	from, to := key.period.around(now)
	b := l.boards[key]
	if b == nil || b.from != from {
		b = &board{boardKey: key, ledger: l, from: from, to: to}
		for by := range sorts {
			b.ranked[by], b.unranked[by] = b.newOrder(by, true), b.newOrder(by, false)
		}
		l.boards[key] = b
	}
	return b
}

func (p Period) around(now time.Time) (from, to int64) {
	year, month, day := now.Date()
	midnight := func(month time.Month, day int) int64 {
		return time.Date(year, month, day, 0, 0, 0, 0, now.Location()).Unix()
	}
	switch p {
	case ThisMonth:
		return midnight(month, 1), midnight(month+1, 1)
	case ThisWeek:
		monday := day - (int(now.Weekday())+6)%7
		return midnight(month, monday), midnight(month, monday+7)
	default:
		return 0, math.MaxInt64
	}
}

func (b *board) covers(g game) bool {
	return b.gameType == &b.ledger.all || b.ledger.matches[g.match].gameType == b.gameType.label
}

// games gives the range of p's games that fall in the period, of whatever type.
func (b *board) games(p *player) (from, to int) {
	if b.period == AllTime {
		return 0, len(p.games)
	}
	if l := b.ledger; b.clock != l.clock {
		b.clock, b.first, b.last = l.clock, l.position(matchKey{start: b.from}), l.position(matchKey{start: b.to})
	}
	return p.gameAt(b.first), p.gameAt(b.last)
}

// tally sums up p's games on this board.
func (b *board) tally(p *player) tally {
	if p.lastPlayed < b.from {
		return tally{}
	}
	ever := &p.total
	if b.gameType != &b.ledger.all {
		if ever = p.tallyOf(b.gameType.label); ever == nil {
			return tally{}
		}
	}
	if b.period == AllTime {
		return *ever
	}
	t := tally{rating: ever.rating}
	from, to := b.games(p)
	for _, g := range p.games[from:to] {
		if b.covers(g) {
			t.count(g)
		}
	}
	return t
}

// recent gives the change in rating over p's last games on this board, of which there are count, and the latest.
func (b *board) recent(p *player, count int32) (trend points, latest game) {
	_, to := b.games(p)
	for i, found := to-1, int32(0); found < min(count, trendGames); i-- {
		if b.covers(p.games[i]) {
			if found == 0 {
				latest = p.games[i]
			}
			before, after := p.ratings(i)
			trend += after - before
			found++
		}
	}
	return trend, latest
}

func (b *board) newOrder(by Sort, ranked bool) order {
	l := b.ledger
	place := func(index uint32) (item, bool) {
		p := l.players[index]
		if ranked && l.rules.gamesNeeded(len(p.games)) > 0 || !p.listed() {
			return item{}, false
		}
		t := b.tally(p)
		if t.games == 0 || ranked != (l.rules.gamesNeeded(int(t.games)) == 0) {
			return item{}, false
		}
		it := item{second: float32(t.skill()), index: index}
		switch {
		case by == ByRank && ranked:
			it.first, it.second = t.skill(), float32(t.games)
		case by == ByName:
			var start [8]byte // its first six bytes decide most comparisons, and fit a float exactly
			copy(start[2:], p.name.folded)
			it.first, it.second = -float64(binary.BigEndian.Uint64(start[:])), 0
		case by == ByRating:
			it.first = float64(t.rating)
		case by == ByWins:
			it.first = float64(t.wins)
		case by == ByTrend:
			trend, _ := b.recent(p, t.games)
			it.first = float64(trend)
		default:
			it.first = float64(t.games)
		}
		return it, true
	}
	if by == ByRank || by == ByName {
		return order{place: place, tie: l.byNames}
	}
	return order{place: place, tie: func(a, b uint32) int { return cmp.Compare(l.ids[a], l.ids[b]) }}
}

func (l *ledger) byNames(a, b uint32) int {
	p, q := l.players[a], l.players[b]
	if c := cmp.Compare(p.name.folded, q.name.folded); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(p.name.text, q.name.text), cmp.Compare(p.id, q.id))
}

func (l *ledger) sorted(o *order) []item { return o.catchUp(l.clock, l.touched) }

func (b *board) rank(p *player) Rank {
	b.ledger.sorted(&b.ranked[ByRank])
	return b.ranked[ByRank].rank(p.index)
}

func (b *board) row(p *player) Row { return b.rowAt(p, b.rank(p)) }

func (b *board) rowAt(p *player, rank Rank) Row {
	t := b.tally(p)
	trend, latest := b.recent(p, t.games)
	row := Row{
		Rank: rank, Name: p.name.text, ID: p.id, Games: int(t.games), GamesNeeded: b.ledger.rules.gamesNeeded(int(t.games)),
		Wins: int(t.wins), TotalScore: t.score.float(), Skill: t.skill(), Rating: t.rating.float(), Trend: trend.float(),
	}
	if t.games > 0 {
		row.LastPlayed = b.ledger.matches[latest.match].start.time()
	}
	return row
}

// warm builds one list or index that has not been built, and says whether any may be left.
// It takes the latest match for the present.
func (l *ledger) warm() (more bool) {
	if len(l.matches) == 0 {
		return false
	}
	now := l.matches[len(l.matches)-1].start.time()
	for _, t := range slices.AppendSeq([]*gameType{&l.all}, maps.Values(l.gameTypes)) {
		for period := range ThisWeek + 1 {
			key := boardKey{t, period}
			if l.boards[key] == nil { // one that a query has made knows the present better
				l.board(key, now)
			}
			for _, o := range l.boards[key].orders() {
				if o.clock == 0 {
					l.sorted(o)
					return true
				}
			}
		}
	}
	l.search.catchUp(l)
	l.clanRanking()
	return false
}

func (b *board) orders() (all [2 * sorts]*order) {
	for by := range sorts {
		all[2*by], all[2*by+1] = &b.ranked[by], &b.unranked[by]
	}
	return all
}

// freshen keeps ranks ready for the game. It also lets the other lists in use catch up, a few at a time,
// so that a page seldom asked for does not pay for days of matches at once.
func (l *ledger) freshen() {
	const turns = 3
	l.sorted(&l.overall().ranked[ByRank])
	for range turns {
		stalest := &l.overall().ranked[ByRank]
		for _, b := range l.boards {
			for _, o := range b.orders() {
				if o.clock > 0 && o.clock < stalest.clock {
					stalest = o
				}
			}
		}
		l.sorted(stalest)
	}
	if l.search.clock > 0 {
		l.search.catchUp(l)
	}
	if l.clans.ranking.clock > 0 {
		l.clanRanking()
	}
}

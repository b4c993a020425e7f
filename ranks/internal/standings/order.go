package standings

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// A sortKey holds what decides a line's place in one order. Sorting these is much quicker than following pointers.
type sortKey struct {
	column    float64 // the value that was asked to sort by, highest first
	rankValue float64 // the skill or rating that decides ranks
	games     int32
	unranked  bool
	name      uint64 // the first bytes of the folded name
	line      *line
}

func (b *Board) sortKey(l *line, by model.Sort) sortKey {
	var name [8]byte
	copy(name[:], l.player.folded)
	k := sortKey{rankValue: l.Skill(), games: l.Games, unranked: l.Games < b.minGames, name: binary.BigEndian.Uint64(name[:]), line: l}
	if b.view.settings.Rules.RankBy == model.RankByRating && by != model.BySkill {
		k.rankValue = float64(l.Rating)
	}
	switch by {
	case model.ByRank:
		if k.unranked { // Those who are nearest to a rank come first.
			k.column = float64(l.Games)
		}
	case model.ByName:
		k.rankValue, k.games = 0, 0
	case model.ByRating:
		k.column = float64(l.Rating)
	case model.ByGames:
		k.column = float64(l.Games)
	case model.ByWins:
		k.column = float64(l.Wins)
	case model.ByTrend:
		k.column = float64(l.Trend)
	case model.BySkill:
	}
	return k
}

func compareKeys(x, y *sortKey) int {
	switch {
	case x.unranked != y.unranked:
		return cmp.Compare(y.line.Games, x.line.Games)
	case x.column != y.column:
		return cmp.Compare(y.column, x.column)
	case x.rankValue != y.rankValue:
		return cmp.Compare(y.rankValue, x.rankValue)
	case x.games != y.games:
		return cmp.Compare(y.games, x.games)
	case x.name != y.name:
		return cmp.Compare(x.name, y.name)
	}
	p, q := x.line.player, y.line.player
	return cmp.Or(cmp.Compare(p.folded, q.folded), cmp.Compare(p.Name, q.Name), cmp.Compare(p.ID, q.ID))
}

func (b *Board) comparer(by model.Sort) func(x, y *line) int {
	return func(x, y *line) int { return compareKeys(new(b.sortKey(x, by)), new(b.sortKey(y, by))) }
}

func (b *Board) sort(lines []*line, by model.Sort) {
	keys := make([]sortKey, len(lines))
	for i, l := range lines {
		keys[i] = b.sortKey(l, by)
	}
	slices.SortFunc(keys, func(x, y sortKey) int { return compareKeys(&x, &y) })
	for i := range keys {
		lines[i] = keys[i].line
	}
}

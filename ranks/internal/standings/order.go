package standings

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// A sortKey holds what decides a player's place in one order. Sorting these is much quicker than following pointers.
type sortKey struct {
	column    int64   // the value that was asked to sort by, highest first
	rankValue float64 // the skill or rating that decides ranks
	games     int32
	player    uint32
	name      uint64 // the first bytes of the folded name
}

func (b *Board) sortKey(player uint32, by model.Sort) sortKey {
	var name [8]byte
	copy(name[:], b.players[player].folded)
	t := b.totalsOf(player)
	k := sortKey{rankValue: t.Skill(), games: t.Games, player: player, name: binary.BigEndian.Uint64(name[:])}
	if b.view.settings.Rules.RankBy == model.RankByRating && by != model.BySkill {
		k.rankValue = float64(t.Rating)
	}
	switch by {
	case model.ByRank:
		if !b.isRanked(player) { // Those who are nearest to a rank come first.
			k.column = int64(t.Games)
		}
	case model.ByName:
		k.rankValue, k.games = 0, 0
	case model.ByRating:
		k.column = int64(t.Rating)
	case model.ByGames:
		k.column = int64(t.Games)
	case model.ByWins:
		k.column = int64(t.Wins)
	case model.ByTrend:
		k.column = int64(t.Trend)
	case model.BySkill:
	}
	if !b.isRanked(player) {
		k.column -= 1 << 32 // This puts them after all who are ranked.
	}
	return k
}

func (b *Board) compareKeys(x, y sortKey) int {
	switch {
	case x.column != y.column:
		return cmp.Compare(y.column, x.column)
	case x.rankValue != y.rankValue:
		return cmp.Compare(y.rankValue, x.rankValue)
	case x.games != y.games:
		return cmp.Compare(y.games, x.games)
	case x.name != y.name:
		return cmp.Compare(x.name, y.name)
	}
	p, q := b.players[x.player], b.players[y.player]
	return cmp.Or(cmp.Compare(p.folded, q.folded), cmp.Compare(p.Name, q.Name), cmp.Compare(p.ID, q.ID))
}

func (b *Board) comparer(by model.Sort) func(x, y uint32) int {
	return func(x, y uint32) int { return b.compareKeys(b.sortKey(x, by), b.sortKey(y, by)) }
}

func (b *Board) sort(players []uint32, by model.Sort) {
	keys := make([]sortKey, len(players))
	for i, player := range players {
		keys[i] = b.sortKey(player, by)
	}
	slices.SortFunc(keys, b.compareKeys)
	for i := range keys {
		players[i] = keys[i].player
	}
}

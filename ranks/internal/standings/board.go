package standings

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// cachedBoardBytes bounds the memory of the cached leaderboards.
const cachedBoardBytes = 12 << 20

type boardKey struct {
	gameType, server string
	from, to         int64
}

// allTime is the key of the leaderboard of all matches.
var allTime = boardKey{to: math.MaxInt64}

// A cachedBoard is updated when it is asked for. Only the players who have played since are summed up and sorted again.
//
// Its lists hold players' numbers rather than pointers. The garbage collector would follow a million of those
// in each cycle, and any request that ran meanwhile would take several times as long.
type cachedBoard struct {
	key     boardKey
	content memo[boardContent]
	orders  [model.BySkill + 1]memo[[]uint32]
}

type boardContent struct {
	totals  []Totals // the zero value, and then those of the listed players with a game on it
	index   []uint32 // into totals, by player
	ranked  int      // how many of the players have a rank
	covered int      // how many matches it covers
}

// totalsOf returns a player's totals, which are zero if they are not on the board.
func (c *boardContent) totalsOf(player uint32) *Totals { return &c.totals[c.index[player]] }

// size returns how many players are on the board.
func (c *boardContent) size() int { return len(c.totals) - 1 }

// bytes estimates the memory of the content, and of all its orders.
func (c *boardContent) bytes() int { return 4*len(c.index) + 68*len(c.totals) }

// A boardCache holds the leaderboards that were asked for last, and always that of all time.
type boardCache struct {
	overall cachedBoard
	mu      sync.Mutex
	recent  []*cachedBoard // the latest first
}

// get returns the board for key, which may be empty, and drops the least recently used ones beyond cachedBoardBytes.
func (c *boardCache) get(key boardKey) *cachedBoard {
	if key == allTime {
		return &c.overall
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	found := &cachedBoard{key: key}
	if at := slices.IndexFunc(c.recent, func(b *cachedBoard) bool { return b.key == key }); at >= 0 {
		found = c.recent[at]
		c.recent = slices.Delete(c.recent, at, at+1)
	}
	c.recent = slices.Insert(c.recent, 0, found)
	bytes := 0
	c.recent = slices.DeleteFunc(c.recent, func(b *cachedBoard) bool {
		if content := b.content.latest.Load(); content != nil {
			bytes += content.value.bytes()
		}
		bytes += 16 << 10 // This limits the number of empty boards too.
		return bytes > cachedBoardBytes && b != found
	})
	return found
}

// A Board is the leaderboard of one scope, as one View sees it.
type Board struct {
	view    *View
	players []*Player // all of the view's
	cached  *cachedBoard
	boardContent
	minGames int32
}

// Board returns the leaderboard of a scope.
func (v *View) Board(scope model.Scope) *Board { return v.board(scope, v.boards.get(keyOf(scope))) }

func keyOf(scope model.Scope) boardKey {
	from, to := unixBounds(scope.Span)
	return boardKey{scope.GameType, scope.Server, from, to}
}

func (v *View) board(scope model.Scope, cached *cachedBoard) *Board {
	b := &Board{view: v, players: v.Players(), cached: cached, minGames: int32(v.Rules().MinGames(scope.Span))}
	b.boardContent = b.cached.content.get(v, func(old boardContent, since int) boardContent {
		if keyOf(scope) == allTime {
			return b.update(old, since, v.matches, func(p *Player) Totals { return p.Total })
		}
		matches, covered := v.Select(Filter{Scope: scope}), make([]bool, v.matches)
		first, end := uint32(math.MaxUint32), uint32(0)
		for _, number := range matches {
			covered[number], first, end = true, min(first, number), max(end, number+1)
		}
		return b.update(old, since, len(matches), func(p *Player) Totals {
			if p.Total.Last < first {
				return Totals{}
			}
			return v.Games(p).before(end).totals(first, covered, scope.GameType != "")
		})
	})
	return b
}

// update returns the new content. It reuses the totals of players who have not changed since old was made.
func (b *Board) update(old boardContent, since, covered int, totals func(*Player) Totals) boardContent {
	next := boardContent{index: make([]uint32, len(b.players)), totals: make([]Totals, 1, len(old.totals)+64), covered: covered}
	for _, p := range b.players[1:] {
		var t Totals
		if int(p.changed) <= since {
			t = *old.totalsOf(p.Number)
		} else if p.Listed() {
			t = totals(p)
		}
		if t.Games == 0 {
			continue
		}
		next.index[p.Number], next.totals = uint32(len(next.totals)), append(next.totals, t)
		if t.Games >= b.minGames {
			next.ranked++
		}
	}
	return next
}

func (b *Board) isRanked(player uint32) bool { return b.totalsOf(player).Games >= b.minGames }

// sorted returns the numbers of the ranked players in one order, followed by those of the others in that order.
func (b *Board) sorted(by model.Sort) []uint32 {
	return b.cached.orders[by].get(b.view, func(old []uint32, since int) []uint32 {
		changed, fresh := make([]bool, len(b.players)), make([]uint32, 0, b.size()-len(old))
		for _, p := range b.players[1:] {
			if int(p.changed) > since && b.index[p.Number] != 0 {
				changed[p.Number], fresh = true, append(fresh, p.Number)
			}
		}
		b.sort(fresh, by)
		kept := slices.DeleteFunc(slices.Clone(old), func(player uint32) bool { return changed[player] })
		return mergeSorted(kept, fresh, b.comparer(by))
	})
}

// Rank returns p's place, or zero.
func (b *Board) Rank(p *Player) model.Rank { return b.rankOf(p.Number, b.sorted(model.ByRank), 1) }

// rankOf returns a player's place in byRank, or zero. It tries guess first, which saves a search for each row of a list in order of rank.
func (b *Board) rankOf(player uint32, byRank []uint32, guess model.Rank) model.Rank {
	if !b.isRanked(player) {
		return 0
	}
	if int(guess) <= len(byRank) && byRank[guess-1] == player {
		return guess
	}
	at, _ := slices.BinarySearchFunc(byRank, player, b.comparer(model.ByRank))
	return model.Rank(at + 1)
}

// Row returns p's row. That of someone who is not on the board has no games.
func (b *Board) Row(p *Player) model.Row { return b.rows([]uint32{p.Number})[0] }

// rows returns the rows of the players with these numbers.
func (b *Board) rows(players []uint32) []model.Row {
	rows, byRank := make([]model.Row, len(players)), b.sorted(model.ByRank)
	var rank model.Rank
	for i, player := range players {
		rank = b.rankOf(player, byRank, rank+1)
		rows[i] = b.row(b.players[player], b.totalsOf(player), rank)
	}
	return rows
}

func (b *Board) row(p *Player, t *Totals, rank model.Rank) model.Row {
	return model.Row{
		Rank: rank, Name: p.Name, ID: p.ID, Games: int(t.Games), GamesNeeded: int(max(b.minGames-t.Games, 0)),
		Wins: int(t.Wins), Losses: int(t.Losses), Draws: int(t.Draws), TotalScore: t.Score.Float(), Skill: t.Skill(),
		Rating: t.Rating.Float(), Trend: t.Trend.Float(), LastPlayed: b.lastPlayed(p, t),
	}
}

// lastPlayed returns the start of the latest of the games that t sums up, or zero if there are none.
func (b *Board) lastPlayed(p *Player, t *Totals) time.Time {
	switch {
	case t.Games == 0:
		return time.Time{}
	case t.Last == p.Total.Last: // So the leaderboard of all time needs no index of the matches.
		return p.lastPlayed
	}
	return b.view.startTime(t.Last)
}

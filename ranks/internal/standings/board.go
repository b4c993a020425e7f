package standings

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// cachedLines bounds the memory of the cached leaderboards. A line takes about 70 bytes.
const cachedLines = 160_000

// A line is one player on a leaderboard.
type line struct {
	player *Player
	Totals
}

type boardKey struct {
	gameType, server string
	from, to         int64
}

// allTime is the key of the leaderboard of all matches.
var allTime = boardKey{to: math.MaxInt64}

// A cachedBoard is updated when it is asked for. Only the lines of players who have played since are made anew.
type cachedBoard struct {
	key     boardKey
	content memo[boardContent]
	orders  [model.BySkill + 1]memo[[]*line]
}

type boardContent struct {
	lines   []*line // of the listed players with a game on it, by number
	ranked  int     // how many of the lines have a rank
	covered int     // how many matches it covers
}

// A boardCache holds the leaderboards that were asked for last, and always that of all time.
type boardCache struct {
	overall cachedBoard
	mu      sync.Mutex
	recent  []*cachedBoard // the latest first
}

// get returns the board for key, which may be empty, and drops the least recently used ones beyond cachedLines.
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
	lines := 0
	c.recent = slices.DeleteFunc(c.recent, func(b *cachedBoard) bool {
		if content := b.content.latest.Load(); content != nil {
			lines += len(content.value.lines)
		}
		lines += 200 // This limits the number of empty boards too.
		return lines > cachedLines && b != found
	})
	return found
}

// A Board is the leaderboard of one scope, as one View sees it.
type Board struct {
	view   *View
	cached *cachedBoard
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
	b := &Board{view: v, cached: cached, minGames: int32(v.Rules().MinGames(scope.Span))}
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

// update returns the new content. It reuses the lines of players who have not changed since old was made.
func (b *Board) update(old boardContent, since, covered int, totals func(*Player) Totals) boardContent {
	next := boardContent{lines: make([]*line, 0, len(old.lines)), covered: covered}
	for _, p := range b.view.Players()[1:] {
		var l *line
		if len(old.lines) > 0 && old.lines[0].player.Number == p.Number {
			l, old.lines = old.lines[0], old.lines[1:]
		}
		if int(p.changed) > since && p.Listed() {
			if t := totals(p); t.Games > 0 {
				l = &line{p, t}
			}
		}
		if l == nil {
			continue
		}
		if next.lines = append(next.lines, l); l.Games >= b.minGames {
			next.ranked++
		}
	}
	return next
}

// sorted returns the ranked lines in one order, followed by the others in that order.
func (b *Board) sorted(by model.Sort) []*line {
	return b.cached.orders[by].get(b.view, func(old []*line, since int) []*line {
		players := b.view.Players()
		kept := slices.DeleteFunc(slices.Clone(old), func(l *line) bool { return int(players[l.player.Number].changed) > since })
		fresh := slices.DeleteFunc(slices.Clone(b.lines), func(l *line) bool { return int(l.player.changed) <= since })
		b.sort(fresh, by)
		return mergeSorted(kept, fresh, b.comparer(by))
	})
}

// lineOf returns p's line, or nil if they are not on the board.
func (b *Board) lineOf(p *Player) *line {
	if at, found := slices.BinarySearchFunc(b.lines, p.Number, func(l *line, n uint32) int { return cmp.Compare(l.player.Number, n) }); found {
		return b.lines[at]
	}
	return nil
}

// Rank returns p's place, or zero.
func (b *Board) Rank(p *Player) model.Rank { return b.rankOf(b.lineOf(p), 1) }

// rankOf returns the place of a line, or zero. It tries guess first, which saves a search for each row of a list in order of rank.
func (b *Board) rankOf(l *line, guess model.Rank) model.Rank {
	if l == nil || l.Games < b.minGames {
		return 0
	}
	byRank := b.sorted(model.ByRank)
	if int(guess) <= len(byRank) && byRank[guess-1] == l {
		return guess
	}
	if at, found := slices.BinarySearchFunc(byRank, l, b.comparer(model.ByRank)); found {
		return model.Rank(at + 1)
	}
	return 0
}

// Row returns p's row. That of someone who is not on the board has no games.
func (b *Board) Row(p *Player) model.Row { return b.row(cmp.Or(b.lineOf(p), &line{player: p})) }

func (b *Board) row(l *line) model.Row { return b.rows([]*line{l})[0] }

func (b *Board) rows(lines []*line) []model.Row {
	rows := make([]model.Row, len(lines))
	starts := map[uint32]time.Time{} // by match; in a long list, many players share their latest one
	var rank model.Rank
	for i, l := range lines {
		rank = b.rankOf(l, rank+1)
		if _, loaded := starts[l.Last]; !loaded && l.Games > 0 {
			var last matchHead
			b.view.bucket(matchesBucket).MustLoad(storage.Key32(l.Last), &last)
			starts[l.Last] = last.start
		}
		rows[i] = model.Row{
			Rank: rank, Name: l.player.Name, ID: l.player.ID, Games: int(l.Games), GamesNeeded: int(max(b.minGames-l.Games, 0)),
			Wins: int(l.Wins), Losses: int(l.Losses), Draws: int(l.Draws), TotalScore: l.Score.Float(), Skill: l.Skill(),
			Rating: l.Rating.Float(), Trend: l.Trend.Float(), LastPlayed: starts[l.Last],
		}
	}
	return rows
}

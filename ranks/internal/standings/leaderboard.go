package standings

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Page returns the part of the leaderboard that q asks for.
func (b *Board) Page(q model.BoardQuery) model.Board {
	players := b.sorted(q.Sort)
	if q.Reverse {
		players = slices.Clone(players)
		slices.Reverse(players[:b.ranked])
		slices.Reverse(players[b.ranked:])
	}
	page := model.Board{MinGames: int(b.minGames), Matches: b.covered, Players: len(players)}
	text := cmp.Or(identity.SearchForm(q.Search), " ") // A search for spaces alone must find nobody, rather than everybody.
	switch {
	case q.Search != "":
		_, end := q.Bounds(len(players))
		players, page.More = b.search(text, max(end+1, model.MaxFound), players)
	case q.Everyone:
	case q.Unranked:
		players = players[b.ranked:]
	default:
		players = players[:b.ranked]
	}
	from, to := q.Bounds(len(players))
	page.Rows, page.Total = b.rows(players[from:to]), len(players)
	if q.Search != "" {
		for i, number := range players[from:to] {
			page.Rows[i].FormerName = b.players[number].formerNameWith(text)
		}
	}
	return page
}

// search returns at most limit of the players who have had a name with text in it.
func (b *Board) search(text string, limit int, players []uint32) (found []uint32, more bool) {
	matches := make([]bool, len(b.players))
	for _, p := range b.players[1:] { // In this order they lie together in memory, which is several times quicker.
		matches[p.Number] = strings.Contains(p.search, text)
	}
	found = slices.DeleteFunc(slices.Clone(players), func(player uint32) bool { return !matches[player] })
	return found[:min(len(found), limit)], len(found) > limit
}

// formerNameWith returns the latest former name with text in it, or "" if the present name has it.
func (p *Player) formerNameWith(text string) string {
	before, _, _ := strings.Cut(p.search, text)
	if age := strings.Count(before, "\n"); age > 0 {
		return p.former[age-1]
	}
	return ""
}

// Periods returns at most limit periods of one kind, from now back to the first match.
func (v *View) Periods(kind model.SpanKind, now time.Time, limit int) []model.Span {
	var first time.Time
	if s := v.summary(); v.matches > 0 {
		first, _ = s.times()
	}
	return model.SpansBetween(kind, first, now, v.settings.Seasons, limit)
}

// Winners returns the first three of each finished period that had a match.
func (v *View) Winners(q model.WinnersQuery) model.WinnersList {
	x, accepts := v.matchIndex(), (&Filter{Scope: model.Scope{GameType: q.GameType, Server: q.Server}}).matcher()
	spans := slices.DeleteFunc(v.Periods(q.Kind, q.Now, math.MaxInt), func(span model.Span) bool {
		played := slices.ContainsFunc(v.Select(Filter{Scope: model.Scope{Span: span}}), func(n uint32) bool { return accepts(x.labelsOf(n)) })
		return span.Contains(q.Now) || !played
	})
	from, to := q.Bounds(len(spans))
	list := model.WinnersList{Rows: []model.Winners{}, Total: len(spans)}
	for _, span := range spans[from:to] {
		list.Rows = append(list.Rows, model.Winners{Span: span, Rows: v.firstThree(model.Scope{GameType: q.GameType, Server: q.Server, Span: span})})
	}
	return list
}

// A podium is the first three rows of a leaderboard, and the number of matches that it covered.
type podium struct {
	matches int
	rows    []model.Row
}

// firstThree caches only the podium, because the boards of many past periods would push all others out of the cache.
func (v *View) firstThree(scope model.Scope) []model.Row {
	rows := slices.Clone(Cached(v, keyOf(scope), func(old podium, _ int) podium {
		if old.matches == len(v.Select(Filter{Scope: scope})) {
			return old
		}
		board := v.board(scope, new(cachedBoard))
		for player := range uint32(len(board.index)) {
			if !board.isRanked(player) {
				board.index[player] = 0 // This spares sorting the unranked.
			}
		}
		return podium{board.covered, board.Page(model.BoardQuery{Page: model.Page{Limit: 3}}).Rows}
	}).rows)
	for i := range rows {
		rows[i].Name = v.Player(rows[i].ID).Name
	}
	return rows
}

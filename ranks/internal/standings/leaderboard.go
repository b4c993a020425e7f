package standings

import (
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Page returns the part of the leaderboard that q asks for.
func (b *Board) Page(q model.BoardQuery) model.Board {
	all := b.sorted(q.Sort)
	ranked, others := all[:b.ranked], all[b.ranked:]
	if q.Reverse {
		ranked, others = reversed(ranked), reversed(others)
	}
	page := model.Board{MinGames: int(b.minGames), Matches: b.covered, Players: len(all)}
	lines, text := ranked, identity.SearchForm(q.Search)
	if q.Search != "" {
		if text == "" { // A search for spaces alone must find nobody, rather than everybody.
			text = " "
		}
		_, end := q.Bounds(len(all))
		lines, page.More = search(text, max(end+1, model.MaxFound), ranked, others)
	} else if q.Unranked {
		lines = others
	}
	from, to := q.Bounds(len(lines))
	page.Rows, page.Total = b.rows(lines[from:to]), len(lines)
	if q.Search != "" {
		for i, l := range lines[from:to] {
			page.Rows[i].FormerName = l.player.formerNameWith(text)
		}
	}
	return page
}

func reversed(lines []*line) []*line {
	lines = slices.Clone(lines)
	slices.Reverse(lines)
	return lines
}

// search returns at most limit lines whose players have had a name with text in it.
func search(text string, limit int, lists ...[]*line) (found []*line, more bool) {
	for _, lines := range lists {
		for _, l := range lines {
			if strings.Contains(l.player.search, text) {
				if len(found) == limit {
					return found, true
				}
				found = append(found, l)
			}
		}
	}
	return found, false
}

// formerNameWith returns the latest former name with text in it, or "" if the present name has it.
func (p *Player) formerNameWith(text string) string {
	before, _, _ := strings.Cut(p.search, text)
	if age := strings.Count(before, "\n"); age > 0 {
		return p.former[age-1]
	}
	return ""
}

// Periods returns the periods of one kind from now back to the first match.
func (v *View) Periods(kind model.SpanKind, now time.Time) []model.Span {
	var first time.Time
	if s := v.summary(); v.matches > 0 {
		first, _ = s.times()
	}
	return model.SpansBetween(kind, first, now, v.settings.Seasons)
}

// Winners returns the first three of each finished period that had a match.
func (v *View) Winners(q model.WinnersQuery) model.WinnersList {
	x, accepts := v.matchIndex(), (&Filter{Scope: model.Scope{GameType: q.GameType, Server: q.Server}}).matcher()
	spans := slices.DeleteFunc(v.Periods(q.Kind, q.Now), func(span model.Span) bool {
		played := slices.ContainsFunc(v.Select(Filter{Scope: model.Scope{Span: span}}), func(n uint32) bool { return accepts(x.entries[n].labels) })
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
		board.lines = slices.DeleteFunc(board.lines, func(l *line) bool { return l.Games < board.minGames }) // This spares sorting the unranked.
		return podium{board.covered, board.Page(model.BoardQuery{Page: model.Page{Limit: 3}}).Rows}
	}).rows)
	for i := range rows {
		rows[i].Name = v.Player(rows[i].ID).Name
	}
	return rows
}

package pages

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// comingRows is how many of those closest to a rank are shown under the leaderboard.
const comingRows = 6

type boardPage struct {
	boardRequest
	Board  ranks.Board
	Pager  request.Pager
	Coming ranks.Board // the unranked, under the first page of the ranked
	// NobodyRanked is set when the unranked are listed because there is nobody else to list.
	NobodyRanked bool
}

// Leaderboard is the front page.
func Leaderboard(store *ranks.Store, r *request.Request) (_ Page, err error) {
	var p boardPage
	if p.boardRequest, err = readBoardRequest(store, r); err != nil {
		return p, err
	}
	if p.Board, p.Pager, err = pagedBoard(store, p.boardRequest, pageRows); err != nil {
		return p, err
	}
	switch {
	case p.show != onlyRanked || p.Query.Search != "":
	case p.Board.Total == 0:
		p.show, p.NobodyRanked = onlyUnranked, true
		p.Board, p.Pager, err = pagedBoard(store, p.boardRequest, pageRows)
	case p.Pager.Number == 1:
		closest := ranks.BoardQuery{GameType: p.GameType, Server: p.Server, Span: p.Span, Page: ranks.Page{Limit: comingRows}}
		p.Coming, err = listBoard(store, closest, onlyUnranked)
	}
	return p, cmp.Or(err, p.Pager.Exists())
}

func (p boardPage) Head() Head {
	h := Head{Title: p.title(p.Heading()), Section: "/"}
	for _, row := range p.Podium() {
		h.Description += fmt.Sprintf("%d. %s (%s) · ", row.Rank, format.PlainName(row.Name), p.RankedBy(row))
	}
	h.Description += format.Plural(p.Board.Players, "player", "players") + " in " + format.Plural(p.Board.Matches, "match", "matches") + "."
	return h
}

func (p boardPage) Heading() string {
	switch {
	case p.Query.Search != "":
		return "Search"
	case p.show == onlyUnranked && !p.NobodyRanked:
		return "Not ranked yet"
	}
	return "Leaderboard"
}

// CSV links to this list as a file.
func (p boardPage) CSV() string {
	return p.Request.At("/ranks.csv", "show", audienceNames[p.show], "per_page", "")
}

// Podium returns the best three where the list starts with them.
func (p boardPage) Podium() []ranks.Row {
	if q := p.Query; p.show != onlyRanked || q.Search != "" || q.Sort != ranks.ByRank || q.Reverse || p.Pager.Number > 1 {
		return nil
	}
	return p.Board.Rows[:min(3, len(p.Board.Rows))]
}

// SortName tells the style sheet which column a phone must not hide.
func (p boardPage) SortName() string { return sortNames[p.Query.Sort] }

// column is the heading of a column that sorts the list.
type column struct {
	Name, Class, Link string
	Sorted            string // the value of aria-sort, if the list is in this column's order
}

func (p boardPage) Column(name, class string) column {
	c := column{Name: name, Class: class, Link: p.Request.With("sort", name, "order", "")}
	sort := p.sort(slices.Index(sortNames, name))
	// The unranked have no order by rank: under that name the store lists those closest to one first.
	if sort != p.Query.Sort || (sort == ranks.ByRank && p.show == onlyUnranked) {
		return c
	}
	order := naturalOrder(sort)
	if p.Query.Reverse {
		slices.Reverse(order)
	}
	c.Sorted, c.Link = order[0]+"ending", p.Request.With("sort", name, "order", order[1])
	return c
}

package pages

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// almostRankedRows is how many of the players who are closest to a rank are shown under the leaderboard.
const almostRankedRows = 6

type boardPage struct {
	BoardRequest
	Board        ranks.Board
	Pager        request.Pager
	AlmostRanked ranks.Board // only on the first page
	// NobodyRanked is set if the unranked players are listed because nobody has a rank.
	NobodyRanked bool
}

// Leaderboard loads the front page.
func Leaderboard(store *ranks.Store, r *request.Request) (_ Page, err error) {
	var p boardPage
	if p.BoardRequest, err = ReadBoardRequest(store, r); err != nil {
		return p, err
	}
	if p.Board, p.Pager, err = pagedBoard(store, p.BoardRequest, pageRows); err != nil {
		return p, err
	}
	switch {
	case p.show != onlyRanked || p.Query.Search != "":
	case p.Board.Total == 0:
		p.show, p.NobodyRanked = onlyUnranked, true
		p.Board, p.Pager, err = pagedBoard(store, p.BoardRequest, pageRows)
	case p.Pager.Number == 1:
		closest := ranks.BoardQuery{GameType: p.GameType, Server: p.Server, Span: p.Span, Page: ranks.Page{Limit: almostRankedRows}}
		p.AlmostRanked, err = listBoard(store, closest, onlyUnranked)
	}
	return p, cmp.Or(err, p.Pager.CheckExists())
}

func (p boardPage) Head() Head {
	h := Head{Title: p.title(p.Heading()), Section: "/"}
	for _, row := range p.Podium() {
		h.Description += fmt.Sprintf("%d. %s (%s) · ", row.Rank, format.PlainName(row.Name), p.RankingFigure(row))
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

// CSVLink returns the address of this list as a file.
func (p boardPage) CSVLink() string {
	return p.Request.LinkTo("/ranks.csv", "show", showNames[p.show], "per_page", "")
}

// Podium returns the best three players if the list starts with them, and otherwise nil.
func (p boardPage) Podium() []ranks.Row {
	if q := p.Query; p.show != onlyRanked || q.Search != "" || q.Sort != ranks.ByRank || q.Reverse || p.Pager.Number > 1 {
		return nil
	}
	return p.Board.Rows[:min(3, len(p.Board.Rows))]
}

// SortName names the column that the list is sorted by, so that the style sheet keeps it visible on a phone.
func (p boardPage) SortName() string { return sortNames[p.Query.Sort] }

// A column is the heading of a column that sorts the list.
type column struct {
	Name, Class, Link string
	Sorted            string // the value of aria-sort, if the list is in this column's order
}

func (p boardPage) Column(name, class string) column {
	c := column{Name: name, Class: class, Link: p.Request.Link("sort", name, "order", "")}
	sort := p.sortAt(slices.Index(sortNames, name))
	// ByRank sorts unranked players by how close they are to a rank, which no column shows.
	if sort != p.Query.Sort || (sort == ranks.ByRank && p.show == onlyUnranked) {
		return c
	}
	order := sortDirections(sort)
	if p.Query.Reverse {
		slices.Reverse(order)
	}
	c.Sorted, c.Link = order[0]+"ending", p.Request.Link("sort", name, "order", order[1])
	return c
}

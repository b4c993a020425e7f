package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// comingRows is how many of those closest to a rank are shown under the leaderboard.
const comingRows = 6

var periodLabels = []string{ranks.AllTime: "All time", ranks.ThisMonth: "This month", ranks.ThisWeek: "This week"}

type boardPage struct {
	boardRequest
	Board  ranks.Board
	Pager  request.Pager
	Coming ranks.Board // the unranked, under the first page of the ranked
	// NobodyRanked is set when the unranked are listed because there is nobody else to list.
	NobodyRanked bool
	Sheet        string // link to this list as CSV
}

func Leaderboard(store *ranks.Store, r *request.Request) (_ Page, err error) {
	var p boardPage
	if p.boardRequest, err = readBoardRequest(store, r); err != nil {
		return p, err
	}
	if p.Board, p.Pager, err = pagedBoard(store, p.boardRequest, pageRows); err != nil {
		return p, err
	}
	switch {
	case p.show != onlyRanked || p.Search != "":
	case p.Board.Total == 0:
		p.show, p.NobodyRanked = onlyUnranked, true
		p.Board, p.Pager, err = pagedBoard(store, p.boardRequest, pageRows)
	case p.Pager.Number == 1:
		closest := ranks.BoardQuery{GameType: p.GameType, Period: p.Period, Now: p.Now, Page: ranks.Page{Limit: comingRows}}
		p.Coming, err = listBoard(store, closest, onlyUnranked)
	}
	if err != nil {
		return p, err
	}
	p.Sheet = p.Query.At("/ranks.csv", "show", audienceNames[p.show], "per_page", "")
	return p, p.Pager.Exists()
}

func (p boardPage) Head() Head {
	h := Head{Title: p.Heading(), Section: "/"}
	if scope := p.Scope(); scope != periodLabels[ranks.AllTime] {
		h.Title += " · " + scope
	}
	for _, row := range p.Podium() {
		h.Description += fmt.Sprintf("%d. %s (%s) · ", row.Rank, format.Plain(row.Name), format.Decimal(row.Skill))
	}
	h.Description += format.Plural(p.Overview.Players, "player", "players") + " in " + format.Plural(p.Overview.Matches, "match", "matches") + "."
	return h
}

func (p boardPage) Heading() string {
	switch {
	case p.Search != "":
		return "Search"
	case p.show == onlyUnranked && !p.NobodyRanked:
		return "Not ranked yet"
	}
	return "Leaderboard"
}

func (p boardPage) Scope() string {
	return strings.TrimPrefix(p.GameType+" · "+periodLabels[p.Period], " · ")
}

// Podium returns the best three where the list starts with them.
func (p boardPage) Podium() []ranks.Row {
	if p.show != onlyRanked || p.Search != "" || p.Sort != ranks.ByRank || p.Reverse || p.Pager.Number > 1 {
		return nil
	}
	return p.Board.Rows[:min(3, len(p.Board.Rows))]
}

func (p boardPage) Types() []request.Tab { return typeTabs(p.Query, p.Overview.GameTypes, p.GameType) }

func (p boardPage) Periods() []request.Tab {
	tabs := make([]request.Tab, len(periodNames))
	for period, name := range periodNames {
		tabs[period] = request.Tab{Label: periodLabels[period], Link: p.Query.With("period", name), Current: ranks.Period(period) == p.Period}
	}
	tabs[ranks.AllTime].Link = p.Query.With("period", "")
	return tabs
}

// column is the heading of a column that sorts the list.
type column struct {
	Name, Class, Link string
	Sorted            string // the value of aria-sort, if the list is in this column's order
}

func (p boardPage) Column(name, class string) column {
	c := column{Name: name, Class: class, Link: p.Query.With("sort", name, "order", "")}
	sort := ranks.Sort(slices.Index(sortNames, name))
	// The unranked have no order by skill: under that name the store lists those closest to a rank first.
	if sort != p.Sort || (sort == ranks.ByRank && p.show == onlyUnranked) {
		return c
	}
	order := naturalOrder(sort)
	if p.Reverse {
		slices.Reverse(order)
	}
	c.Sorted, c.Link = order[0]+"ending", p.Query.With("sort", name, "order", order[1])
	return c
}

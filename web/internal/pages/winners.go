package pages

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// winnerRows is low because each row needs a whole leaderboard.
const winnerRows = 10

var periodKinds = []struct {
	kind        ranks.SpanKind
	name, label string
	listed      int // how many PastPeriods offers
}{
	{ranks.SeasonSpan, "season", "Seasons", 40}, {ranks.Year, "year", "Years", 40},
	{ranks.Month, "month", "Months", 12}, {ranks.Week, "week", "Weeks", 8},
}

type winnersPage struct {
	scope
	KindTabs []request.Tab
	Every    string // the kind of period, such as "month"
	Rows     []ranks.Winners
	Pager    request.Pager
}

func loadWinners(store *ranks.Store, r *request.Request) (p winnersPage, err error) {
	if p.scope, err = readScope(store, r); err != nil {
		return p, err
	}
	names := []string{"month", "week", "year", "season"}
	if len(p.Overview.Seasons) > 1 { // A season has ended, so seasons are the default, which comes first.
		slices.Reverse(names)
	}
	p.Every, p.Pager = names[r.Choice("every", names...)], r.PagerUpTo(winnerRows, winnerRows)
	if r.Err != nil {
		return p, r.Err
	}
	q := ranks.WinnersQuery{GameType: p.GameType, Server: p.Server, Now: r.Now, Page: p.Pager.Rows()}
	for _, k := range periodKinds {
		if k.name == p.Every {
			q.Kind = k.kind
		}
		if k.kind != ranks.SeasonSpan || len(p.Overview.Seasons) > 0 {
			p.KindTabs = append(p.KindTabs, request.Tab{Label: k.label, Link: r.Link("every", k.name), Current: k.name == p.Every})
		}
	}
	list, err := store.Winners(q)
	p.Rows, p.Pager.Total = list.Rows, list.Total
	return p, err
}

// Winners loads the page of the best three of each period that is over.
func Winners(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadWinners(store, r)
	return p, cmp.Or(err, p.Pager.CheckExists())
}

// WinnersJSON loads the best three of each period that is over.
func WinnersJSON(store *ranks.Store, r *request.Request) ([]ranks.Winners, request.Pager, error) {
	p, err := loadWinners(store, r)
	return p.Rows, p.Pager, err
}

func (p winnersPage) Head() Head {
	h := Head{Title: joinWithDots("Winners", p.GameType, p.Server), Section: "/records", Description: "The best three of each " + p.Every + "."}
	if len(p.Rows) > 0 && len(p.Rows[0].Rows) > 0 {
		h.Description += " " + p.Rows[0].Span.Label + ": " + format.PlainName(p.Rows[0].Rows[0].Name) + "."
	}
	return h
}

// BoardLink returns the address of the whole leaderboard of a period.
func (p winnersPage) BoardLink(span ranks.Span) string {
	return p.Request.LinkTo("/", "period", span.Name, "every", "", "per_page", "")
}

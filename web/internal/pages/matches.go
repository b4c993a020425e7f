package pages

import (
	"cmp"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

type matchesPage struct {
	scope
	ranks.MatchList
	Pager             request.Pager
	Player            ranks.Standing // set if only one player's matches are listed
	Map, Clan, Versus string
	Date              string // the latest evening to list
}

func loadMatches(store *ranks.Store, r *request.Request, size int) (p matchesPage, err error) {
	if p.scope, err = readScope(store, r); err != nil {
		return p, err
	}
	p.Pager, p.Map, p.Clan, p.Versus, p.Date = r.Pager(size), r.Text("map"), r.Text("clan"), r.Text("versus"), r.Text("date")
	q := ranks.MatchQuery{
		GameType: p.GameType, Server: p.Server, Span: p.Span, Map: p.Map, Clan: p.Clan, Versus: p.Versus, Page: p.Pager.Rows(),
	}
	if p.Date != "" {
		end, err := ranks.EveningEnd(p.Date, p.Overview.Latest.Location())
		if err != nil {
			r.Reject("date cannot be %q. Write it like 2026-12-04.", p.Date)
		}
		if q.Span.To.IsZero() || end.Before(q.Span.To) {
			q.Span = ranks.Span{From: q.Span.From, To: end}
		}
	}
	player := r.Text("player")
	if r.Err != nil {
		return p, r.Err
	}
	if player != "" {
		if p.Player, err = findPlayer(store, r, player); err != nil {
			return p, err
		}
		q.Player = p.Player.ID
	}
	p.MatchList, err = store.Matches(q)
	p.Pager.Total = p.Total
	return p, replaceNotFound(err, errNoPlayer)
}

// Matches loads the page that lists matches.
func Matches(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadMatches(store, r, matchRows)
	return p, cmp.Or(err, p.Pager.CheckExists())
}

// MatchesJSON loads one page of the list of matches.
func MatchesJSON(store *ranks.Store, r *request.Request) ([]ranks.MatchRow, request.Pager, error) {
	p, err := loadMatches(store, r, apiRows)
	return p.Rows, p.Pager, err
}

func (p matchesPage) Head() Head {
	h := Head{Title: p.title("Matches"), Section: "/matches", Description: format.Plural(p.Total, "match", "matches") + "."}
	if p.Player.Known {
		h.Title = p.title("Matches of " + format.PlainName(p.Player.Name))
	}
	if len(p.Rows) > 0 && p.Pager.Number == 1 {
		h.Description += " The latest: " + format.PlainName(p.Rows[0].Map) + ". " + outcome(p.Rows[0])
	}
	return h
}

// A matchGroup is those of the listed matches that were played on one evening.
type matchGroup struct {
	Evening string
	Rows    []ranks.MatchRow
}

func (p matchesPage) ByEvening() (groups []matchGroup) {
	for _, row := range p.Rows {
		if evening := ranks.EveningOf(row.Start); groups == nil || groups[len(groups)-1].Evening != evening {
			groups = append(groups, matchGroup{Evening: evening})
		}
		last := &groups[len(groups)-1]
		last.Rows = append(last.Rows, row)
	}
	return groups
}

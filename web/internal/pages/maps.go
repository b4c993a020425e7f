package pages

import (
	"cmp"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

type mapsPage struct {
	scope
	ranks.MapList
	Pager request.Pager
}

func loadMaps(store *ranks.Store, r *request.Request, size int) (p mapsPage, err error) {
	p.scope, err = readScope(store, r)
	p.Pager = r.Pager(size)
	if err = cmp.Or(err, r.Err); err != nil {
		return p, err
	}
	p.MapList, err = store.Statistics().Maps(p.Scope, p.Pager.Rows())
	p.Pager.Total = p.Total
	return p, err
}

// Maps loads the page that shows how often each map is played, and which side wins it.
func Maps(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadMaps(store, r, pageRows)
	return p, cmp.Or(err, p.Pager.CheckExists())
}

// MapsJSON loads one page of the list of maps.
func MapsJSON(store *ranks.Store, r *request.Request) ([]ranks.MapRow, request.Pager, error) {
	p, err := loadMaps(store, r, apiRows)
	return p.Rows, p.Pager, err
}

func (p mapsPage) Head() Head {
	h := Head{Title: p.title("Maps"), Section: "/maps", Description: format.Plural(p.Total, "map", "maps") + ", and which side wins them."}
	if len(p.Rows) > 0 && p.Pager.Number == 1 {
		h.Description += " The most played is " + format.PlainName(p.Rows[0].Name) + "."
	}
	return h
}

// MatchesLink returns the address that lists the matches on a map.
func (p mapsPage) MatchesLink(m ranks.MapRow) string {
	return p.Request.LinkTo("/matches", "map", m.Name, "type", m.GameType, "per_page", "")
}

// RedShare returns red's share of the matches that a team won, or nil if there was none.
func (mapsPage) RedShare(m ranks.MapRow) *float64 {
	if m.RedWins+m.BlueWins == 0 {
		return nil
	}
	return new(float64(m.RedWins) / float64(m.RedWins+m.BlueWins))
}

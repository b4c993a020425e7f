package pages

import (
	"cmp"
	"fmt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

type recordsPage struct {
	scope
	Lists []ranks.RecordList
}

func loadRecords(store *ranks.Store, r *request.Request) (p recordsPage, err error) {
	if p.scope, err = readScope(store, r); err != nil {
		return p, err
	}
	p.Lists, err = store.Statistics().Records(p.Scope)
	return p, err
}

// Records loads the page of the best that anyone has done in one match.
func Records(store *ranks.Store, r *request.Request) (Page, error) { return loadRecords(store, r) }

// RecordsJSON loads the records.
func RecordsJSON(store *ranks.Store, r *request.Request) ([]ranks.RecordList, error) {
	p, err := loadRecords(store, r)
	return p.Lists, err
}

func (p recordsPage) Head() Head {
	var parts []string
	for _, list := range p.Lists[:min(3, len(p.Lists))] {
		for _, best := range list.Holders[:min(1, len(list.Holders))] {
			parts = append(parts, fmt.Sprintf("%s: %s (%s)", format.AwardName(list.Kind), format.PlayerName(best.Player), format.Score(best.Value)))
		}
	}
	return Head{Title: p.title("Records"), Section: "/records", Description: cmp.Or(joinWithDots(parts...), "The best that anyone has done in one match.")}
}

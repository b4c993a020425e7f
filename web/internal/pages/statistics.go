package pages

import (
	"cmp"
	"fmt"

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

// Maps is the page of how often each map is played, and which side wins it.
func Maps(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadMaps(store, r, pageRows)
	return p, cmp.Or(err, p.Pager.Exists())
}

// MapsJSON lists the maps.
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

// MatchesOn links to the matches behind a row.
func (p mapsPage) MatchesOn(m ranks.MapRow) string {
	return p.Request.At("/matches", "map", m.Name, "type", m.GameType, "per_page", "")
}

// RedShare is red's share of the matches that a team won, or nil if there was none.
func (mapsPage) RedShare(m ranks.MapRow) *float64 {
	if m.RedWins+m.BlueWins == 0 {
		return nil
	}
	return new(float64(m.RedWins) / float64(m.RedWins+m.BlueWins))
}

// weaponTable is a list of weapons, and what its columns need to know of the whole.
type weaponTable struct {
	Rows     []ranks.WeaponRow // most kills first
	Kills    int
	Accuracy bool // is known for some
}

func newWeaponTable(rows []ranks.WeaponRow) *weaponTable {
	if len(rows) == 0 {
		return nil
	}
	t := &weaponTable{Rows: rows}
	for _, row := range rows {
		t.Kills += row.Kills
		t.Accuracy = t.Accuracy || row.Shots != nil
	}
	return t
}

type weaponsPage struct {
	scope
	Rows []ranks.WeaponTotal
}

func loadWeapons(store *ranks.Store, r *request.Request) (p weaponsPage, err error) {
	if p.scope, err = readScope(store, r); err != nil || r.Err != nil {
		return p, cmp.Or(err, r.Err)
	}
	p.Rows, err = store.Statistics().Weapons(p.Scope)
	return p, err
}

// Weapons is the page of everyone's kills by weapon.
func Weapons(store *ranks.Store, r *request.Request) (Page, error) { return loadWeapons(store, r) }

// WeaponsJSON lists the weapons.
func WeaponsJSON(store *ranks.Store, r *request.Request) ([]ranks.WeaponTotal, error) {
	p, err := loadWeapons(store, r)
	return p.Rows, err
}

func (p weaponsPage) Table() *weaponTable {
	rows := make([]ranks.WeaponRow, len(p.Rows))
	for i, row := range p.Rows {
		rows[i] = row.WeaponRow
	}
	return newWeaponTable(rows)
}

func (p weaponsPage) Head() Head {
	var parts []string
	for _, row := range p.Rows[:min(3, len(p.Rows))] {
		parts = append(parts, fmt.Sprintf("%s: %s", format.PlainName(row.Name), format.Plural(row.Kills, "kill", "kills")))
	}
	return Head{Title: p.title("Weapons"), Section: "/weapons", Description: cmp.Or(joined(parts...), "Kills by weapon and vehicle.")}
}

type recordsPage struct {
	scope
	Lists []ranks.RecordList
}

func loadRecords(store *ranks.Store, r *request.Request) (p recordsPage, err error) {
	if p.scope, err = readScope(store, r); err != nil || r.Err != nil {
		return p, cmp.Or(err, r.Err)
	}
	p.Lists, err = store.Statistics().Records(p.Scope)
	return p, err
}

// Records is the page of the best that anyone has done in one match.
func Records(store *ranks.Store, r *request.Request) (Page, error) { return loadRecords(store, r) }

// RecordsJSON lists the records.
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
	return Head{Title: p.title("Records"), Section: "/records", Description: cmp.Or(joined(parts...), "The best that anyone has done in one match.")}
}

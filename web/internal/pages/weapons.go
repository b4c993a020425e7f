package pages

import (
	"cmp"
	"fmt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// A weaponTable is a list of weapons with its totals.
type weaponTable struct {
	Rows     []ranks.WeaponRow // most kills first
	Kills    int
	Accuracy bool // whether any weapon has figures for shots and hits
}

// newWeaponTable returns nil if there are no rows.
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
	if p.scope, err = readScope(store, r); err != nil {
		return p, err
	}
	p.Rows, err = store.Statistics().Weapons(p.Scope)
	return p, err
}

// Weapons loads the page of everyone's kills by weapon.
func Weapons(store *ranks.Store, r *request.Request) (Page, error) { return loadWeapons(store, r) }

// WeaponsJSON loads everyone's kills by weapon.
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
	return Head{Title: p.title("Weapons"), Section: "/weapons", Description: cmp.Or(joinWithDots(parts...), "Kills by weapon and vehicle.")}
}

package markup

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
)

// WeaponHeading returns the cell that begins a weapon's row in a table: its name, and the kills of each fire mode.
// For a cause of death that scores no kills, such as a fall, it gives the deaths instead.
func WeaponHeading(w ranks.WeaponRow) template.HTML {
	var modes strings.Builder
	for _, mode := range w.Modes {
		if mode.Kills > 0 || w.Kills == 0 {
			modes.WriteString(`<span>` + bdi(mode.Name) + ` ` + format.Count(cmp.Or(mode.Kills, mode.Deaths)) + `</span> `)
		}
	}
	if modes.Len() == 0 {
		return template.HTML(`<th scope="row">` + bdi(w.Name) + `</th>`)
	}
	return template.HTML(`<th scope="row">` + bdi(w.Name) + `<small class="modes">` + modes.String() + `</small></th>`)
}

// AccuracyCells returns a weapon's cells for hits and for damage.
func AccuracyCells(w ranks.WeaponRow) template.HTML {
	if w.Shots == nil {
		return `<td class="num muted">–</td><td class="num wide muted">–</td>`
	}
	return template.HTML(`<td class="num">` + format.PercentOf(*w.Hits, *w.Shots) +
		`<small>` + format.Count(*w.Hits) + ` of ` + format.Count(*w.Shots) + `</small></td>` +
		`<td class="num wide">` + format.Count(*w.Damage) + `</td>`)
}

// WeaponRows returns the rows of one player's table of weapons. A match's page has such a table for every player.
func WeaponRows(weapons []ranks.WeaponRow, totalKills int, withAccuracy bool) template.HTML {
	var b strings.Builder
	b.Grow(400 * len(weapons))
	for _, w := range weapons {
		b.WriteString(`<tr>` + string(WeaponHeading(w)) +
			`<td class="num main">` + format.Count(w.Kills) + string(Bar(format.PercentOf(w.Kills, totalKills))) + `</td>` +
			`<td class="num">` + format.Count(w.Deaths) + `</td>`)
		if withAccuracy {
			b.WriteString(string(AccuracyCells(w)))
		}
		b.WriteString("</tr>\n")
	}
	return template.HTML(b.String())
}

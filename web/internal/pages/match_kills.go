package pages

import (
	"html/template"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/markup"
)

// A killTable shows who killed whom, with a row for each killer. In a team game each team has its own.
type killTable struct {
	teamTable
	Victims []scoreLine // the columns
}

// maxKillRows keeps a table readable when many players came and went. Those with the lowest scores are left out.
const maxKillRows = 32

func (p matchPage) KillTables() []killTable {
	if !slices.ContainsFunc(p.Players, func(l ranks.RatedLine) bool { return len(l.Victims) > 0 }) {
		return nil
	}
	teams := p.Teams()
	for i := range teams {
		teams[i].Lines = teams[i].Lines[:min(len(teams[i].Lines), maxKillRows)]
	}
	if !p.TeamGame {
		return []killTable{{teams[0], teams[0].Lines}}
	}
	return []killTable{newKillTable(teams[0], teams[1]), newKillTable(teams[1], teams[0])}
}

// newKillTable returns own's table. Its columns are the other team, and then any team mates who were killed,
// as happens when someone changes teams.
func newKillTable(own, other teamTable) killTable {
	t := killTable{own, slices.Clone(other.Lines)}
	for _, mate := range own.Lines {
		if slices.ContainsFunc(own.Lines, func(l scoreLine) bool { return l.index != mate.index && l.killsOf(mate) > 0 }) {
			t.Victims = append(t.Victims, mate)
		}
	}
	return t
}

func (l scoreLine) killsOf(victim scoreLine) int {
	if victim.index < len(l.victims) {
		return l.victims[victim.index]
	}
	return 0
}

// Cells returns the cells of one killer's row.
func (t killTable) Cells(killer scoreLine) template.HTML {
	var row strings.Builder
	for _, victim := range t.Victims {
		if victim.index == killer.index {
			row.WriteString(`<td class="self"></td>`)
		} else {
			row.WriteString(string(markup.KillCell(killer.killsOf(victim), victim.killsOf(killer))))
		}
	}
	return template.HTML(row.String())
}

// Package markup builds the small pieces of HTML that a page repeats hundreds of times, such as a link to a player.
// html/template makes several calls by reflection for each value that it prints, so as templates they would take most of a page's time.
//
// html/template trusts what this package returns. Any text that comes from a log or a player must go through escape.
package markup

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
)

func escape(text string) string { return template.HTMLEscapeString(text) }

// bdi escapes text, and isolates it so that right-to-left text cannot reorder what is around it.
func bdi(text string) string { return "<bdi>" + escape(text) + "</bdi>" }

// Name returns the name of a player or a map.
func Name(name string) template.HTML { return template.HTML(bdi(format.VisibleName(name))) }

// RatingChange returns a rise or fall in rating. It has a sign, so that it can be read without its colour.
func RatingChange(by float64) template.HTML {
	switch {
	case by >= 0.5:
		return template.HTML(`<span class="good">+` + format.Whole(by) + `</span>`)
	case by <= -0.5:
		return template.HTML(`<span class="bad">−` + format.Whole(-by) + `</span>`)
	}
	return `<span class="muted">0</span>`
}

// Form returns a row of recent results, given as letters such as "WWLD-".
func Form(letters string) template.HTML {
	var b strings.Builder
	for _, letter := range letters {
		switch letter {
		case 'W':
			b.WriteString(`<b class="won">W</b>`)
		case 'L':
			b.WriteString(`<b class="lost">L</b>`)
		case 'D':
			b.WriteString(`<b>D</b>`)
		default:
			b.WriteString(`<b>–</b>`)
		}
	}
	return template.HTML(`<span class="form">` + b.String() + `</span>`)
}

// Bar returns a bar that is filled to a percentage, such as "40%".
func Bar(percent string) template.HTML {
	return template.HTML(`<svg class="bar" aria-hidden="true"><rect width="` + escape(percent) + `" height="100%"/></svg>`)
}

// The names of the teams, for screen readers.
const (
	redLabel  = `<span class="unseen">Red </span>`
	blueLabel = `<span class="unseen">Blue </span>`
)

// Odds returns both teams' chances, with a bar between them.
func Odds(redChance float64) template.HTML {
	red, blue := format.Odds(redChance)
	return template.HTML(`<div class="odds"><span class="team red">` + redLabel + red + `</span> ` +
		`<svg aria-hidden="true"><rect class="blue" width="100%" y="20%" height="60%"/><rect class="red" width="` + red + `" y="20%" height="60%"/>` +
		`<line x1="` + red + `" x2="` + red + `" y2="100%"/></svg> ` +
		`<span class="team blue">` + blueLabel + blue + `</span></div>`)
}

// Result returns the score of a team game, with the winner's highlighted.
func Result(m ranks.MatchInfo) template.HTML {
	return template.HTML(`<span class="result won-` + m.Winner.String() + `">` +
		`<b class="red">` + redLabel + format.Score(m.TeamScores[0]) + `</b>` +
		`<b class="blue">` + blueLabel + format.Score(m.TeamScores[1]) + `</b></span>`)
}

// Chip returns a name and a count as an item of a list.
func Chip(name string, count int) template.HTML {
	return template.HTML(`<li>` + bdi(name) + ` <b>` + format.Count(count) + `</b></li>`)
}

// KillCell returns a cell of the table of who killed whom. It is shaded if the killer has more kills than deaths against that victim.
func KillCell(kills, deaths int) template.HTML {
	switch {
	case kills == 0:
		return `<td class="muted">0</td>`
	case kills > deaths:
		return template.HTML(`<td class="ahead">` + strconv.Itoa(kills) + `</td>`)
	}
	return template.HTML(`<td>` + strconv.Itoa(kills) + `</td>`)
}

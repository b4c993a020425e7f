// Package format writes numbers, dates, names and crests as the pages show them.
package format

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Date writes a day as "2 Jan 2006".
func Date(t time.Time) string { return t.Format("2 Jan 2006") }

// DateTime writes a day and the time of day.
func DateTime(t time.Time) string { return Date(t) + t.Format(", 15:04") }

// Evening writes the date of an evening, such as 2026-12-04, with its day of the week. It is empty for no date.
func Evening(date string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return ""
	}
	return day.Format("Monday 2 January 2006")
}

// Form draws recent results, given as letters such as "WWLD-".
func Form(letters string) template.HTML {
	marks := map[rune]string{'W': `<b class="won">W</b>`, 'L': `<b class="lost">L</b>`, 'D': `<b>D</b>`}
	form := `<span class="form">`
	for _, letter := range letters {
		form += cmp.Or(marks[letter], `<b>–</b>`)
	}
	return template.HTML(form + `</span>`)
}

// Rounded writes v in steps of 1/per, with no zeros at the end and no minus before a zero.
func Rounded(v, per float64) string { return strconv.FormatFloat(math.Round(v*per)/per+0, 'f', -1, 64) }

// Whole rounds to a whole number.
func Whole(v float64) string { return strconv.Itoa(int(math.Round(v))) }

// Score shows a fraction only where there is one, as Onslaught's scores have.
func Score(v float64) string { return Rounded(v, 10) }

// Decimal always has one decimal, so that a column lines up.
func Decimal(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10+0, 'f', 1, 64) }

// Percent writes a share from 0 to 1 as a whole percentage.
func Percent(share float64) string { return Whole(100*share) + "%" }

// Share is part of all as a percentage, and 0% of nothing.
func Share(part, all int) string { return Percent(float64(part) / float64(max(all, 1))) }

// Count groups the thousands of a number that is not negative.
func Count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Count(n/1000), n%1000)
}

// Plural writes a count and its noun.
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Count(n) + " " + many
}

// Clock writes seconds as minutes:seconds.
func Clock(seconds float64) string {
	n := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", n/60, n%60)
}

// Ago counts calendar days where now is. Beyond a few weeks, the date says more.
func Ago(t, now time.Time) string {
	day := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	switch days := int(day(now).Sub(day(t.In(now.Location()))).Hours() / 24); {
	case days == 0:
		return "today"
	case days == 1:
		return "yesterday"
	case days > 1 && days <= 30:
		return strconv.Itoa(days) + " days ago"
	}
	return Date(t)
}

// Change marks up a rise or fall in rating. The sign carries the meaning; the colour only helps.
func Change(by float64) template.HTML {
	switch {
	case by >= 0.5:
		return template.HTML(`<span class="good">+` + Whole(by) + `</span>`)
	case by <= -0.5:
		return template.HTML(`<span class="bad">−` + Whole(-by) + `</span>`)
	}
	return `<span class="muted">0</span>`
}

// Visible gives a name of nothing but blanks something to click on.
func Visible(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }) {
		return "(no name)"
	}
	return name
}

// Plain is a name for titles and previews, where no <bdi> can stop it from turning the text around it backwards.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, Visible(name))
}

// Odds are both teams' chances as percentages that add up to 100.
type Odds struct{ Red, Blue int }

// NewOdds rounds red's chance.
func NewOdds(redChance float64) Odds {
	red := int(math.Round(100 * redChance))
	return Odds{red, 100 - red}
}

// Package format writes numbers, dates and names as the plain text that the pages show.
package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

// Date writes a day as "2 Jan 2006".
func Date(t time.Time) string { return t.Format("2 Jan 2006") }

// DateTime writes a time as "2 Jan 2006, 15:04".
func DateTime(t time.Time) string { return t.Format("2 Jan 2006, 15:04") }

// LongDate rewrites a date such as "2026-12-04" as "Friday 4 December 2026". It returns "" for anything that is not a date.
func LongDate(date string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return ""
	}
	return day.Format("Monday 2 January 2006")
}

// Ago writes how many calendar days t was before now, in now's time zone. For more than 30 it writes the date.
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

// Clock writes seconds as minutes:seconds.
func Clock(seconds float64) string {
	n := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", n/60, n%60)
}

// Duration writes seconds as minutes or, from two hours on, as hours.
func Duration(seconds float64) string {
	if minutes := int(seconds / 60); minutes < 120 {
		return Plural(minutes, "minute", "minutes")
	}
	return Count(int(seconds/3600)) + " hours"
}

// round rounds v to so many decimals. Adding zero turns -0 into 0, which is printed without a minus.
func round(v float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(v*scale)/scale + 0
}

// Rounded writes v with at most so many decimals, and no trailing zeros.
func Rounded(v float64, decimals int) string { return string(AppendRounded(nil, v, decimals)) }

// AppendRounded is like Rounded, but appends to b.
func AppendRounded(b []byte, v float64, decimals int) []byte {
	return strconv.AppendFloat(b, round(v, decimals), 'f', -1, 64)
}

// Whole writes v rounded to a whole number.
func Whole(v float64) string { return strconv.Itoa(int(math.Round(v))) }

// Score writes a score, with one decimal if it has a fraction, as in Onslaught.
func Score(v float64) string { return Rounded(v, 1) }

// Decimal writes v with exactly one decimal, so that a column lines up.
func Decimal(v float64) string { return strconv.FormatFloat(round(v, 1), 'f', 1, 64) }

// Ratio writes v with exactly two decimals.
func Ratio(v float64) string { return strconv.FormatFloat(v, 'f', 2, 64) }

// Percent writes a share from 0 to 1 as a whole percentage.
func Percent(share float64) string { return Whole(100*share) + "%" }

// PercentOf writes part as a percentage of total, or "0%" if both are zero.
func PercentOf(part, total int) string { return Percent(float64(part) / float64(max(total, 1))) }

// Odds writes both teams' chances as percentages that add up to 100.
func Odds(redChance float64) (red, blue string) {
	percent := int(math.Round(100 * redChance))
	return strconv.Itoa(percent) + "%", strconv.Itoa(100-percent) + "%"
}

// Count writes a number that is not negative, with commas between the thousands.
func Count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Count(n/1000), n%1000)
}

// Plural writes a count, followed by the singular or the plural of its noun.
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Count(n) + " " + many
}

// WinsDrawsLosses writes a record as "3–0–1".
func WinsDrawsLosses(wins, draws, losses int) string {
	return strconv.Itoa(wins) + "–" + strconv.Itoa(draws) + "–" + strconv.Itoa(losses)
}

// HiddenName is shown in place of the name of a hidden player.
const HiddenName = "Hidden player"

// VisibleName returns name, or a placeholder if name is blank, so that a link always has something to click on.
func VisibleName(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }) {
		return "(no name)"
	}
	return name
}

// PlainName is VisibleName for titles and link previews. They cannot hold a <bdi>, so it removes the characters that change the direction of text.
func PlainName(name string) string { return VisibleName(text.Plain(name)) }

// PlayerName is PlainName for a player who may be hidden.
func PlayerName(p ranks.PlayerRef) string {
	if p.Hidden {
		return HiddenName
	}
	return PlainName(p.Name)
}

package web

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/fairfrag/fairfrag/ranks"
)

func (s *Site) templateFuncs() template.FuncMap {
	return template.FuncMap{
		"link":       s.link,
		"asset":      s.assetLink,
		"playerLink": func(id ranks.PlayerID) string { return s.link("/players/" + id.String()) },
		"matchLink":  func(id ranks.MatchID) string { return s.link("/matches/" + id.String()) },
		"clanLink":   func(tag string) string { return s.link("/clans/" + url.PathEscape(tag)) },
		"ago":        func(t time.Time) string { return ago(t, s.now()) },
		"change":     change,
		"clanCrest":  clanCrest,
		"clock":      clock,
		"count":      count,
		"crest":      func(id ranks.PlayerID) template.HTML { return crest(uint64(id)) },
		"date":       func(t time.Time) string { return t.Format(dateLayout) },
		"dateTime":   func(t time.Time) string { return t.Format(dateLayout + ", 15:04") },
		"decimal":    decimal,
		"name":       visible,
		"odds":       newOdds,
		"percent":    percent,
		"plural":     plural,
		"score":      score,
		"share":      share,
		"whole":      whole,
	}
}

const dateLayout = "2 Jan 2006"

// rounded writes v in steps of 1/per, with no zeros at the end and no minus before a zero.
func rounded(v, per float64) string { return strconv.FormatFloat(math.Round(v*per)/per+0, 'f', -1, 64) }

func whole(v float64) string { return strconv.Itoa(int(math.Round(v))) }

// score shows a fraction only where there is one, as Onslaught's scores have.
func score(v float64) string { return rounded(v, 10) }

// decimal always has one decimal, so that a column lines up.
func decimal(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10+0, 'f', 1, 64) }

func percent(share float64) string { return whole(100*share) + "%" }

// share is part of all as a percentage, and 0% of nothing.
func share(part, all int) string { return percent(float64(part) / float64(max(all, 1))) }

// count groups the thousands of a number that is not negative.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return count(n) + " " + many
}

func clock(seconds float64) string {
	n := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", n/60, n%60)
}

// ago counts calendar days where now is. Beyond a few weeks, the date says more.
func ago(t, now time.Time) string {
	day := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	switch days := int(day(now).Sub(day(t.In(now.Location()))).Hours() / 24); {
	case days == 0:
		return "today"
	case days == 1:
		return "yesterday"
	case days > 1 && days <= 30:
		return strconv.Itoa(days) + " days ago"
	}
	return t.Format(dateLayout)
}

// change marks up a rise or fall in rating. The sign carries the meaning; the colour only helps.
func change(by float64) template.HTML {
	switch {
	case by >= 0.5:
		return template.HTML(`<span class="good">+` + whole(by) + `</span>`)
	case by <= -0.5:
		return template.HTML(`<span class="bad">−` + whole(-by) + `</span>`)
	}
	return `<span class="muted">0</span>`
}

// visible gives a name of nothing but blanks something to click on.
func visible(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }) {
		return "(no name)"
	}
	return name
}

// plain is a name for titles and previews, where no <bdi> can stop it from turning the text around it backwards.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, visible(name))
}

// odds are both teams' chances as percentages that add up to 100.
type odds struct{ Red, Blue int }

func newOdds(redChance float64) odds {
	red := int(math.Round(100 * redChance))
	return odds{red, 100 - red}
}

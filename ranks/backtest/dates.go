package backtest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The two ways to read a date such as 03/04/2024.
const (
	dayFirst = iota
	monthFirst
)

// date holds a time as read day first and month first. An impossible reading is zero.
type date [2]time.Time

func (d date) equal(other date) bool {
	return d[dayFirst].Equal(other[dayFirst]) && d[monthFirst].Equal(other[monthFirst])
}

// dateReader reads the times of one file, and learns from them whether its days or its months come first.
type dateReader struct {
	unambiguous [2]dateExample // for each order, the first time that is valid only in that order
	ambiguous   dateExample    // the first time that is valid in both orders, with different results
}

type dateExample struct {
	text string
	line int
}

func (r *dateReader) read(text string, line int) (date, error) {
	d := parseDate(text)
	var seen *dateExample
	switch {
	case d[dayFirst].IsZero() && d[monthFirst].IsZero():
		return d, fmt.Errorf("line %d: time %q is not understood: write it like 2024-03-31 20:15:00", line, text)
	case d[monthFirst].IsZero():
		seen = &r.unambiguous[dayFirst]
	case d[dayFirst].IsZero():
		seen = &r.unambiguous[monthFirst]
	case !d[dayFirst].Equal(d[monthFirst]):
		seen = &r.ambiguous
	}
	if seen != nil && seen.line == 0 {
		*seen = dateExample{text, line}
	}
	return d, nil
}

// order returns dayFirst or monthFirst, whichever suits every time that was read.
func (r *dateReader) order() (int, error) {
	day, month := r.unambiguous[dayFirst], r.unambiguous[monthFirst]
	switch {
	case day.line > 0 && month.line > 0:
		return 0, fmt.Errorf("line %d: time %q has the day first, but %q on line %d has the month first: write both like 2024-03-31", day.line, day.text, month.text, month.line)
	case month.line > 0:
		return monthFirst, nil
	case day.line == 0 && r.ambiguous.line > 0:
		return 0, fmt.Errorf("line %d: time %q could have the day or the month first, and no other line tells: write dates like 2024-03-31", r.ambiguous.line, r.ambiguous.text)
	}
	return dayFirst, nil
}

// Layouts for the parts of a time in upper case, with single spaces and no commas.
var (
	plainDays = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2.1.06", "2-Jan-2006", "2-Jan-06",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006",
	}
	orderedDays = [2][]string{
		dayFirst:   {"2/1/2006", "2/1/06", "2-1-2006"},
		monthFirst: {"1/2/2006", "1/2/06", "1-2-2006"},
	}
	clocks = []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"}
	zones  = []string{"Z07:00", "Z0700", "Z07"}

	timeParts = regexp.MustCompile(`^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]* )?(.+?)(?:[T ](\d\d?:[\d:.]+(?: ?[AP]M)?) ?(?:UTC|GMT)?(Z|[+-][\d:]+)?)?$`)
)

func parseDate(text string) date {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return date{t, t}
	}
	if t := parseNumericTime(text); !t.IsZero() {
		return date{t, t}
	}
	parts := timeParts.FindStringSubmatch(strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ", ", " "))), " "))
	if parts == nil {
		return date{}
	}
	var sinceMidnight time.Duration
	if clock := strings.ReplaceAll(parts[2], " ", ""); clock != "" {
		t := parseAny(clocks, clock)
		if t.IsZero() {
			return date{}
		}
		sinceMidnight = t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC))
	}
	if zone := parts[3]; zone != "" {
		t := parseAny(zones, zone)
		if t.IsZero() {
			return date{}
		}
		_, offset := t.Zone()
		sinceMidnight -= time.Duration(offset) * time.Second
	}
	var d date
	plain := parseAny(plainDays, parts[1])
	for order := range d {
		day := plain
		if day.IsZero() {
			day = parseAny(orderedDays[order], parts[1])
		}
		if !day.IsZero() {
			d[order] = day.Add(sinceMidnight)
		}
	}
	return d
}

func parseAny(layouts []string, text string) time.Time {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t
		}
	}
	return time.Time{}
}

// parseNumericTime reads a spreadsheet's days, or Unix seconds or milliseconds. For times in living memory their ranges are far apart.
func parseNumericTime(text string) time.Time {
	const unixEpochDay = 25569
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	switch {
	case err != nil:
	case n >= unixEpochDay && n < 1e5:
		return time.Unix(int64((n-unixEpochDay)*24*60*60+0.5), 0)
	case n >= 1e8 && n < 1e10:
		return time.Unix(int64(n), 0)
	case n >= 1e11 && n < 1e13:
		return time.UnixMilli(int64(n))
	}
	return time.Time{}
}

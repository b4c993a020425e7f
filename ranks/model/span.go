package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Span is a period of time, such as a week or a season. A match belongs to the one that it starts in.
// The zero Span is all time.
type Span struct {
	Name  string    `json:"name"`  // a name that ParseSpan always reads as this period, such as "2026-W49"
	Label string    `json:"label"` // for people, such as "December 2026"
	Kind  SpanKind  `json:"kind"`
	From  time.Time `json:"from,omitzero"` // zero for no start
	To    time.Time `json:"to,omitzero"`   // the first moment after it; zero for no end
}

// SpanKind says how long a Span is.
type SpanKind string

// The kinds of Span. A week starts on Monday, and is numbered as in ISO 8601.
const (
	Ever       SpanKind = ""
	Day        SpanKind = "day"
	Week       SpanKind = "week"
	Month      SpanKind = "month"
	Year       SpanKind = "year"
	SeasonSpan SpanKind = "season"
)

// Contains reports whether t is within s.
func (s Span) Contains(t time.Time) bool {
	return !t.Before(s.From) && (s.To.IsZero() || t.Before(s.To))
}

// ParseSpan parses the name of a period, by the calendar of now's zone, or returns ErrNotFound. The names are
// "all" or none; "day", "week", "month", "year" and "season" for the one that now is in;
// "2026", "2026-12", "2026-W49" and "2026-12-04"; and that of a season. Letter case makes no difference.
func ParseSpan(name string, now time.Time, seasons []Season) (Span, error) {
	name = strings.TrimSpace(name)
	if span, ok := calendarSpan(name, now); ok {
		return span, nil
	}
	for _, span := range seasonSpans(seasons) {
		if strings.EqualFold(name, span.Name) || strings.EqualFold(name, string(SeasonSpan)) && span.Contains(now) {
			return span, nil
		}
	}
	return Span{}, fmt.Errorf("period %.40q: %w; give all, week, month, year, a date such as 2026, 2026-12 or 2026-W49, or the name of a season", name, ErrNotFound)
}

func calendarSpan(name string, now time.Time) (Span, bool) {
	switch kind := SpanKind(strings.ToLower(name)); kind {
	case Ever, "all":
		return spanAround(Ever, now), true
	case Day, Week, Month, Year:
		return spanAround(kind, now), true
	}
	for kind, layout := range map[SpanKind]string{Year: "2006", Month: "2006-01", Day: time.DateOnly} {
		if t, err := time.Parse(layout, name); err == nil && t.Year() >= 1970 {
			return spanAround(kind, noon(t.Year(), t.Month(), t.Day(), now)), true
		}
	}
	yearText, weekText, _ := strings.Cut(strings.ToUpper(name), "-W")
	year, yearErr := strconv.Atoi(yearText)
	week, weekErr := strconv.Atoi(weekText)
	if yearErr != nil || weekErr != nil || year < 1970 || year > 9999 || week < 1 || week > 53 {
		return Span{}, false
	}
	day := noon(year, time.January, 4+7*(week-1), now) // the first week is the one with 4 January
	_, found := day.ISOWeek()
	return spanAround(Week, day), found == week
}

// noon returns midday on a date, in the location of zone. Unlike midnight, no change of the clocks skips it.
func noon(year int, month time.Month, day int, zone time.Time) time.Time {
	return time.Date(year, month, day, 12, 0, 0, 0, zone.Location())
}

// spanAround returns the day, week, month or year that t is in, or all time for any other kind.
func spanAround(kind SpanKind, t time.Time) Span {
	year, month, day := t.Date()
	midnight := func(month time.Month, day int) time.Time {
		start := time.Date(year, month, day, 0, 0, 0, 0, t.Location())
		if start.Hour() == 23 { // the clocks skip midnight on this day
			return start.Add(time.Hour)
		}
		return start
	}
	switch kind {
	case Day:
		return Span{t.Format(time.DateOnly), t.Format("2 January 2006"), kind, midnight(month, day), midnight(month, day+1)}
	case Week:
		monday := day - (int(t.Weekday())+6)%7
		isoYear, week := t.ISOWeek()
		name, label := fmt.Sprintf("%d-W%02d", isoYear, week), fmt.Sprintf("Week %d of %d", week, isoYear)
		return Span{name, label, kind, midnight(month, monday), midnight(month, monday+7)}
	case Month:
		return Span{t.Format("2006-01"), t.Format("January 2006"), kind, midnight(month, 1), midnight(month+1, 1)}
	case Year:
		return Span{t.Format("2006"), t.Format("2006"), kind, midnight(1, 1), midnight(13, 1)}
	default:
		return Span{Name: "all", Label: "All time"}
	}
}

// seasonSpans returns the seasons, newest first.
func seasonSpans(seasons []Season) []Span {
	spans := make([]Span, len(seasons))
	for i, s := range slices.SortedFunc(slices.Values(seasons), func(a, b Season) int { return b.From.Compare(a.From) }) {
		spans[i] = Span{Name: s.Name, Label: s.Name, Kind: SeasonSpan, From: s.From}
		if i > 0 {
			spans[i].To = spans[i-1].From
		}
	}
	return spans
}

// SpansBetween returns the periods of one kind from the one that holds now back to the one that holds first,
// but at most limit. There are none if first is zero.
func SpansBetween(kind SpanKind, first, now time.Time, seasons []Season, limit int) []Span {
	spans := []Span{}
	switch {
	case first.IsZero():
	case kind == SeasonSpan:
		spans = slices.DeleteFunc(seasonSpans(seasons), func(s Span) bool { return s.From.After(now) || !s.To.IsZero() && !s.To.After(first) })
	default:
		for s := spanAround(kind, now); s.To.After(first) && len(spans) < limit; s = spanAround(kind, s.From.Add(-12*time.Hour)) {
			spans = append(spans, s)
		}
	}
	return spans[:min(len(spans), limit)]
}

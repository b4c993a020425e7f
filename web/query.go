package web

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxSearch is in characters, and well above the length of any name.
const maxSearch = 64

// query reads a request's parameters, and makes links that differ from it in a few.
// The first bad parameter stays in err, so that a handler reads them all and checks once.
// Parameters that nobody asks for, such as those that chat programs add, are left alone and not passed on.
type query struct {
	path  string
	given url.Values
	kept  url.Values
	err   error
}

func (s *Site) query(r *http.Request) *query {
	given, err := url.ParseQuery(r.URL.RawQuery)
	q := &query{path: s.link(r.URL.EscapedPath()), given: given, kept: url.Values{}}
	if err != nil {
		q.refuse("The part of the address after the ? cannot be read: %v.", err)
	}
	return q
}

func (q *query) refuse(format string, args ...any) {
	if q.err == nil {
		q.err = badRequest(format, args...)
	}
}

func (q *query) text(name string) string {
	value := strings.TrimSpace(q.given.Get(name))
	if utf8.RuneCountInString(value) > maxSearch || !utf8.ValidString(value) {
		q.refuse("%s must be UTF-8 text of at most %d characters.", name, maxSearch)
		return ""
	}
	if value != "" {
		q.kept.Set(name, value)
	}
	return value
}

// choice returns the index of the parameter among choices, in any letter case, or 0 if it is missing.
func (q *query) choice(name string, choices ...string) int {
	value := q.text(name)
	if value == "" {
		return 0
	}
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if i < 0 {
		q.refuse("%s cannot be %q. Use one of: %s.", name, value, strings.Join(choices, ", "))
	}
	return max(i, 0)
}

// gameType returns one of those that have been played, or nothing for all.
func (q *query) gameType(played []string) string {
	if i := q.choice("type", append([]string{"all"}, played...)...); i > 0 {
		return played[i-1]
	}
	return ""
}

func (q *query) number(name string, fallback, most int) int {
	value := q.text(name)
	if value == "" {
		return fallback
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		q.refuse("%s cannot be %q. Use a whole number from 1 to %d.", name, value, most)
		return fallback
	}
	return n
}

// With links to the first page of this list, with pairs of name and value changed. An empty value removes the name.
func (q *query) With(pairs ...string) string { return q.at(q.path, pairs...) }

func (q *query) at(path string, pairs ...string) string {
	values := maps.Clone(q.kept)
	values.Del("page")
	for pair := range slices.Chunk(pairs, 2) {
		values.Del(pair[0])
		if pair[1] != "" {
			values.Set(pair[0], pair[1])
		}
	}
	return strings.TrimSuffix(path+"?"+values.Encode(), "?")
}

// Except returns the parameters that a form for the given one must carry along.
func (q *query) Except(name string) url.Values {
	values := maps.Clone(q.kept)
	values.Del("page")
	values.Del(name)
	return values
}

// tab is one of a row of links, of which one is current.
type tab struct {
	Label, Link string
	Current     bool
}

// typeTabs returns nothing where there is nothing to choose from.
func (q *query) typeTabs(played []string, current string) []tab {
	if len(played) < 2 {
		return nil
	}
	tabs := []tab{{"All", q.With("type", ""), current == ""}}
	for _, gameType := range played {
		tabs = append(tabs, tab{gameType, q.With("type", gameType), gameType == current})
	}
	return tabs
}

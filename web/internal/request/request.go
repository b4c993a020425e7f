// Package request reads the parameters of a request, and makes links that differ from it in a few.
package request

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// MaxText is the length of the longest parameter, in characters. It is well above that of any name.
const MaxText = 64

// Request is what a visitor asked for. Parameters that nobody reads, such as those that chat programs add,
// are ignored and left out of links.
type Request struct {
	Now time.Time
	// Err is the first bad parameter, so that a handler can read them all and check once.
	Err error

	http  *http.Request
	base  string
	given url.Values
	read  url.Values
}

// New reads r. Links are made under the escaped path base.
func New(r *http.Request, base string, now time.Time) *Request {
	given, err := url.ParseQuery(r.URL.RawQuery)
	request := &Request{Now: now, http: r, base: base, given: given, read: url.Values{}}
	if err != nil {
		request.Refuse("The part of the address after the ? cannot be read: %v.", err)
	}
	return request
}

// PathValue returns a wildcard of the route.
func (r *Request) PathValue(name string) string { return r.http.PathValue(name) }

// Text returns a parameter without the space around it.
func (r *Request) Text(name string) string {
	value := strings.TrimSpace(r.given.Get(name))
	if utf8.RuneCountInString(value) > MaxText || !utf8.ValidString(value) {
		r.Refuse("%s must be UTF-8 text of at most %d characters.", name, MaxText)
		return ""
	}
	if value != "" {
		r.read.Set(name, value)
	}
	return value
}

// Choice returns the index of a parameter among choices, in any letter case, or 0 if it is missing.
func (r *Request) Choice(name string, choices ...string) int {
	// A choice may be longer than MaxText, as a server's name is, and two may differ only in case.
	value := r.given.Get(name)
	i := slices.Index(choices, value)
	if i < 0 {
		i = slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(value)) })
	}
	if i >= 0 {
		r.read.Set(name, value)
	} else if value = r.Text(name); value != "" {
		r.Refuse("%s cannot be %q. Use one of: %s.", name, value, strings.Join(choices, ", "))
	}
	return max(i, 0)
}

func (r *Request) number(name string, fallback, most int) int {
	value := r.Text(name)
	if value == "" {
		return fallback
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		r.Refuse("%s cannot be %q. Use a whole number from 1 to %d.", name, value, most)
		return fallback
	}
	return n
}

// With links to the first page of this list, with pairs of name and value changed. An empty value removes the name.
func (r *Request) With(pairs ...string) string { return r.At(r.http.URL.EscapedPath(), pairs...) }

// At is With for another route's path.
func (r *Request) At(path string, pairs ...string) string {
	values := r.Except()
	for pair := range slices.Chunk(pairs, 2) {
		values.Del(pair[0])
		if pair[1] != "" {
			values.Set(pair[0], pair[1])
		}
	}
	return strings.TrimSuffix(r.base+path+"?"+values.Encode(), "?")
}

// Except returns the parameters that a form for the named ones must carry along.
func (r *Request) Except(names ...string) url.Values {
	values := maps.Clone(r.read)
	values.Del("page")
	for _, name := range names {
		values.Del(name)
	}
	return values
}

// Tab is one of a row of links, of which one is current.
type Tab struct {
	Label, Link string
	Current     bool
}

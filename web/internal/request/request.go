// Package request reads and validates the parameters of a request, and builds links that keep them.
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

	"github.com/fairfrag/fairfrag/internal/text"
)

// MaxTextLength is the most characters that a parameter may have. It is well above the length of any name.
const MaxTextLength = 64

// A Request is what a visitor asked for. It remembers which parameters have been read, and its links keep only those.
// Others, such as the tracking parameters that chat programs add, are ignored.
type Request struct {
	Now time.Time
	// Err describes the first bad parameter, so that a handler can read them all and then check once.
	Err error

	http  *http.Request
	base  string
	given url.Values
	read  url.Values
}

// New parses the query of r. Links start with base, which is an escaped path.
func New(r *http.Request, base string, now time.Time) *Request {
	given, err := url.ParseQuery(r.URL.RawQuery)
	request := &Request{Now: now, http: r, base: base, given: given, read: url.Values{}}
	if err != nil {
		request.Reject("The part of the address after the ? cannot be read: %v.", err)
	}
	return request
}

// PathValue returns a wildcard of the route.
func (r *Request) PathValue(name string) string { return r.http.PathValue(name) }

// Text returns a parameter without the spaces around it, or "" if it is missing.
func (r *Request) Text(name string) string {
	value := strings.TrimSpace(r.given.Get(name))
	if utf8.RuneCountInString(value) > MaxTextLength || !utf8.ValidString(value) {
		r.Reject("%s must be UTF-8 text of at most %d characters.", name, MaxTextLength)
		return ""
	}
	if value != "" {
		r.read.Set(name, value)
	}
	return value
}

// Choice returns the index of a parameter's value in choices, ignoring case, or 0 if it is missing.
func (r *Request) Choice(name string, choices ...string) int {
	// A choice, such as a server's name, may be longer than MaxTextLength, or have spaces around it.
	value := r.given.Get(name)
	i := text.IndexFold(choices, value)
	if i < 0 {
		i = text.IndexFold(choices, strings.TrimSpace(value))
	}
	if i >= 0 {
		r.read.Set(name, value)
	} else if value = r.Text(name); value != "" {
		r.Reject("%s cannot be %q. Use one of: %s.", name, value, strings.Join(choices, ", "))
	}
	return max(i, 0)
}

func (r *Request) number(name string, fallback, limit int) int {
	value := r.Text(name)
	if value == "" {
		return fallback
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > limit {
		r.Reject("%s cannot be %q. Use a whole number from 1 to %d.", name, value, limit)
		return fallback
	}
	return n
}

// Link returns the address of this list's first page, with some parameters changed. They are given as pairs of name and value.
// An empty value removes the parameter.
func (r *Request) Link(pairs ...string) string { return r.LinkTo(r.http.URL.EscapedPath(), pairs...) }

// LinkTo is like Link, for the path of another route.
func (r *Request) LinkTo(path string, pairs ...string) string {
	values := r.ParametersExcept()
	for pair := range slices.Chunk(pairs, 2) {
		values.Del(pair[0])
		if pair[1] != "" {
			values.Set(pair[0], pair[1])
		}
	}
	return strings.TrimSuffix(r.base+path+"?"+values.Encode(), "?")
}

// ParametersExcept returns the parameters that have been read, without page and the named ones.
func (r *Request) ParametersExcept(names ...string) url.Values {
	values := maps.Clone(r.read)
	values.Del("page")
	for _, name := range names {
		values.Del(name)
	}
	return values
}

// A Tab is a link in a row of alternatives, one of which is the current page.
type Tab struct {
	Label, Link string
	Current     bool
}

package web

import (
	"fmt"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
)

// Rows in one answer.
const (
	pageRows  = 50
	matchRows = 25 // each is two lines high
	apiRows   = 100
	mostRows  = 500
)

// mostPages keeps every offset within an int of 32 bits.
const mostPages = 1_000_000

// pager is one page's place in a list.
type pager struct {
	query  *query
	Number int // from 1
	size   int
	Total  int // rows in the whole list
}

func (q *query) pager(size int) pager {
	return pager{query: q, Number: q.number("page", 1, mostPages), size: q.number("per_page", size, mostRows)}
}

func (p pager) rows() ranks.Page { return ranks.Page{Offset: (p.Number - 1) * p.size, Limit: p.size} }

func (p pager) last() int { return max(1, (p.Total+p.size-1)/p.size) }

// exists refuses a page past the end. Only the pages do; the API gives an empty list, which ends a client's loop.
func (p pager) exists() error {
	if p.Number > p.last() {
		return notFound(fmt.Sprintf("There is no page %d: this list ends on page %d.", p.Number, p.last()))
	}
	return nil
}

// link is empty for a page that does not exist.
func (p pager) link(number int) string {
	switch {
	case number < 1 || number > p.last():
		return ""
	case number == 1:
		return p.query.With()
	}
	return p.query.With("page", strconv.Itoa(number))
}

func (p pager) Previous() string { return p.link(p.Number - 1) }

func (p pager) Next() string { return p.link(p.Number + 1) }

// Pages returns the first, the last and those around the current one, with a zero tab for each gap.
func (p pager) Pages() []tab {
	if p.last() == 1 {
		return nil
	}
	var tabs []tab
	shown := 0
	for _, n := range []int{1, p.Number - 1, p.Number, p.Number + 1, p.last()} {
		if n <= shown || n > p.last() {
			continue
		}
		if n > shown+1 {
			tabs = append(tabs, tab{})
		}
		tabs, shown = append(tabs, tab{count(n), p.link(n), n == p.Number}), n
	}
	return tabs
}

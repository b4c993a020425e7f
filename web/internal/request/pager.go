package request

import (
	"fmt"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
)

// MaxRows is the most rows that one answer holds.
const MaxRows = 500

// maxPages keeps every offset within an int of 32 bits.
const maxPages = 1_000_000

// Pager is one page's place in a list.
type Pager struct {
	request *Request
	Number  int // from 1
	size    int
	Total   int // rows in the whole list
}

// Pager reads page and per_page, whose default is size.
func (r *Request) Pager(size int) Pager { return r.PagerUpTo(size, MaxRows) }

// PagerUpTo is Pager for a list whose rows are costly.
func (r *Request) PagerUpTo(size, most int) Pager {
	return Pager{request: r, Number: r.number("page", 1, maxPages), size: r.number("per_page", size, most)}
}

// Rows says which rows this page holds.
func (p Pager) Rows() ranks.Page { return ranks.Page{Offset: (p.Number - 1) * p.size, Limit: p.size} }

func (p Pager) last() int { return max(1, (p.Total+p.size-1)/max(p.size, 1)) }

// Exists refuses a page past the end. Only the pages do; the API gives an empty list, which ends a client's loop.
func (p Pager) Exists() error {
	if p.Number > p.last() {
		return NotFound(fmt.Sprintf("There is no page %d: this list ends on page %d.", p.Number, p.last()))
	}
	return nil
}

// link is empty for a page that does not exist.
func (p Pager) link(number int) string {
	switch {
	case number < 1 || number > p.last():
		return ""
	case number == 1:
		return p.request.With()
	}
	return p.request.With("page", strconv.Itoa(number))
}

// Previous links to the page before this one, if there is one.
func (p Pager) Previous() string { return p.link(p.Number - 1) }

// Next links to the page after this one, if there is one.
func (p Pager) Next() string { return p.link(p.Number + 1) }

// Pages returns the first, the last and those around the current one, with a zero Tab for each gap.
func (p Pager) Pages() []Tab {
	if p.last() == 1 {
		return nil
	}
	var tabs []Tab
	shown := 0
	for _, n := range []int{1, p.Number - 1, p.Number, p.Number + 1, p.last()} {
		if n <= shown || n > p.last() {
			continue
		}
		if n > shown+1 {
			tabs = append(tabs, Tab{})
		}
		tabs, shown = append(tabs, Tab{format.Count(n), p.link(n), n == p.Number}), n
	}
	return tabs
}

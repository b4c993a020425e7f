package request

import (
	"fmt"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
)

// MaxRows is the most rows that one response holds.
const MaxRows = 500

// maxPages keeps every offset within an int of 32 bits.
const maxPages = 1_000_000

// A Pager says which page of a list was asked for, and links to the others.
type Pager struct {
	request *Request
	Number  int // from 1
	size    int
	Total   int // rows in the whole list; the caller sets it once it is known
}

// Pager reads the parameters page and per_page. The default of per_page is size.
func (r *Request) Pager(size int) Pager { return r.PagerUpTo(size, MaxRows) }

// PagerUpTo is like Pager, with a limit on per_page other than MaxRows.
func (r *Request) PagerUpTo(size, limit int) Pager {
	return Pager{request: r, Number: r.number("page", 1, maxPages), size: r.number("per_page", size, limit)}
}

// Rows says which rows this page holds.
func (p Pager) Rows() ranks.Page { return ranks.Page{Offset: (p.Number - 1) * p.size, Limit: p.size} }

func (p Pager) last() int { return max(1, (p.Total+p.size-1)/max(p.size, 1)) }

// CheckExists returns an Error for a page past the end. The API does not call it: there an empty list ends a client's loop.
func (p Pager) CheckExists() error {
	if p.Number > p.last() {
		return NotFound(fmt.Sprintf("There is no page %d: this list ends on page %d.", p.Number, p.last()))
	}
	return nil
}

// link returns the address of a page, or "" if there is no such page.
func (p Pager) link(number int) string {
	switch {
	case number < 1 || number > p.last():
		return ""
	case number == 1:
		return p.request.Link()
	}
	return p.request.Link("page", strconv.Itoa(number))
}

// Previous returns the address of the previous page, or "".
func (p Pager) Previous() string { return p.link(p.Number - 1) }

// Next returns the address of the next page, or "".
func (p Pager) Next() string { return p.link(p.Number + 1) }

// Pages returns tabs for the first page, the last and those around the current one, with a zero Tab for each gap.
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

// Package pages queries the store for the data of each page and of each response of the API.
// The exported methods of its page types are called by the templates.
package pages

import (
	"errors"

	"github.com/fairfrag/fairfrag/ranks"
)

// A Page is the data of a template that defines "main".
type Page interface{ Head() Head }

// A Head is what the layout needs to know about a page.
type Head struct {
	Title       string
	Description string // one or two sentences, shown when the link is pasted into a chat
	Section     string // the path of the menu item to highlight
	Style       string // a file under static/ to use in place of ranks.css
	Script      string // a file under static/ to load as a module, if any
}

// Head returns h, so that a Head can serve as the Page of a template that needs no other data.
func (h Head) Head() Head { return h }

// The defaults of per_page.
const (
	pageRows  = 50
	matchRows = 25 // each is two lines high
	apiRows   = 100
)

// replaceNotFound returns public if err is the store's ErrNotFound, and otherwise err.
func replaceNotFound(err, public error) error {
	if errors.Is(err, ranks.ErrNotFound) {
		return public
	}
	return err
}

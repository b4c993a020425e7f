// Package pages turns a request into the data of a page or of an answer of the API, by asking the store.
package pages

import (
	"errors"

	"github.com/fairfrag/fairfrag/ranks"
)

// Page is the data of a template that defines "main".
type Page interface{ Head() Head }

// Head is what the layout needs to know of a page.
type Head struct {
	Title       string
	Description string // one or two sentences, shown when the link is pasted into a chat
	Section     string // the path of the menu item to mark
	Style       string // a file under static/ to use in place of ranks.css
	Script      string // a file under static/ to load as a module, if any
}

// Head makes a Head the Page of a template that needs no data.
func (h Head) Head() Head { return h }

// Rows in one answer, unless per_page says otherwise.
const (
	pageRows  = 50
	matchRows = 25 // each is two lines high
	apiRows   = 100
)

// ifMissing puts an error that the visitor may read in the place of the store's ErrNotFound.
func ifMissing(err, public error) error {
	if errors.Is(err, ranks.ErrNotFound) {
		return public
	}
	return err
}

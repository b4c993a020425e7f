package webadmin

import (
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// parsePage parses a page that must be complete, and must have an element that matches the selector.
// Otherwise the error says what WebAdmin sent instead.
func parsePage(page, selector string) (*goquery.Document, error) {
	// Replies have no length, so only the closing tag shows that nothing is missing.
	if !strings.Contains(strings.ToLower(page[max(0, len(page)-512):]), "</html>") {
		return nil, ErrCutOff
	}
	// The game writes a space as &nbsp;. That is undone before parsing, which would make it equal to a real
	// no-break space in a name. With one of those, a player could fake " (Bot)" or someone else's chat line.
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(strings.ReplaceAll(page, "&nbsp;", " ")))
	if err != nil {
		return nil, ErrUnknownPage
	}
	if doc.Find(selector).Length() > 0 {
		return doc, nil
	}
	return nil, messageError(doc)
}

// waitingTime matches the page of a map change, "Please allow 10 - 15 seconds", in any language.
var waitingTime = regexp.MustCompile(`\b10\D{1,8}15\D`)

// messageError returns the error for a message page, which WebAdmin sends with status 200 instead of the requested page.
// Most of these messages are translated, so it cannot rely on their words.
func messageError(doc *goquery.Document) error {
	switch text := doc.Text(); {
	case doc.Find(`link[href$="ServerAdmin.css"]`).Length() == 0, doc.Find("form").Length() > 0, strings.Contains(text, "Page not found!"):
		return ErrUnknownPage
	case waitingTime.MatchString(text):
		return ErrMapChanging
	}
	return ErrDenied
}

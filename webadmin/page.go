package webadmin

import (
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// readPage parses a whole page that has an element matching landmark, or says what came instead.
func readPage(page, landmark string) (*goquery.Document, error) {
	// Replies have no length, so only the closing tag shows that nothing is missing.
	if !strings.Contains(strings.ToLower(page[max(0, len(page)-512):]), "</html>") {
		return nil, ErrCutOff
	}
	// The game writes a space as &nbsp;. Undoing that before parsing keeps it apart from a
	// no-break space in a name, with which a player could fake a suffix or another's chat line.
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(strings.ReplaceAll(page, "&nbsp;", " ")))
	if err != nil {
		return nil, ErrUnknownPage
	}
	if doc.Find(landmark).Length() > 0 {
		return doc, nil
	}
	if err := refusal(page); err != nil {
		return nil, err
	}
	return nil, ErrUnknownPage
}

// refusal recognises the message pages that WebAdmin sends with status 200.
// It must not be given a page that can hold players' text.
func refusal(page string) error {
	switch {
	case strings.Contains(page, "Please Wait"):
		return ErrMapChanging
	case strings.Contains(page, "Access Denied"):
		return ErrDenied
	case strings.Contains(page, "Page not found!"), strings.Contains(page, "Exception Occurred"):
		return ErrUnknownPage
	}
	return nil
}

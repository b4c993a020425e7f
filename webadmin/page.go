package webadmin

import (
	"regexp"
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
	return nil, refusal(doc)
}

// waitingTime is in the page of a map change: "Please allow 10 - 15 seconds". Translations keep the figures.
var waitingTime = regexp.MustCompile(`\b10\D{1,8}15\D`)

// refusal says why WebAdmin sent a message, with status 200, in place of the page that was asked for.
// Most of these messages are translated, so it does not go by their words.
func refusal(doc *goquery.Document) error {
	switch text := doc.Text(); {
	case doc.Find(`link[href$="ServerAdmin.css"]`).Length() == 0, doc.Find("form").Length() > 0, strings.Contains(text, "Page not found!"):
		return ErrUnknownPage
	case waitingTime.MatchString(text):
		return ErrMapChanging
	}
	return ErrDenied
}

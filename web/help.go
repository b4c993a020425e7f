package web

import (
	"bytes"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/fairfrag/fairfrag/docs"
	"github.com/fairfrag/fairfrag/web/internal/pages"
)

// helpPage is the manual's page for players.
type helpPage struct {
	Title    string
	Sections []template.HTML
}

// manualLink matches a Markdown link to another page of the manual, which the site does not serve.
var manualLink = regexp.MustCompile(`\[([^\]]*)\]\([^):]*\)`)

func newHelpPage() helpPage {
	title, body, _ := strings.Cut(manualLink.ReplaceAllString(docs.Players, "$1"), "\n")
	var html bytes.Buffer
	_ = goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(body), &html) // a buffer takes every write
	p := helpPage{Title: strings.Trim(title, "# \r")}
	for section := range strings.SplitSeq(strings.ReplaceAll(html.String(), "<h2>", "\x00<h2>"), "\x00") {
		if section != "" {
			p.Sections = append(p.Sections, template.HTML(section))
		}
	}
	return p
}

func (p helpPage) Head() pages.Head {
	return pages.Head{Title: p.Title, Section: "/help", Description: "What to type in the game, and how the teams are kept fair."}
}

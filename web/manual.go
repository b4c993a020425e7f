package web

import (
	"bytes"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// manualPage is a page of the manual that the site serves too.
type manualPage struct {
	head     pages.Head
	Sections []template.HTML
}

func (p manualPage) Head() pages.Head { return p.head }

var (
	// otherPage matches a Markdown link to another page of the manual, which visitors do not have.
	otherPage = regexp.MustCompile(`\[([^\]]*)\]\([\w-]+\.md[^)]*\)`)
	// tryable matches an address at the start of a table's row that has no ID to fill in.
	tryable = regexp.MustCompile("(?m)^\\| `(/[a-z/.]+)`")
)

// manual loads a page of the manual, whose first line is its title.
func manual(markdown, description string) loader[pages.Page] {
	markdown = tryable.ReplaceAllString(otherPage.ReplaceAllString(markdown, "$1"), "| [`$1`]($1)")
	title, body, _ := strings.Cut(markdown, "\n")
	var html bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	_ = converter.Convert([]byte(body), &html) // a buffer takes every write

	return func(_ *ranks.Store, r *request.Request) (pages.Page, error) {
		p := manualPage{head: pages.Head{Title: strings.Trim(title, "# \r"), Description: description}}
		linked := strings.ReplaceAll(html.String(), `href="/`, `href="`+template.HTMLEscapeString(r.At("/")))
		for i, section := range strings.Split(linked, "<h2") {
			if i > 0 {
				section = "<h2" + section
			}
			if section != "" {
				p.Sections = append(p.Sections, template.HTML(section))
			}
		}
		return p, nil
	}
}

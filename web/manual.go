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

// A manualPage is one of the Markdown files in docs/, shown as a page.
type manualPage struct {
	head     pages.Head
	Sections []template.HTML
}

func (p manualPage) Head() pages.Head { return p.head }

var (
	// linkToOtherDoc matches a Markdown link to another file in docs/, which the site does not serve.
	linkToOtherDoc = regexp.MustCompile(`\[([^\]]*)\]\([\w-]+\.md[^)]*\)`)
	// addressInTable matches an address at the start of a table row, unless it has a placeholder such as ID. These become links.
	addressInTable = regexp.MustCompile("(?m)^\\| `(/[a-z/.]+)`")
)

// manualLoader returns the loader of a manualPage. The first line of the Markdown is the title, and each second-level heading starts a section.
func manualLoader(markdown, description string) loader[pages.Page] {
	markdown = addressInTable.ReplaceAllString(linkToOtherDoc.ReplaceAllString(markdown, "$1"), "| [`$1`]($1)")
	title, body, _ := strings.Cut(markdown, "\n")
	var html bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	_ = converter.Convert([]byte(body), &html) // writing to a buffer cannot fail

	return func(_ *ranks.Store, r *request.Request) (pages.Page, error) {
		p := manualPage{head: pages.Head{Title: strings.Trim(title, "# \r"), Description: description}}
		linked := strings.ReplaceAll(html.String(), `href="/`, `href="`+template.HTMLEscapeString(r.LinkTo("/")))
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

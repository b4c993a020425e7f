package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func anchors(page []byte) (found []string) {
	for _, h := range heading.FindAllSubmatch(page, -1) {
		found = append(found, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(string(h[1])), ""), " ", "-"))
	}
	return found
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, name := range append(pages, "../README.md", "../CHANGELOG.md") {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range link.FindAllStringSubmatch(string(page), -1) {
			target := page
			if l[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(name), l[1]))
			}
			if err != nil || (l[2] != "" && !slices.Contains(anchors(target), l[2])) {
				t.Errorf("%s has a dead link: %s", name, l[0])
			}
			err = nil
		}
	}
}

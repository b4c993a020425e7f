package ini

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/internal/text"
)

// Setting is a line to write into a file.
type Setting struct {
	Section, Key, Value string
	InList              bool // add it to the other lines with this key, instead of replacing their value
}

func (s Setting) String() string { return s.Key + "=" + s.Value }

// Format writes settings as they stand in an ini, under their sections.
func Format(settings []Setting) string {
	var out strings.Builder
	for i, s := range settings {
		if i == 0 || s.Section != settings[i-1].Section {
			fmt.Fprintf(&out, "[%s]\n", s.Section)
		}
		fmt.Fprintln(&out, s)
	}
	return out.String()
}

// With returns the file's content with the settings in it. All other bytes, the encoding and the line ends are kept.
func (f File) With(settings ...Setting) ([]byte, error) {
	return text.Edit(f.content, func(source string) string {
		for _, s := range settings {
			source = set(source, s)
		}
		return source
	})
}

// set replaces the value on every line that has the key in the section. If there is none, or the setting is one of a list,
// it adds a line: after the last with that key, at the end of the section, or in a new section.
func set(source string, s Setting) string {
	eol := cmp.Or(text.LineEnd(source), "\r\n")
	var texts []string
	sectionEnd, lastOfKey := -1, -1
	for l := range lines(source) {
		if strings.EqualFold(l.section, s.Section) && strings.TrimSpace(l.text) != "" {
			sectionEnd = len(texts)
			if strings.EqualFold(l.key, s.Key) {
				lastOfKey = len(texts)
				if !s.InList {
					key, _, _ := strings.Cut(l.text, "=")
					l.text = key + "=" + s.Value + text.LineEnd(l.text)
				}
			}
		}
		texts = append(texts, l.text)
	}

	after, added := lastOfKey, s.String()+eol
	switch {
	case lastOfKey >= 0 && !s.InList:
		return strings.Join(texts, "")
	case sectionEnd < 0:
		after, added = len(texts)-1, eol+"["+s.Section+"]"+eol+added
	case lastOfKey < 0:
		after = sectionEnd
	}
	if after >= 0 && text.LineEnd(texts[after]) == "" {
		added = eol + added
	}
	return strings.Join(slices.Insert(texts, after+1, added), "")
}

// Package ini reads and edits Unreal's ini files. Names match in any letter case, sections and keys may repeat,
// and lines that cannot be parsed are skipped.
package ini

import (
	"iter"
	"regexp"
	"strings"

	"github.com/fairfrag/fairfrag/internal/text"
)

// AnySection matches every section in Value and Values.
const AnySection = "*"

// File is a parsed ini file.
type File struct {
	content  []byte
	settings []line          // the lines that set a key
	sections map[string]bool // by lower-case name
}

// Parse reads a file in any encoding that text.Decode knows.
func Parse(content []byte) File {
	f := File{content: content, sections: map[string]bool{}}
	for l := range lines(text.Decode(content)) {
		f.sections[strings.ToLower(l.section)] = true
		if l.key != "" {
			f.settings = append(f.settings, l)
		}
	}
	return f
}

// Bytes returns the file as it was given to Parse.
func (f File) Bytes() []byte { return f.content }

// HasSection reports whether the file has a header of that name.
func (f File) HasSection(name string) bool { return f.sections[strings.ToLower(name)] }

// Values returns every value of a key, leaving out empty ones.
func (f File) Values(section, key string) (values []string) {
	for _, l := range f.settings {
		if l.value != "" && strings.EqualFold(l.key, key) && (section == AnySection || strings.EqualFold(l.section, section)) {
			values = append(values, l.value)
		}
	}
	return values
}

// Value returns the last of Values, or "".
func (f File) Value(section, key string) string {
	if values := f.Values(section, key); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Word is Value without a trailing comment. Use it for numbers and single words only, since a password may hold ; or #.
func (f File) Word(section, key string) string { return TrimComment(f.Value(section, key)) }

var trailingComment = regexp.MustCompile(`(\s*;|\s+#|\s+//).*`)

// TrimComment removes a comment from the end of a value.
func TrimComment(value string) string { return trailingComment.ReplaceAllString(value, "") }

// IsTrue reports whether a value is True or 1.
func IsTrue(value string) bool { return strings.EqualFold(value, "true") || value == "1" }

// line is one line of a file. Its key is empty unless it sets one.
type line struct{ text, section, key, value string }

var anyLine = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)|[^\r\n]+`)

// lines yields each line with its line end. The lines after a header that lacks its ] belong to no section:
// the game writes such a header for a map list whose name has a line break.
func lines(source string) iter.Seq[line] {
	return func(yield func(line) bool) {
		section := ""
		for _, whole := range anyLine.FindAllString(source, -1) {
			l, content := line{text: whole}, strings.TrimSpace(strings.TrimPrefix(whole, "\ufeff"))
			if header, isHeader := strings.CutPrefix(content, "["); isHeader {
				section = strings.TrimSpace(header[:max(0, strings.IndexByte(header, ']'))])
			} else if key, value, isSetting := strings.Cut(content, "="); isSetting && !strings.HasPrefix(key, ";") {
				l.key, l.value = strings.TrimSpace(key), unquote(value)
			}
			if l.section = section; !yield(l) {
				return
			}
		}
	}
}

// onlyComment matches an empty value that is followed by a comment.
var onlyComment = regexp.MustCompile(`^\s*("")?\s*;|^("")?\s+(#|//)`)

func unquote(value string) string {
	if onlyComment.MatchString(value) {
		return ""
	}
	if value = strings.TrimSpace(value); len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
		return value[1 : len(value)-1]
	}
	return value
}

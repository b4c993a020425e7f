package logtext

import (
	"strings"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/internal/text"
)

// escape starts a colour code. Three more characters follow, each with any value up to 255, tabs and line ends included.
const escape = "\x1b"

// colouredLineEnd takes the index of the first line feed in s, and returns that of the first one that is not part of
// a colour code, with the number of those skipped. The index is -1 if the answer depends on text that is yet to come.
func colouredLineEnd(s string, end int, final bool) (_, joined int) {
	const maxPrefix = len(escape + "ÿÿ\r") // the most bytes of a code that can stand before its line feed
	for end >= 0 && strings.Contains(s[max(0, end-maxPrefix):end], escape) {
		next := strings.IndexByte(s[end+1:], '\n')
		if next < 0 {
			if final {
				break
			}
			return -1, 0
		}
		// A player can end a line with half a code, which must not swallow the line after it.
		if _, tag, _ := CutHead(s[end+1 : end+1+next]); IsTag(strings.TrimSpace(tag)) {
			break
		}
		end, joined = end+1+next, joined+1
	}
	return end, joined
}

// Colours removes the colour codes from the lines of one log.
type Colours struct {
	latin1 bool // a line has shown that the log is not UTF-8
}

// Remove returns a line without its colour codes. Call it before the line is cut into fields or decoded.
//
// A code in Latin-1 can look like UTF-8 by chance, and would then swallow the next character too. So the log is read as UTF-8
// only until a line proves otherwise: it is not valid UTF-8, or hasAllFields, if set, accepts it only as Latin-1.
func (c *Colours) Remove(s string, hasAllFields func(string) bool) string {
	c.latin1 = c.latin1 || !utf8.ValidString(s)
	if !strings.Contains(s, escape) {
		return s
	}
	asLatin1, asUTF8 := dropCodes(s, false), dropCodes(s, true)
	if c.latin1 = c.latin1 || hasAllFields != nil && hasAllFields(asLatin1) && !hasAllFields(asUTF8); c.latin1 {
		return asLatin1
	}
	return asUTF8
}

func dropCodes(s string, inUTF8 bool) string {
	var plain strings.Builder
	for found := true; found; {
		var before string
		before, s, found = strings.Cut(s, escape)
		plain.WriteString(before)
		for i := 0; i < 3 && s != ""; i++ {
			r, size := utf8.DecodeRuneInString(s)
			if !inUTF8 || r > 0xFF {
				size = 1
			}
			s = s[size:]
		}
	}
	return plain.String()
}

// maxText, in bytes, is more than any name that the game allows, and fits the store.
const maxText = 240

// Display returns a field that people will see as printable UTF-8 of limited length.
func Display(field string) string {
	if len(field) <= maxText && !strings.ContainsFunc(field, func(r rune) bool { return r < ' ' || r > '~' }) { // as most are
		return strings.Clone(strings.TrimSpace(field)) // a copy, so that the rest of the log can be freed
	}
	s := strings.TrimSpace(text.Plain(text.Decode([]byte(field))))
	for len(s) > maxText {
		_, size := utf8.DecodeLastRuneInString(s)
		s = s[:len(s)-size]
	}
	return s
}

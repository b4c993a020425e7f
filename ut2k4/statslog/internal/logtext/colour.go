package logtext

import (
	"strings"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/internal/text"
)

// A colour code is this character and three more, which can be any up to 255: tabs and line ends too.
const escape = "\x1b"

// colouredLineEnd moves end, the first line feed in s, past any that are part of a colour code, and counts those.
// It returns -1 when that depends on text yet to come.
func colouredLineEnd(s string, end int, final bool) (_, joined int) {
	const reach = len(escape + "ÿÿ\r") // the most bytes of a code that can stand before its line feed
	for end >= 0 && strings.Contains(s[max(0, end-reach):end], escape) {
		next := strings.IndexByte(s[end+1:], '\n')
		if next < 0 {
			if final {
				break
			}
			return -1, 0
		}
		// A player can end a line with half a code, which must not swallow the line after it.
		if _, tag, _ := Split(s[end+1 : end+1+next]); IsTag(strings.TrimSpace(tag)) {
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

// Remove must come before a line is cut into fields, and before it is decoded.
//
// A code in Latin-1 can look like UTF-8 by chance, and read as such it takes the next character too. So UTF-8 is
// believed only until a line has disproved it, and not where Latin-1 alone leaves the fields whole.
func (c *Colours) Remove(s string, whole func(string) bool) string {
	c.latin1 = c.latin1 || !utf8.ValidString(s)
	if !strings.Contains(s, escape) {
		return s
	}
	narrow, wide := dropCodes(s, false), dropCodes(s, true)
	if c.latin1 = c.latin1 || whole != nil && whole(narrow) && !whole(wide); c.latin1 {
		return narrow
	}
	return wide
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

// Display decodes a field that people will see.
func Display(field string) string {
	if len(field) <= maxText && !strings.ContainsFunc(field, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return strings.Clone(field) // as most are; the copy lets go of the text around it
	}
	s := strings.TrimSpace(text.Plain(text.Decode([]byte(field))))
	for len(s) > maxText {
		_, size := utf8.DecodeLastRuneInString(s)
		s = s[:len(s)-size]
	}
	return s
}

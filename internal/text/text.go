// Package text turns what the game and its admins write into plain Go strings.
package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// Decode reads a whole file or a single field saved as UTF-8, Latin-1 or, with a byte order mark, UTF-16.
func Decode(b []byte) string {
	first := slices.IndexFunc(b, func(c byte) bool { return c >= utf8.RuneSelf })
	if first < 0 {
		return string(b)
	}
	// DetermineEncoding reads only 1,024 bytes and ignores their last rune. So the sample starts one byte before
	// the first non-ASCII byte, which keeps that from passing for a byte order mark, and ends with a spare byte.
	sample := slices.Concat(b[max(first-1, 0):min(len(b), first+1024)], []byte{'\n'})
	encoding, _, _ := charset.DetermineEncoding(sample, "")
	decoded, _ := encoding.NewDecoder().Bytes(b) // these decoders replace bad bytes; they do not fail
	return strings.TrimPrefix(string(decoded), "\ufeff")
}

// UnixLines ends each line of s with a line feed alone.
func UnixLines(s string) string { return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s) }

// IndexFold returns the index of s among choices or, failing that, of the first choice that differs only in letter case, or -1.
func IndexFold(choices []string, s string) int {
	if i := slices.Index(choices, s); i >= 0 {
		return i
	}
	return slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, s) })
}

// unprintable are the characters that act on the text around them: they end its line, or reverse it as U+202E does.
var unprintable = []*unicode.RangeTable{unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp}

// Plain removes the game's colour codes (ESC and three characters), control characters and those that change
// the direction of writing, so that a name is safe to print in a terminal, a file, a page or a chat line.
func Plain(s string) string {
	skip := 0
	return strings.Map(func(r rune) rune {
		switch {
		case skip > 0:
			skip--
		case r == '\x1b':
			skip = 3
		case r >= ' ' && r <= '~', !unicode.In(r, unprintable...):
			return r
		}
		return -1
	}, s)
}

package statslog

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// fields reads the rest of a line from left to right. It keeps the first error in err.
type fields struct {
	tag, rest string
	err       error
}

func (f *fields) next() (field string) {
	field, f.rest = logtext.CutTab(f.rest)
	return field
}

func (f *fields) skip(n int) {
	for range n {
		f.next()
	}
}

// word reads the name of a class or an event, which is printable ASCII.
func (f *fields) word(what string) string {
	n := 0
	for n < len(f.rest) && f.rest[n]-' ' <= '~'-' ' {
		n++
	}
	if n == 0 || n < len(f.rest) && f.rest[n] != '\t' {
		f.fail(what, f.next())
		return ""
	}
	word := f.rest[:n]
	f.rest = f.rest[min(n+1, len(f.rest)):]
	return word
}

// maxNumber is more than any one line awards or counts, and small enough for sums of them to be stored.
const maxNumber = 500_000

func (f *fields) points() float64 {
	s := f.next()
	digits, negative := strings.CutPrefix(s, "-")
	value, n := logtext.LeadingNumber(digits)
	if n == 0 || n != len(digits) || value > maxNumber {
		f.fail("the points", s)
	}
	if negative {
		return -value
	}
	return value
}

func (f *fields) integer(what string) int {
	switch s := f.rest; { // nearly all have one digit or two
	case len(s) > 1 && s[1] == '\t' && s[0]-'0' <= 9:
		f.rest = s[2:]
		return int(s[0] - '0')
	case len(s) > 2 && s[2] == '\t' && s[0]-'0' <= 9 && s[1]-'0' <= 9:
		f.rest = s[3:]
		return int(s[0]-'0')*10 + int(s[1]-'0')
	}
	s := f.next()
	n, err := strconv.Atoi(s)
	if err != nil {
		f.fail(what, s)
	}
	return n
}

func (f *fields) player() int { return f.integer("a player number") }

func (f *fields) count() int {
	n := f.integer("a count")
	if n > maxNumber {
		f.fail("a count", strconv.Itoa(n))
	}
	return max(n, 0)
}

// difficulty rounds a bot's skill, which the game may adjust by fractions.
func (f *fields) difficulty() int {
	skill, n := logtext.LeadingNumber(f.next())
	if n == 0 {
		return ranks.UnknownDifficulty
	}
	return min(int(math.Round(skill)), 7)
}

func (f *fields) fail(what, found string) {
	if f.err == nil {
		// Only the start is shown, because a damaged line may have a key in the wrong place.
		f.err = fmt.Errorf("%w: this %s line has %.12q where %s should be", ErrDamaged, f.tag, found, what)
	}
}

// hash returns the 32 hex digits that a field starts with, in lower case, or "". In place of a key, a bot has its name.
func (f *fields) hash() string {
	const size = 32
	s := f.next()
	switch {
	case len(s) < size:
	case strings.Trim(s[:size], "0123456789abcdefABCDEF") == "":
		return strings.Clone(strings.ToLower(s[:size]))
	case strings.ContainsFunc(s[:size], func(r rune) bool { return r < ' ' || r > '~' }):
		f.fail("a hash", "?")
	}
	return ""
}

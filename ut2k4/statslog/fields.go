package statslog

import (
	"fmt"
	"strconv"
	"strings"
)

// fields reads the rest of a line from left to right. The first fault stays in err.
type fields struct {
	tag, rest string
	err       error
}

func (f *fields) next() (field string) {
	field, f.rest = cutTab(f.rest)
	return field
}

func (f *fields) skip(n int) {
	for range n {
		f.next()
	}
}

func (f *fields) points() float64 {
	s := f.next()
	digits, negative := strings.CutPrefix(s, "-")
	value, n := leadingNumber(digits)
	if n == 0 || n != len(digits) {
		f.fail("the points", s)
	}
	if negative {
		return -value
	}
	return value
}

func (f *fields) whole(what string) int {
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

func (f *fields) player() int { return f.whole("a player number") }

func (f *fields) fail(what, found string) {
	if f.err == nil {
		// Only the start is shown, for a damaged line may have a key in the wrong place.
		f.err = fmt.Errorf("%w: this %s line has %.12q where %s should be", ErrDamaged, f.tag, found, what)
	}
}

// cutTab is strings.Cut, but faster for fields of a few bytes.
func cutTab(s string) (field, rest string) {
	for i := range len(s) {
		if s[i] == '\t' {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// leadingNumber reads the unsigned decimal that s starts with, and says how many bytes it took: 0 if there is none.
// Unlike strconv.ParseFloat it takes only what the game writes, so no NaN and no exponent, and is several times as fast.
func leadingNumber(s string) (value float64, n int) {
	const maxDigits = 9
	var digits int64
	for ; n < len(s) && n < maxDigits && s[n]-'0' <= 9; n++ {
		digits = digits*10 + int64(s[n]-'0')
	}
	if n == 0 || n == len(s) || s[n] != '.' {
		return float64(digits), n
	}
	scale := 1.0
	for n++; n < len(s) && scale < 1e6 && s[n]-'0' <= 9; n++ {
		digits = digits*10 + int64(s[n]-'0')
		scale *= 10
	}
	return float64(digits) / scale, n
}

// leadingHash returns the 32 hex digits that s starts with, in lower case, or "".
func leadingHash(s string) string {
	const size = 32
	if len(s) < size || strings.Trim(s[:size], "0123456789abcdefABCDEF") != "" {
		return ""
	}
	return strings.Clone(strings.ToLower(s[:size]))
}

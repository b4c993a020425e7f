package logtext

import "strings"

// CutHead cuts the time and the tag off a line. The tag is empty if the line does not start with them.
func CutHead(s string) (at float64, tag, rest string) {
	at, n := LeadingNumber(s)
	if n == 0 || n+1 >= len(s) || s[n] != '\t' {
		return 0, "", ""
	}
	tag, rest = CutTab(s[n+1:])
	return at, tag, rest
}

// CutTab is strings.Cut, but faster for fields of a few bytes.
func CutTab(s string) (field, rest string) {
	for i := range len(s) {
		if s[i] == '\t' {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// IsTag reports whether s is all capital letters.
func IsTag(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < 'A' || r > 'Z' })
}

// LeadingNumber reads the unsigned decimal that s starts with, and says how many bytes it took: 0 if there is none.
// Unlike strconv.ParseFloat it takes only what the game writes, so no NaN and no exponent, and is several times as fast.
func LeadingNumber(s string) (value float64, n int) {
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

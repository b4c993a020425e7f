// Package script has the string functions and conversions of UnrealScript that the simulator needs.
package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Left returns the first n characters of s.
func Left(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i]
		}
	}
	return s
}

// StripColour removes colour codes, each an escape character and the three after it (GameInfo.StripColor).
func StripColour(s string) string {
	for {
		before, after, found := strings.Cut(s, "\x1b")
		if !found {
			return s
		}
		s = before + after[len(Left(after, 3)):]
	}
}

// AppendLatin1 appends s in the engine's encoding, with a question mark for each character that Latin-1 lacks.
func AppendLatin1(b []byte, s string) []byte {
	ascii := 0
	for ascii < len(s) && s[ascii] < utf8.RuneSelf {
		ascii++
	}
	b = append(b, s[:ascii]...)
	for _, r := range s[ascii:] {
		if r > 0xff {
			r = '?'
		}
		b = append(b, byte(r))
	}
	return b
}

// ParseInt is the cast int(s). It returns the number at the start of s, or 0 if there is none.
func ParseInt(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		n = 0
		_, _ = fmt.Sscanf(s, "%d", &n)
	}
	return n
}

// ParseBool is the cast bool(s).
func ParseBool(s string) bool { return strings.EqualFold(s, "true") || ParseInt(s) != 0 }

// FormatBool is the cast string(b).
func FormatBool(b bool) string {
	if b {
		return "True"
	}
	return "False"
}

// FormatFloat is the cast string(f), which gives two decimals.
func FormatFloat(f float64) string { return string(AppendFloat(make([]byte, 0, 24), f)) }

// AppendFloat appends what FormatFloat returns.
func AppendFloat(b []byte, f float64) []byte {
	hundredths := int(math.Round(math.Abs(f) * 100))
	if f < 0 {
		b = append(b, '-')
	}
	b = strconv.AppendInt(b, int64(hundredths/100), 10)
	return append(b, '.', byte('0'+hundredths/10%10), byte('0'+hundredths%10))
}

// Bit is the cast int(b): 1 for true and 0 for false.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

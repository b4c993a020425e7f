// Package logtext deals with a stats log as text: lines, colour codes, times, and the damage that copying does to them.
// It does not know what the lines mean.
package logtext

import (
	"errors"
	"regexp"
	"strings"
)

// MaxLine is the most bytes in a line.
const MaxLine = 64 << 10

// ErrLongLine is for a line of over MaxLine bytes.
var ErrLongLine = errors.New("long line")

// Hole is the least run of NUL bytes that stands for text lost in a crash of the machine. A colour code holds fewer.
const Hole = "\x00\x00\x00\x00"

// AfterHole returns what follows the last Hole in a line, or the whole line if it has none.
func AfterHole(text string) string {
	if i := strings.LastIndex(text, Hole); i >= 0 {
		return text[i+len(Hole):]
	}
	return text
}

// Cutter cuts text, written to it in pieces of any size, into lines.
type Cutter struct {
	// Handle takes each line that is not blank, without its line end. Numbers start at 1.
	Handle func(number int, text string) error
	// Keep makes the Cutter remember the text for Replay.
	Keep bool

	kept   []string
	rest   string // the start of a line whose end has not come yet
	done   int    // lines before rest
	onlyCR bool   // lines end in a carriage return alone
}

// crLineEnd finds a carriage return that ends one of a log's first lines.
var crLineEnd = regexp.MustCompile(`\r[\d.]+\t(NG|SI|C)\t`)

// Write handles every line that b completes.
func (c *Cutter) Write(b []byte) (int, error) {
	// One string for the whole piece lets events hold parts of it at no further cost.
	var piece strings.Builder
	piece.Grow(len(c.rest) + len(b))
	piece.WriteString(c.rest)
	piece.Write(b)
	s := piece.String()
	if c.done == 0 && !c.onlyCR {
		first, _, _ := strings.Cut(s, "\n")
		c.onlyCR = strings.Contains(strings.TrimRight(first, "\r"), "\r") && crLineEnd.MatchString(first)
	}
	if c.onlyCR {
		s = strings.ReplaceAll(s, "\r", "\n")
	}
	return len(b), c.cut(s, false)
}

func (c *Cutter) cut(piece string, final bool) error {
	s, coloured := piece, strings.Contains(piece, escape)
	for {
		end, joined := strings.IndexByte(s, '\n'), 0
		if coloured {
			end, joined = colouredLineEnd(s, end, final)
		}
		if end < 0 {
			break
		}
		if end > MaxLine {
			return ErrLongLine
		}
		if text := trimEnd(s[:end]); text != "" && (text[0] > ' ' || strings.TrimSpace(text) != "") {
			if err := c.Handle(c.done+1, text); err != nil {
				return err
			}
		}
		c.done += 1 + joined
		s = s[end+1:]
	}
	if c.Keep && len(s) < len(piece) {
		c.kept = append(c.kept, piece[:len(piece)-len(s)])
	}
	// A hole of any size is kept as the smallest.
	if c.rest = s[:min(len(s), len(strings.TrimRight(s, "\x00"))+len(Hole))]; len(c.rest) > MaxLine {
		return ErrLongLine
	}
	return nil
}

func trimEnd(s string) string {
	for s != "" && (s[len(s)-1] == '\r' || s[len(s)-1] == ' ') {
		s = s[:len(s)-1]
	}
	return s
}

// Number is that of the line that is being handled, or is next.
func (c *Cutter) Number() int { return c.done + 1 }

// Rest is the last line, which has no line end, without the NUL bytes that a crash may have left after it.
func (c *Cutter) Rest() string { return strings.TrimRight(c.rest, "\x00") }

// Flush handles the lines that were held back because a colour code might have gone on in the next piece.
func (c *Cutter) Flush() error { return c.cut(c.rest, true) }

// TakeRest handles Rest as a whole line.
func (c *Cutter) TakeRest() error { return c.cut(c.Rest()+"\n", true) }

// Replay hands the lines handled so far to another function.
func (c *Cutter) Replay(handle func(number int, text string) error) error {
	again := Cutter{Handle: handle}
	for _, piece := range c.kept {
		if err := again.cut(piece, true); err != nil {
			return err
		}
	}
	return nil
}

// Split takes the time and the tag off a line. The tag is empty if the line does not start with them.
func Split(s string) (at float64, tag, rest string) {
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

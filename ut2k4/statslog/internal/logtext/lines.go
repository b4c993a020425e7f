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

// Hole is the shortest run of NUL bytes that is taken for text lost in a crash of the machine. A colour code can hold only three.
const Hole = "\x00\x00\x00\x00"

// AfterHole returns what follows the last Hole in a line, or the whole line if it has none.
func AfterHole(text string) string {
	if i := strings.LastIndex(text, Hole); i >= 0 {
		return text[i+len(Hole):]
	}
	return text
}

// LineSplitter splits text, written to it in pieces of any size, into lines.
type LineSplitter struct {
	// Handle takes each line that is not blank, without its line end. Numbers start at 1.
	Handle func(number int, text string) error
	// Keep makes the LineSplitter remember the text for Replay.
	Keep bool

	kept   []string
	rest   string // the start of a line whose end has not come yet
	done   int    // how many lines come before rest
	onlyCR bool   // lines end in a carriage return alone
}

// crLineEnd finds a carriage return that ends one of a log's first lines.
var crLineEnd = regexp.MustCompile(`\r[\d.]+\t(NG|SI|C)\t`)

// Write handles every line that b completes.
func (l *LineSplitter) Write(b []byte) (int, error) {
	// The piece becomes one string, so that its lines and their fields need no copies.
	var piece strings.Builder
	piece.Grow(len(l.rest) + len(b))
	piece.WriteString(l.rest)
	piece.Write(b)
	s := piece.String()
	if l.done == 0 && !l.onlyCR {
		first, _, _ := strings.Cut(s, "\n")
		l.onlyCR = strings.Contains(strings.TrimRight(first, "\r"), "\r") && crLineEnd.MatchString(first)
	}
	if l.onlyCR {
		s = strings.ReplaceAll(s, "\r", "\n")
	}
	return len(b), l.cut(s, false)
}

func (l *LineSplitter) cut(piece string, final bool) error {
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
			if err := l.Handle(l.done+1, text); err != nil {
				return err
			}
		}
		l.done += 1 + joined
		s = s[end+1:]
	}
	if l.Keep && len(s) < len(piece) {
		l.kept = append(l.kept, piece[:len(piece)-len(s)])
	}
	// A long run of NUL bytes is shortened to one Hole, so that it does not count as a long line.
	if l.rest = s[:min(len(s), len(strings.TrimRight(s, "\x00"))+len(Hole))]; len(l.rest) > MaxLine {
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

// Number returns the number of the line that is being handled, or is next.
func (l *LineSplitter) Number() int { return l.done + 1 }

// Rest returns the last line, which has no line end, without the NUL bytes that a crash may have left after it.
func (l *LineSplitter) Rest() string { return strings.TrimRight(l.rest, "\x00") }

// Flush handles the lines that were held back because a colour code might have gone on in the next piece.
func (l *LineSplitter) Flush() error { return l.cut(l.rest, true) }

// TakeRest handles Rest as a whole line.
func (l *LineSplitter) TakeRest() error { return l.cut(l.Rest()+"\n", true) }

// Replay passes the lines handled so far to another function. It needs Keep.
func (l *LineSplitter) Replay(handle func(number int, text string) error) error {
	again := LineSplitter{Handle: handle}
	for _, piece := range l.kept {
		if err := again.cut(piece, true); err != nil {
			return err
		}
	}
	return nil
}

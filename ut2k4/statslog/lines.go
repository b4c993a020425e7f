package statslog

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// lines cuts text into lines and checks their order: a banner perhaps, NG, the match, EG, and leftovers.
type lines struct {
	decoder
	handle        func(at float64, e Event) error
	rest          string // the start of a line whose end has not come yet
	done          int    // lines before rest
	banner        int
	opened, ended bool
	onlyCR        bool  // lines end in a carriage return alone
	lost          error // names the line where a hole began; a fault only if more of the log follows
}

// crLineEnd finds a carriage return that ends one of a log's first lines.
var crLineEnd = regexp.MustCompile(`\r[\d.]+\t(NG|SI|C)\t`)

// NUL bytes fill what a crash of the machine kept from reaching the disk. A hole is more of them than a colour code holds.
const (
	nul  = "\x00"
	hole = nul + nul + nul + nul
)

func (l *lines) Write(b []byte) (int, error) {
	// One string for the whole piece lets events hold parts of it at no further cost.
	var piece strings.Builder
	piece.Grow(len(l.rest) + len(b))
	piece.WriteString(l.rest)
	piece.Write(b)
	s := piece.String()
	if !l.opened && !l.onlyCR {
		first, _, _ := strings.Cut(s, "\n")
		l.onlyCR = strings.Contains(strings.TrimRight(first, "\r"), "\r") && crLineEnd.MatchString(first)
	}
	if l.onlyCR {
		s = strings.ReplaceAll(s, "\r", "\n")
	}
	return len(b), l.cut(s, false)
}

func (l *lines) cut(s string, final bool) error {
	coloured, holed := strings.Contains(s, escape), l.lost != nil || strings.Contains(s, hole)
	for {
		end := strings.IndexByte(s, '\n')
		joined := 0
		if coloured {
			end, joined = colouredLineEnd(s, end, final)
		}
		if end < 0 {
			break
		}
		if end > MaxLine {
			return l.failed(errLongLine)
		}
		if holed && l.opened && !l.ended && (l.lost != nil || strings.Contains(s[:end], hole)) {
			if err := l.afterHole(s[:end]); err != nil {
				return err
			}
		} else if err := l.line(s[:end]); err != nil {
			return l.failed(err)
		}
		l.done += 1 + joined
		s = s[end+1:]
	}
	// A hole of any size is kept as the smallest.
	if l.rest = s[:min(len(s), len(strings.TrimRight(s, nul))+len(hole))]; len(l.rest) > MaxLine {
		return l.failed(errLongLine)
	}
	return nil
}

// afterHole takes the lines from the first hole on. If nothing follows it, the log ends there like any after a crash.
// Otherwise points are missing from its middle, even where the two halves of the line happen to make sense.
func (l *lines) afterHole(line string) error {
	if l.lost == nil {
		l.lost = l.failed(errHole)
		_, line, _ = strings.Cut(line, hole)
	}
	if isBlank(line) {
		return nil
	}
	return l.lost
}

func (l *lines) failed(err error) error {
	if errors.Is(err, ErrForeign) {
		return &LineError{Line: 1, Err: err}
	}
	return &LineError{Line: l.done + 1, Err: err}
}

func (l *lines) line(s string) error {
	for s != "" && (s[len(s)-1] == '\r' || s[len(s)-1] == ' ') {
		s = s[:len(s)-1]
	}
	at, tag, rest, ok := splitLine(s)
	switch {
	case !ok && isBlank(s):
		return nil
	case !l.opened && tag != "NG":
		if l.banner++; l.banner > maxBanner || tag == "SI" {
			return errNoHeader
		}
		return nil
	case l.ended && tag == "NG":
		return errSecondMatch
	case l.ended:
		return nil
	case !ok:
		return fmt.Errorf("%w: the line does not start with a time, a tab and a tag", ErrDamaged)
	}
	e, err := l.decode(tag, rest)
	if err != nil {
		return err
	}
	l.opened = true
	if end, ok := e.(*EndGame); ok {
		l.ended = !end.endsWarmUp()
	}
	return l.handle(at, e)
}

// takeEnd handles a last line that has no line end, if it is an EG with a whole reason.
func (l *lines) takeEnd() error {
	if _, tag, rest, _ := splitLine(l.rest); tag == "EG" {
		if end := endGame(strings.TrimRight(rest, nul)); end.PlayedOut() || end.cutShort() {
			return l.cut(strings.TrimRight(l.rest, nul)+"\n", true)
		}
	}
	return nil
}

func (l *lines) finish() error {
	if err := l.cut(l.rest, true); err != nil {
		return err
	}
	if err := l.takeEnd(); err != nil {
		return err
	}
	_, tag, _, _ := splitLine(l.rest)
	switch {
	case l.opened:
		return nil
	case tag == "NG":
		return l.failed(fmt.Errorf("%w: the file ends in the middle of its NG line", ErrDamaged))
	case l.banner == 0 && isBlank(l.rest):
		return ErrEmpty
	}
	return l.failed(errNoHeader)
}

// splitLine takes the time and the tag off a line. The tag is empty where ok is false.
func splitLine(s string) (at float64, tag, rest string, ok bool) {
	at, n := leadingNumber(s)
	if n == 0 || n+1 >= len(s) || s[n] != '\t' {
		return 0, "", "", false
	}
	tag, rest = cutTab(s[n+1:])
	return at, tag, rest, true
}

func isBlank(s string) bool { return strings.Trim(s, " \t\r\n"+nul) == "" }

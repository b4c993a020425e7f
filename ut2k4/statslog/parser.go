package statslog

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Parser turns a log's bytes, written to it in pieces of any size, into events.
// After an error it must not be used again.
type Parser struct {
	in    io.WriteCloser // turns UTF-16 into UTF-8, and passes all else on to lines
	lines lines
	size  int64
}

// NewParser returns a parser that calls handle with each event and its time in game seconds.
// The event is valid during that call only. An error from handle stops the parser.
func NewParser(zone *time.Location, handle func(at float64, e Event) error) *Parser {
	p := &Parser{lines: lines{decoder: decoder{zone: zone}, handle: handle}}
	p.in = transform.NewWriter(&p.lines, unicode.BOMOverride(transform.Nop))
	return p
}

// Write handles every line that b completes, and keeps the rest for the next call.
func (p *Parser) Write(b []byte) (int, error) {
	if p.size += int64(len(b)); p.size > MaxSize {
		return 0, errTooLarge
	}
	return p.in.Write(b)
}

// Close says that no more will come. It drops a last line that was cut off, unless that is enough of an EG line.
func (p *Parser) Close() error {
	if err := p.in.Close(); err != nil {
		return err
	}
	return p.lines.finish()
}

// lines cuts text into lines and checks their order: a banner perhaps, NG, the match, EG, and leftovers.
type lines struct {
	decoder
	handle        func(at float64, e Event) error
	rest          string // the start of a line whose end has not come yet
	done          int    // lines before rest
	banner        int
	opened, ended bool
}

func (l *lines) Write(b []byte) (int, error) {
	// One string for the whole piece lets events hold parts of it at no further cost.
	var piece strings.Builder
	piece.Grow(len(l.rest) + len(b))
	piece.WriteString(l.rest)
	piece.Write(b)
	return len(b), l.cut(piece.String(), false)
}

func (l *lines) cut(s string, final bool) error {
	coloured := strings.Contains(s, escape)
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
		if err := l.line(s[:end]); err != nil {
			return l.failed(err)
		}
		l.done += 1 + joined
		s = s[end+1:]
	}
	if l.rest = s; len(s) > MaxLine {
		return l.failed(errLongLine)
	}
	return nil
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
		return fmt.Errorf("%w: the line does not start with a time and a tag", ErrDamaged)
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
		if end := endGame(rest); end.PlayedOut() || end.cutShort() {
			return l.cut(l.rest+"\n", true)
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

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

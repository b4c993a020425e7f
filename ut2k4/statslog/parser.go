package statslog

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/match"
)

// Limits on one log, each far above what a full server writes in a day.
const (
	MaxSize        = 64 << 20             // bytes in a log
	MaxLine        = logtext.MaxLine      // bytes in a line
	MaxConnections = match.MaxConnections // logins and bots in a log
	maxLines       = 1_000_000
	maxBanner      = 10 // lines before NG
)

// The errors for a file that cannot be read as a log. Test for them with errors.Is.
var (
	ErrEmpty   = errors.New("the file is empty")
	ErrForeign = errors.New("not a UT2004 stats log")
	ErrDamaged = match.ErrDamaged
	ErrLimit   = match.ErrLimit
)

var (
	errTooLarge = fmt.Errorf("%w of %d MB for a log", ErrLimit, MaxSize>>20)
	errLongLine = fmt.Errorf("%w of %d KB for a line", ErrLimit, MaxLine>>10)
	errNoHeader = &LineError{Line: 1, Err: fmt.Errorf("%w: it does not start with an NG line", ErrForeign)}
)

// LineError says what is wrong with a line. The first line is number 1.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Parser turns a log's bytes, written to it in pieces of any size, into events.
// A line that it cannot read becomes a [Damaged] event. It takes each line as it comes:
// only a [Log] finds repeated blocks and wrong times. After an error it must not be used again.
type Parser struct {
	in       io.WriteCloser // turns UTF-16 into UTF-8, and passes other text on unchanged
	splitter logtext.LineSplitter
	decoder  decoder
	handle   func(line logtext.Line, e Event) error
	size     int64
	lines    int
	opened   bool // the NG line has been parsed
}

// NewParser returns a parser that calls handle with each event and its time in game seconds.
// The event is valid during that call only. An error from handle stops the parser.
func NewParser(zone *time.Location, handle func(at float64, e Event) error) *Parser {
	return newParser(zone, func(line logtext.Line, e Event) error { return handle(line.At, e) })
}

func newParser(zone *time.Location, handle func(logtext.Line, Event) error) *Parser {
	p := &Parser{decoder: decoder{zone: zone}, handle: handle}
	p.splitter.Handle = p.line
	p.in = transform.NewWriter(&p.splitter, unicode.BOMOverride(transform.Nop))
	return p
}

// Write handles every line that b completes, and keeps the rest for the next call.
func (p *Parser) Write(b []byte) (int, error) {
	if p.size += int64(len(b)); p.size > MaxSize {
		return 0, errTooLarge
	}
	n, err := p.in.Write(b)
	return n, p.withLine(err)
}

// Close marks the end of the text. It drops a last line that has no line end, unless that is an EG line.
func (p *Parser) Close() error {
	err := p.in.Close()
	if err == nil {
		err = p.splitter.Flush()
	}
	if err != nil {
		return p.withLine(err)
	}
	switch _, tag, _ := logtext.CutHead(p.splitter.Rest()); {
	case p.opened && tag == "EG":
		return p.withLine(p.splitter.TakeRest())
	case p.opened:
		return nil
	case tag == "NG":
		return p.withLine(fmt.Errorf("%w: the file ends in the middle of its NG line", ErrDamaged))
	case p.lines == 0 && strings.TrimSpace(p.splitter.Rest()) == "":
		return ErrEmpty
	}
	return errNoHeader
}

// takeEndLine handles a last line that has no line end, if it is an EG line with a complete reason.
func (p *Parser) takeEndLine() error {
	if _, tag, rest := logtext.CutHead(p.splitter.Rest()); tag == "EG" {
		reason, _ := logtext.CutTab(rest)
		if end := (EndGame{Reason: strings.ToLower(strings.TrimSpace(reason))}); end.PlayedOut() || end.CutShort() {
			return p.withLine(p.splitter.TakeRest())
		}
	}
	return nil
}

// withLine adds the number of the present line to an error.
func (p *Parser) withLine(err error) error {
	if _, has := errors.AsType[*LineError](err); has || err == nil {
		return err
	}
	if errors.Is(err, logtext.ErrLongLine) {
		err = errLongLine
	}
	return &LineError{Line: p.splitter.Number(), Err: err}
}

func (p *Parser) line(number int, text string) error {
	if p.lines++; p.lines > maxLines {
		return fmt.Errorf("%w of %d lines in a log", ErrLimit, maxLines)
	}
	if !p.opened {
		text = logtext.AfterHole(text)
	}
	at, tag, rest := logtext.CutHead(text)
	if !p.opened && tag != "NG" {
		if p.lines > maxBanner || tag == "SI" {
			return errNoHeader
		}
		return nil
	}
	e := p.decoder.decode(text, tag, rest)
	if damaged, ok := e.(*Damaged); ok && !p.opened && !errors.Is(damaged.Err, errJoined) {
		return damaged.Err
	}
	p.opened = true
	return p.handle(logtext.Line{Number: number, Text: text, At: at, Timed: tag != ""}, e)
}

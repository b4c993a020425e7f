package statslog

import (
	"io"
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

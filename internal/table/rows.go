package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fairfrag/fairfrag/internal/text"
)

// readText returns the input with LF or CRLF line ends.
func readText(in io.Reader, limit int64) (string, error) {
	tooLarge := fmt.Errorf("larger than %d MB, which is the limit for this kind of file", limit>>20)
	var saved bytes.Buffer
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			if info.Size() > limit {
				return "", tooLarge
			}
			saved.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if size, err := saved.ReadFrom(io.LimitReader(in, limit+1)); err != nil {
		return "", err
	} else if size > limit {
		return "", tooLarge
	}

	source := strings.TrimSuffix(text.Decode(saved.Bytes()), "\x1a") // DOS ends a file with Ctrl-Z
	source = norm.NFC.String(source)                                 // macOS can save an accent apart from its letter
	if strings.Contains(source, "\x00") {
		return "", errors.New("not a text file: if it is a spreadsheet, save it as CSV")
	}
	if strings.Count(source, "\r") > strings.Count(source, "\r\n") {
		source = text.UnixLines(strings.ReplaceAll(source, "\r\r\n", "\n"))
	}
	number := 0
	for line := range strings.Lines(source) {
		if number++; len(line) > MaxLineBytes {
			return "", fmt.Errorf("line %d is longer than %d kB: is this a CSV file?", number, MaxLineBytes>>10)
		}
	}
	return source, nil
}

// rows splits text at one separator.
type rows struct {
	source string
	csv    *csv.Reader
	cells  []string // trimmed, without the empty ones at the end; overwritten by next
	width  int      // how many cells there were, empty ones included
	line   int
}

func newRows(source string, separator rune) *rows {
	return &rows{source: source, csv: newCSV(source, separator)}
}

func newCSV(source string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(source))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.ReuseRecord = true
	// This matters only before a quote, takes time, and would swallow the empty cells between tabs.
	r.TrimLeadingSpace = separator != '\t' && strings.Contains(source, `"`)
	return r
}

// next reads a row that is not empty. It can go on after any error but io.EOF.
func (r *rows) next() error {
	for r.cells = nil; len(r.cells) == 0; {
		cells, err := r.read()
		if err != nil {
			return err
		}
		if strings.HasPrefix(cells[0], "```") {
			continue // the fence around a list that was copied from a chat
		}
		r.width = len(cells)
		for i, cell := range cells {
			if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
				r.cells = cells[:i+1]
			}
		}
	}
	return nil
}

func (r *rows) read() ([]string, error) {
	from := r.csv.InputOffset()
	cells, err := r.csv.Read()
	if err == nil {
		r.line, _ = r.csv.FieldPos(0)
		return cells, nil
	}
	bad, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return nil, err
	}
	r.line = bad.StartLine
	if errors.Is(err, csv.ErrBareQuote) {
		// A quote inside a typed value is harmless. Lazy quotes for the whole file would let an unclosed one swallow the rows below.
		lazy := newCSV(r.source[from:r.csv.InputOffset()], r.csv.Comma)
		lazy.LazyQuotes = true
		return lazy.Read()
	}
	return nil, fmt.Errorf(`line %d: a value starts with a quote but does not end with one: write a quote inside quotes as ""`, r.line)
}

func (r *rows) cell(position int) string {
	if position < 0 || position >= len(r.cells) {
		return ""
	}
	return r.cells[position]
}

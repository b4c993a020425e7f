// Package table reads CSV as people and spreadsheets save it: any usual separator, encoding and line end,
// with titles above the header, empty rows, extra columns and decimal commas. Every error names its line.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Limits. Input past one is refused.
const (
	DefaultMaxBytes = 256 << 20
	MaxLineBytes    = 64 << 10
	MaxTitleRows    = 50 // filled rows above the header
)

// Column is a column to look for. Letter case, spacing, punctuation and a unit in brackets do not matter in its header.
type Column struct {
	Name    string
	Aliases []string // other headers, tried in order where Name is missing
	// Doubtful are spellings of its headers that are likely values too. Alone on the first row of a file
	// whose header is optional, such a word is a value.
	Doubtful []string
	Required bool // the header must have it
	Numeric  bool // it holds numbers, which help to tell the separator and the decimal mark
}

// Layout is what a kind of file holds. A Reader's methods take an index into Columns.
type Layout struct {
	Columns []Column
	// HeaderOptional allows a file without a header, whose columns are then in the order of Columns.
	HeaderOptional bool
	MaxBytes       int64 // 0 means DefaultMaxBytes
}

// Reader steps through the rows of one file, like a bufio.Scanner.
type Reader struct {
	layout Layout
	source string
	format format
	rows   *rows
	mark   decimalMark
	err    error
}

// Open reads all of in and finds its separator and header.
func Open(in io.Reader, layout Layout) (*Reader, error) {
	source, err := readText(in, cmp.Or(layout.MaxBytes, DefaultMaxBytes))
	if err != nil {
		return nil, err
	}
	format, err := detectFormat(source, layout)
	if err != nil {
		return nil, err
	}
	r := &Reader{layout: layout, source: source, format: format}
	r.rows = r.dataRows()
	return r, nil
}

func (r *Reader) dataRows() *rows {
	rows := newRows(r.source, r.format.separator)
	for range r.format.skip {
		_ = rows.next() // detectFormat has seen these rows; a title need not be valid CSV
	}
	return rows
}

// Next moves to the next row that is not empty. It returns false at the end or on an error; see Err.
func (r *Reader) Next() bool {
	for r.err == nil {
		// Files that were joined repeat their header.
		if r.err = r.rows.next(); r.err == nil && !slices.Equal(r.rows.cells, r.format.header) {
			r.err = r.checkWidth()
			return r.err == nil
		}
	}
	return false
}

// checkWidth catches a separator inside an unquoted value, which would shift the cells after it.
func (r *Reader) checkWidth() error {
	cells := r.rows.cells
	if r.format.header != nil {
		if len(cells) > r.format.width {
			return r.Errorf("%d cells, but the header has %d: put quotes around a value that contains %q, or name the extra column",
				len(cells), r.format.width, r.format.separator)
		}
		return nil
	}
	for i, column := range r.layout.Columns {
		if column.Numeric && r.format.separator == ',' && len(cells) > i+1 && allDigits(strings.TrimPrefix(cells[i], "-")) && allDigits(cells[i+1]) {
			return r.Errorf("%s,%s could be one number or two cells: write a decimal point, or add a header that names each column",
				cells[i], cells[i+1])
		}
	}
	return nil
}

// Err returns the error that stopped Next, if any.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Has reports whether the file has the column.
func (r *Reader) Has(column int) bool { return r.format.position[column] >= 0 }

// Text returns a cell without the space around it, or "" if the row or the file lacks it.
// Keeping it does not keep the whole file in memory.
func (r *Reader) Text(column int) string { return r.rows.cell(r.format.position[column]) }

// Line is where the current row starts, counted from 1.
func (r *Reader) Line() int { return r.rows.line }

// Errorf makes an error about the current row.
func (r *Reader) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.Line(), fmt.Errorf(format, args...))
}

// GuessedTitles returns the rows that were left out as titles of a file without a header. Tell the user of them.
func (r *Reader) GuessedTitles() []string { return r.format.guessedTitles }

// GuessedValue returns the first row of a file without a header if it could have been one, or else "". Tell the user of it.
func (r *Reader) GuessedValue() string { return r.format.guessedValue }

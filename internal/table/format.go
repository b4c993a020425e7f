package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// format is the separator, header and column positions of one file.
type format struct {
	separator     rune
	skip          int      // rows before the data
	header        []string // nil if there is none
	width         int      // of the header, unnamed columns included
	position      []int    // for each Column, or -1
	guessedTitles []string
	guessedValue  string
}

// sample is the first rows of a file, split at one separator.
type sample struct {
	separator rune
	rows      []sampleRow
}

type sampleRow struct {
	cells       []string // nil where the quotes are wrong
	width, line int
}

func takeSample(source string, separator rune) sample {
	s := sample{separator: separator}
	rows := newRows(source, separator)
	for len(s.rows) <= MaxTitleRows && !errors.Is(rows.next(), io.EOF) {
		s.rows = append(s.rows, sampleRow{slices.Clone(rows.cells), rows.width, rows.line})
	}
	return s
}

// declaredSeparator reads the first line that Excel understands: sep=;
func declaredSeparator(source string) (rune, bool) {
	first, _, _ := strings.Cut(source, "\n")
	separator, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, "\"\r ")), "sep=")
	if !ok || len(separator) != 1 || !strings.Contains(separators, separator) {
		return 0, false
	}
	return rune(separator[0]), true
}

// separators are in order of preference. A comma also turns up in numbers, and a bar in names.
const separators = "\t;,|"

func detectFormat(source string, layout Layout) (format, error) {
	candidates, declared := []rune(separators), 0
	if separator, ok := declaredSeparator(source); ok {
		candidates, declared = []rune{separator}, 1
	}
	var samples []sample
	for _, separator := range candidates {
		s := takeSample(source, separator)
		s.rows = s.rows[declared:]
		samples = append(samples, s)
	}
	found, err := findHeader(samples, layout)
	if found.header == nil && layout.HeaderOptional {
		found, err = headerlessFormat(samples, layout), nil
	}
	if layout.HeaderOptional && found.skip > 1 && layout.likelyValue(found.header) {
		found.guessedTitles = found.header
	}
	found.skip += declared
	return found, err
}

// findHeader returns the format whose row and separator name the most columns.
func findHeader(samples []sample, layout Layout) (format, error) {
	var best format
	var bestRow sampleRow
	most := 0
	for _, s := range samples {
		for i, row := range s.rows {
			position, named := layout.locate(row.cells)
			if layout.HeaderOptional && !layout.isHeader(s.rows[:i], row.cells, named) {
				continue
			}
			if named > most || named == most && named > 0 && row.line == bestRow.line && row.width > best.width {
				most, bestRow = named, row
				best = format{separator: s.separator, skip: i + 1, header: row.cells, width: row.width, position: position}
			}
		}
	}
	if most == 0 {
		return best, fmt.Errorf("no header: the first row must name the columns (%s)", layout.names())
	}
	// A header of one column shows no separator. Assume a comma, so that a row with a stray one is reported.
	if best.width == 1 && len(samples) > 1 {
		best.separator = ','
	}
	for i, column := range layout.Columns {
		switch at := best.position[i]; {
		case at < 0 && column.Required:
			return best, fmt.Errorf("line %d: the header has no column %q (this kind of file can have %s)", bestRow.line, column.Name, layout.names())
		case at >= 0 && indexHeading(best.header[at+1:], best.header[at]) >= 0:
			return best, fmt.Errorf("line %d: the header has %q twice: rename or remove one", bestRow.line, best.header[at])
		}
	}
	return best, nil
}

// isHeader reports whether a row that names some columns is the header, and not a value such as a player called Player.
func (l Layout) isHeader(above []sampleRow, cells []string, named int) bool {
	if named != 1 {
		return named > 1
	}
	if len(above) == 0 && l.likelyValue(cells) {
		return false
	}
	return !slices.ContainsFunc(cells, isNumber) &&
		(!slices.ContainsFunc(above, func(row sampleRow) bool { return !row.looksLikeTitle() }) ||
			indexHeading(cells, l.Columns[0].Name) >= 0 && !slices.ContainsFunc(above, l.hasNumber))
}

// likelyValue reports whether a row is one word that names a column, but is more likely a value:
// the word is one of the first column's Doubtful, or it names another column, which cannot be the only one.
func (l Layout) likelyValue(cells []string) bool {
	position, named := l.locate(cells)
	return len(cells) == 1 && named == 1 && (position[0] < 0 || slices.Contains(l.Columns[0].Doubtful, cells[0]))
}

// locate returns each column's position among cells, or -1, and how many were found.
func (l Layout) locate(cells []string) (position []int, named int) {
	headings := make([]string, len(cells))
	for i, cell := range cells {
		headings[i] = normalizeHeading(cell)
	}
	for _, column := range l.Columns {
		at := slices.Index(headings, normalizeHeading(column.Name))
		for i := 0; at < 0 && i < len(column.Aliases); i++ {
			at = slices.Index(headings, normalizeHeading(column.Aliases[i]))
		}
		if position = append(position, at); at >= 0 {
			named++
		}
	}
	return position, named
}

func indexHeading(cells []string, name string) int {
	return slices.IndexFunc(cells, func(cell string) bool { return normalizeHeading(cell) == normalizeHeading(name) })
}

// normalizeHeading reduces "Play Time (s)" to "playtime".
func normalizeHeading(cell string) string {
	if unit := strings.IndexAny(cell, "(["); unit > 0 && strings.IndexAny(cell, ")]") == len(cell)-1 {
		cell = cell[:unit]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_-.:#*\ufeff", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, cell)
}

func (l Layout) names() string {
	names := make([]string, len(l.Columns))
	for i, column := range l.Columns {
		names[i] = column.Name
	}
	return strings.Join(names, ", ")
}

package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Number reads a cell as a finite number, with a decimal point or comma and any grouping of thousands.
// Where one mark stands before three digits, as in 1,234, the file's other numbers or its separator must show what it means.
func (r *Reader) Number(column int) (float64, error) {
	cell, name := r.Text(column), r.layout.Columns[column].Name
	if cell == "" {
		return 0, r.Errorf("%s is missing", name)
	}
	mark, sure := markOf(cell)
	if !sure {
		if mark = r.decimalMark(mark); mark == 0 {
			return 0, r.Errorf("%s %q could be a fraction or thousands: write it without the mark, or with a fourth decimal", name, cell)
		}
	}
	number, ok := parse(cell, mark)
	if !ok {
		return 0, r.Errorf("%s %.40q is not a number", name, cell)
	}
	return number, nil
}

// Int is Number for whole numbers. A spreadsheet's 8.0 is one.
func (r *Reader) Int(column int) (int, error) {
	number, err := r.Number(column)
	if err == nil && (number != math.Trunc(number) || math.Abs(number) > 1<<53) {
		err = r.Errorf("%s %.40q is not a whole number", r.layout.Columns[column].Name, r.Text(column))
	}
	return int(number), err
}

// decimalMark caches the decimal mark that the numbers of a file use.
type decimalMark struct {
	searched bool
	mark     byte // 0 if no number shows it
}

// decimalMark returns the file's decimal mark, or 0 if it is unknown. seen is the point or comma of an ambiguous number.
func (r *Reader) decimalMark(seen byte) byte {
	if !r.mark.searched {
		r.mark = decimalMark{searched: true, mark: r.searchMark()}
	}
	switch {
	case r.mark.mark != 0:
		return r.mark.mark
	case (seen == ',') == (r.format.separator == ';'): // spreadsheets save semicolons where decimals have commas
		return seen
	}
	return 0
}

func (r *Reader) searchMark() byte {
	for rows := r.dataRows(); rows.next() == nil; {
		for i, column := range r.layout.Columns {
			cell := rows.cell(r.format.position[i])
			if mark, sure := markOf(cell); column.Numeric && sure && mark != 0 && isNumber(cell) {
				return mark
			}
		}
	}
	return 0
}

// markOf returns the decimal mark that a number's spelling implies, or 0 if it has neither point nor comma.
// If sure is false, the number has one mark, which is returned, and it could also group thousands.
func markOf(cell string) (mark byte, sure bool) {
	last := max(strings.LastIndexByte(cell, '.'), strings.LastIndexByte(cell, ','))
	if last < 0 {
		return 0, true
	}
	mark = cell[last]
	if strings.IndexByte(cell, mark) < last {
		return '.' + ',' - mark, true // a mark that appears twice groups thousands, so the other one is the decimal mark
	}
	whole, fraction := cell[:last], cell[last+1:]
	if !allDigits(whole) {
		whole = strings.TrimLeft(whole, "+-−")
	}
	couldGroup := len(fraction) == 3 && len(whole) <= 3 && allDigits(whole) && whole[0] != '0' && allDigits(fraction)
	return mark, !couldGroup
}

var grouped = regexp.MustCompile(`^[+-]?\d{1,3}([.,'’ \x{a0}\x{202f}]\d{3})+$`)

func parse(cell string, mark byte) (float64, bool) {
	if mark == ',' || !isPlainNumber(cell) {
		whole, fraction := strings.Replace(cell, "−", "-", 1), ""
		if mark != 0 {
			whole, fraction, _ = strings.Cut(whole, string(rune(mark)))
		}
		if !allDigits(whole) && grouped.MatchString(whole) {
			whole = strings.Map(func(r rune) rune {
				if r == '-' || r >= '0' && r <= '9' {
					return r
				}
				return -1
			}, whole)
		}
		if cell = whole; fraction != "" {
			cell += "." + fraction
		}
	}
	number, err := strconv.ParseFloat(cell, 64)
	return number, err == nil && isPlainNumber(cell)
}

// isPlainNumber rejects the forms that strconv reads but nobody means as a number: NaN, Inf, hexadecimal and underscores.
func isPlainNumber(cell string) bool {
	for _, c := range []byte(cell) {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return false
		}
	}
	return true
}

func isNumber(cell string) bool {
	mark, _ := markOf(cell)
	_, ok := parse(cell, mark)
	return ok
}

func allDigits(s string) bool {
	for _, c := range []byte(s) {
		if c < '0' || c > '9' {
			return false
		}
	}
	return s != ""
}

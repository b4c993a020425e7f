package table

import (
	"slices"
	"strings"
)

// headerlessFormat picks the separator that puts the most numbers into numeric columns, and among equals the one that splits the most rows.
func headerlessFormat(samples []sample, layout Layout) format {
	best, most := samples[0], -1
	for _, s := range samples {
		score := 0
		for _, row := range s.rows {
			if layout.hasNumber(row) {
				score += 2 * MaxTitleRows
			}
			if row.width > 1 && s.separator != '|' { // clans write bars in their tags
				score++
			}
		}
		if score > most {
			best, most = s, score
		}
	}
	found := format{separator: best.separator, position: make([]int, len(layout.Columns))}
	for i := range found.position {
		found.position[i] = i
	}
	if len(best.rows) > 0 && layout.likelyValue(best.rows[0].cells) {
		found.guessedValue = best.rows[0].cells[0]
	}
	found.skip = layout.countTitles(best.rows)
	for _, row := range best.rows[:found.skip] {
		found.guessedTitles = append(found.guessedTitles, row.cells[0])
	}
	return found
}

// countTitles counts the title rows of a file without a header. They are leading rows of several words, and count as titles
// if every other row has a number, or if the file's only empty row follows them.
func (l Layout) countTitles(rows []sampleRow) int {
	words := slices.IndexFunc(rows, func(row sampleRow) bool { return !row.looksLikeTitle() })
	if words <= 0 {
		return 0
	}
	if !slices.ContainsFunc(rows[words:], func(row sampleRow) bool { return !l.hasNumber(row) }) {
		return words
	}
	block := len(rows) - 1
	for block > 0 && rows[block].line == rows[block-1].line+1 {
		block--
	}
	if block <= words && block < len(rows)-block {
		return block
	}
	return 0
}

func (row sampleRow) looksLikeTitle() bool {
	return len(row.cells) == 1 && strings.Contains(row.cells[0], " ")
}

// hasNumber reports whether a row of a file without a header has a number where one belongs.
func (l Layout) hasNumber(row sampleRow) bool {
	for i, column := range l.Columns {
		if column.Numeric && i < len(row.cells) && isNumber(row.cells[i]) {
			return true
		}
	}
	return false
}

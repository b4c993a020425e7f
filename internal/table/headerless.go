package table

import (
	"slices"
	"strings"
)

// withoutHeader takes the separator that puts most numbers where they belong, and then the one that splits most rows.
func withoutHeader(samples []sample, layout Layout) shape {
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
	found := shape{separator: best.separator, position: make([]int, len(layout.Columns))}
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

// countTitles finds titles where no header marks their end: leading rows of several words, set off from the rest
// by the only empty row, or by the numbers that all other rows have.
func (l Layout) countTitles(rows []sampleRow) int {
	words := slices.IndexFunc(rows, func(row sampleRow) bool { return !row.titleLike() })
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

func (row sampleRow) titleLike() bool {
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

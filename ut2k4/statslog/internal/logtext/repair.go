package logtext

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Line is one line of a log.
type Line struct {
	Number int
	Text   string
	At     float64 // its time, which RepairTimes may have changed
	Timed  bool    // it starts with a time and a tag
}

// NewLine reads the time of a line.
func NewLine(number int, text string) Line {
	at, tag, _ := CutHead(text)
	return Line{Number: number, Text: text, At: at, Timed: tag != ""}
}

// Damage is what was wrong with the lines From to To.
type Damage struct {
	From, To int
	Cause    string
}

const spliced = "it is made of parts of two lines"

// window is how many lines with the same time are searched for a repeat, and how many in a row can have a wrong time.
const window = 64

// Sequence checks, line by line, whether a log needs DropRepeats or RepairTimes.
type Sequence struct {
	at       float64
	count    int            // of the lines with that time
	sameTime [window]string // the latest of them
}

// Follows reports whether a line can come next. It cannot if its time goes back, or if it is unique and has come before.
func (s *Sequence) Follows(at float64, text string, unique func(string) bool) bool {
	switch {
	case at < s.at:
		return false
	case at > s.at:
		s.at, s.count = at, 0
	case slices.Contains(s.sameTime[:min(s.count, window)], text) && unique(text):
		return false
	}
	s.sameTime[s.count%window] = text
	s.count++
	return true
}

// DropBrokenCopy removes the start of a log that breaks off inside a line, where an upload began again from the top.
func DropBrokenCopy(lines []Line) (kept []Line, damage []Damage) {
	n := slices.IndexFunc(lines, func(l Line) bool { return l.Text != lines[0].Text && strings.HasSuffix(l.Text, lines[0].Text) })
	if n < 0 || 2*n > len(lines) || !slices.EqualFunc(lines[1:n], lines[n+1:2*n], func(a, b Line) bool { return a.Text == b.Text }) {
		return lines, nil
	}
	damage = []Damage{{lines[n].Number, lines[n].Number, spliced}}
	return append([]Line{NewLine(lines[n].Number, lines[0].Text)}, lines[n+1:]...), damage
}

// DropRepeats removes the blocks that a resumed upload has written twice. The game itself can write some lines twice with
// the same time, so a block is a repeat only if the time goes back, or if unique says that one of its lines cannot come twice.
func DropRepeats(lines []Line, unique func(string) bool) (kept []Line, damage []Damage) {
	first := make(map[string]int, len(lines)) // the first index of each text in kept
	kept = make([]Line, 0, len(lines))
	for len(lines) > 0 {
		start, n := 0, 0
		if at, seen := first[lines[0].Text]; seen {
			start, n = findRepeat(kept, at, lines, unique)
		}
		if n == 0 {
			if _, seen := first[lines[0].Text]; !seen {
				first[lines[0].Text] = len(kept)
			}
			kept, lines = append(kept, lines[0]), lines[1:]
			continue
		}
		found := Damage{lines[0].Number, lines[n-1].Number, "it repeats an earlier line"}
		if n > 1 {
			found.Cause = fmt.Sprintf("the %d lines from here on repeat earlier ones", n)
		}
		lines = lines[n:]
		if last := len(kept) - 1; start > 0 && start+n == last && len(lines) > 0 && isSpliced(kept[last].Text, lines[0].Text, kept[start-1].Text) {
			damage = append(damage, Damage{kept[last].Number, kept[last].Number, spliced})
			if first[kept[last].Text] == last {
				delete(first, kept[last].Text)
			}
			kept = kept[:last]
		}
		damage = append(damage, found)
	}
	return kept, damage
}

// findRepeat finds the longest block in kept that lines start with, and returns its index and length. The length is 0
// if the block is not a repeat. The search starts at from, the first index in kept with the text of lines[0].
func findRepeat(kept []Line, from int, lines []Line, unique func(string) bool) (start, n int) {
	// Compare with two lines, because the last may be spliced, and so have any time.
	wentBack := slices.ContainsFunc(kept[max(0, len(kept)-2):], func(l Line) bool { return lines[0].Timed && l.At > lines[0].At })
	if !wentBack {
		from = max(from, len(kept)-window)
	}
	for i := from; i < min(len(kept), from+window); i++ {
		length := 0
		for i+length < len(kept) && length < len(lines) && kept[i+length].Text == lines[length].Text {
			length++
		}
		if length > 0 && length >= n {
			start, n = i, length
		}
	}
	if !wentBack && !slices.ContainsFunc(lines[:n], func(l Line) bool { return unique(l.Text) }) {
		return 0, 0
	}
	return start, n
}

// isSpliced reports whether a line is made of the start of head and the end of tail, as when an upload stopped and went back.
func isSpliced(line, head, tail string) bool {
	n := 0
	for n < len(line) && n < len(head) && line[n] == head[n] {
		n++
	}
	return line != head && strings.HasSuffix(tail, line[n:])
}

// RepairTimes makes the times run forward. Where they go back, either some lines before or some lines after are wrong.
// The smaller group gets a neighbour's time. If both are large, the clock itself has jumped, and the rest of the log is shifted.
func RepairTimes(lines []Line) (damage []Damage) {
	timed := make([]*Line, 0, len(lines))
	for i := range lines {
		if lines[i].Timed {
			timed = append(timed, &lines[i])
		}
	}
	shift := 0.0
	for i := 1; i < len(timed); i++ {
		timed[i].At += shift
		high, low := timed[i-1].At, timed[i].At
		if low >= high {
			continue
		}
		before, after := 1, 1
		for before < window && before < i && timed[i-1-before].At > low {
			before++
		}
		for after < window && i+after < len(timed) && timed[i+after].At+shift < high {
			after++
		}
		found := Damage{timed[i].Number, timed[i].Number, "its time goes back"}
		switch {
		case before == window && after == window:
			shift += high - low
			timed[i].At = high
		case before > after:
			timed[i].At = high
		default:
			found = Damage{timed[i-before].Number, timed[i-1].Number, "its time jumps ahead"}
			if before == after {
				found.To, found.Cause = timed[i].Number, "its time or the next line's is wrong"
			}
			for _, line := range timed[i-before : i] {
				line.At = low
			}
		}
		damage = append(damage, found)
	}
	return damage
}

// Splits yields each way in which a line could be two lines that have lost the line end between them.
// Where the first ends in a digit, the time of the second could begin at several places. The shortest time comes first.
func Splits(text string) iter.Seq2[string, string] {
	return func(yield func(first, second string) bool) {
		at, n := LeadingNumber(text)
		for tab := n + 1; n > 0 && tab < len(text); tab++ {
			if text[tab] != '\t' || text[tab-1]-'0' > 9 {
				continue
			}
			if tag, _ := CutTab(text[tab+1:]); !IsTag(tag) {
				continue
			}
			for i := tab - 1; i > max(n+1, tab-len("123456789.00")-1) && (text[i]-'0' <= 9 || text[i] == '.'); i-- {
				next, tag, _ := CutHead(text[i:])
				sameStyle := strings.Contains(text[:n], ".") == strings.Contains(text[i:tab], ".") && (text[i] != '0' || next < 1)
				if tag != "" && sameStyle && next >= at && !yield(trimEnd(text[:i]), text[i:]) {
					return
				}
			}
		}
	}
}

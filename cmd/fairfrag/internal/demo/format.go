package demo

import (
	"fmt"
	"strings"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// style is the parameter of an ANSI colour sequence.
type style string

const (
	bold  style = "1"
	dim   style = "2"
	green style = "1;32"
	amber style = "33"
)

var teamStyles = [...]style{sim.NoTeam: bold, sim.Red: "91", sim.Blue: "94"}

const labelWidth = 10

// formatter colours and wraps the demo's lines. Each has a label that says who acts, and a sentence beside it.
type formatter struct {
	colour    bool
	width     int
	lastLabel string // a label is left out if the line before had the same
}

func (f *formatter) paint(s style, words string) string {
	if !f.colour {
		return words
	}
	return "\x1b[" + string(s) + "m" + words + "\x1b[0m"
}

func (f *formatter) name(name string, team sim.Team) string {
	return f.paint(teamStyles[team], text.Plain(name))
}

func (f *formatter) team(team sim.Team) string { return f.paint(teamStyles[team], team.String()) }

// line wraps a sentence beside its label.
func (f *formatter) line(s style, label, sentence string) string {
	shown := label
	if label == f.lastLabel {
		shown = ""
	}
	f.lastLabel = label
	var b strings.Builder
	b.WriteString(f.paint(s, fmt.Sprintf("%*s", labelWidth-1, shown)) + " ")
	column := labelWidth
	for word := range strings.SplitSeq(sentence, " ") {
		length := 1 + visibleLength(word)
		if column+length >= f.width && column > labelWidth {
			b.WriteString("\n" + strings.Repeat(" ", labelWidth+2))
			column = labelWidth + 2
		}
		b.WriteString(" " + word)
		column += length
	}
	return b.String() + "\n"
}

// visibleLength counts the characters of a word, without its colour sequences.
func visibleLength(word string) (length int) {
	inSequence := false
	for _, r := range word {
		switch {
		case r == '\x1b' || inSequence:
			inSequence = r != 'm'
		default:
			length++
		}
	}
	return length
}

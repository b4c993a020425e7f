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
	plain style = ""
	bold  style = "1"
	dim   style = "2"
	green style = "1;32"
	amber style = "33"
)

var teamStyles = [...]style{sim.NoTeam: bold, sim.Red: "91", sim.Blue: "94"}

const gutter = 10 // columns for the label

// page lays lines out: a label that says who acts, and a sentence beside it.
type page struct {
	colour  bool
	width   int
	speaker string // the label of the last line, which a run of lines shows once
}

func (p *page) paint(s style, words string) string {
	if !p.colour || s == plain {
		return words
	}
	return "\x1b[" + string(s) + "m" + words + "\x1b[0m"
}

func (p *page) name(name string, team sim.Team) string {
	return p.paint(teamStyles[team], text.Plain(name))
}

func (p *page) team(team sim.Team) string { return p.paint(teamStyles[team], team.String()) }

// line wraps a sentence beside its label.
func (p *page) line(s style, label, sentence string) string {
	shown := label
	if label == p.speaker {
		shown = ""
	}
	p.speaker = label
	var b strings.Builder
	b.WriteString(p.paint(s, fmt.Sprintf("%*s", gutter-1, shown)) + " ")
	column := gutter
	for word := range strings.SplitSeq(sentence, " ") {
		length := 1 + visibleLength(word)
		if column+length >= p.width && column > gutter {
			b.WriteString("\n" + strings.Repeat(" ", gutter+2))
			column = gutter + 2
		}
		b.WriteString(" " + word)
		column += length
	}
	return b.String() + "\n"
}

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

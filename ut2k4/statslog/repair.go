package statslog

import (
	"errors"
	"slices"
	"time"
	"unicode"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// applyRepaired repairs the text so far, and applies all of it to a new match.
func (l *Log) applyRepaired() error {
	d := decoder{zone: l.decoder.zone}
	lines := make([]logtext.Line, 0, l.lines)
	if err := l.splitter.Replay(func(number int, text string) error {
		lines = append(lines, logtext.NewLine(number, text))
		return nil
	}); err != nil {
		return err
	}
	lines = splitHoles(lines)
	lines, restarted := logtext.DropBrokenCopy(lines[max(slices.IndexFunc(lines, isNewGame), 0):])
	lines, joined := splitJoined(lines)
	lines, repeated := logtext.DropRepeats(lines, l.isUnique)
	last := 0
	for i, line := range lines {
		if isNewGame(line) {
			last = i
		}
	}
	mistimed := logtext.RepairTimes(lines[last:])
	for _, line := range lines {
		_, tag, rest := logtext.CutHead(line.Text)
		if err := l.match.Apply(line.Number, line.At, d.decode(line.Text, tag, rest)); err != nil {
			return &LineError{Line: line.Number, Err: err}
		}
	}
	for _, found := range slices.Concat(restarted, joined, repeated, mistimed) {
		l.match.Damage.AddRepaired(found)
	}
	return nil
}

func isNewGame(line logtext.Line) bool {
	_, tag, _ := logtext.CutHead(line.Text)
	return tag == "NG"
}

// splitHoles separates a run of NUL bytes from a whole line that follows it, as when a machine goes on writing after a crash.
func splitHoles(lines []logtext.Line) []logtext.Line {
	split := make([]logtext.Line, 0, len(lines))
	for _, line := range lines {
		if after := logtext.NewLine(line.Number, logtext.AfterHole(line.Text)); after.Timed && after.Text != line.Text {
			split, line = append(split, logtext.NewLine(line.Number, logtext.Hole)), after
		}
		split = append(split, line)
	}
	return split
}

// splitJoined takes apart the lines that have lost the line end between them.
func splitJoined(lines []logtext.Line) (split []logtext.Line, damage []logtext.Damage) {
	d := decoder{zone: time.UTC}
	split = make([]logtext.Line, 0, len(lines))
	for i, line := range lines {
		first, second := d.findHalves(line.Text, lines[i+1:])
		if first == "" {
			split = append(split, line)
			continue
		}
		damage = append(damage, logtext.Damage{From: line.Number, To: line.Number, Cause: "two lines are joined"})
		split = append(split, logtext.NewLine(line.Number, first))
		if !d.mayBeChat(first, second) {
			split = append(split, logtext.NewLine(line.Number, second))
		}
	}
	return split, damage
}

// mayBeChat reports whether the second half of a joined line may be text that a player typed, which must not award points.
func (d *decoder) mayBeChat(first, second string) bool {
	a, _ := d.decodeAside(first)
	b, _ := d.decodeAside(second)
	switch a := a.(type) {
	case *Connect: // the rest of their own login is harmless
		return event.LoginOf(b) != a.Player
	case *Other:
		return hasFreeText(a)
	}
	return false
}

// findHalves returns the two lines that text was joined from, or empty strings if it is one line.
// Where the first ends in a digit, the second could begin at several places. The best is the latest time that is
// not after the following line's or, at the end of the log, the place where the first line ends in a letter.
func (d *decoder) findHalves(text string, following []logtext.Line) (first, second string) {
	_, tag, rest := logtext.CutHead(text)
	if e, ok := d.decode(text, tag, rest).(*Damaged); !ok || !errors.Is(e.Err, errJoined) {
		return "", ""
	}
	for a, b := range logtext.Splits(text) {
		fits := unicode.IsLetter(rune(a[len(a)-1]))
		if len(following) > 0 {
			at, _, _ := logtext.CutHead(b)
			fits = at <= following[0].At
		}
		if (first == "" || fits) && d.areTwoLines(a, b) {
			first, second = a, b
		}
	}
	return first, second
}

package statslog

import (
	"slices"
	"time"
	"unicode"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

func (l *Log) readMended() error {
	d := decoder{zone: l.decoder.zone}
	lines := make([]logtext.Line, 0, l.lines)
	if err := l.cutter.Replay(func(number int, text string) error {
		lines = append(lines, logtext.NewLine(number, text))
		return nil
	}); err != nil {
		return err
	}
	lines, joined := splitJoined(splitHoles(lines))
	lines, repeated := logtext.DropRepeats(lines, l.isUnique)
	first, last := slices.IndexFunc(lines, isNewGame), 0
	for i, line := range lines {
		if isNewGame(line) {
			last = i
		}
	}
	mistimed := logtext.MendTimes(lines[last:])
	for _, line := range lines[max(first, 0):] {
		_, tag, rest := logtext.Split(line.Text)
		if err := l.match.Apply(line.Number, line.At, d.decode(line.Text, tag, rest)); err != nil {
			return &LineError{Line: line.Number, Err: err}
		}
	}
	for _, found := range slices.Concat(joined, repeated, mistimed) {
		l.match.Damage.AddRepaired(found)
	}
	return nil
}

func isNewGame(line logtext.Line) bool {
	_, tag, _ := logtext.Split(line.Text)
	return tag == "NG"
}

// splitHoles parts a run of NUL bytes from a whole line that follows it, as where a machine went on after a crash.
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
		var first, second string
		_, tag, rest := logtext.Split(line.Text)
		if e, ok := d.decode(line.Text, tag, rest).(*Damaged); ok && e.Err == errJoined { //nolint:errorlint // never wrapped
			for a, b := range logtext.Halves(line.Text) {
				at, _, _ := logtext.Split(b)
				fits := i+1 < len(lines) && at <= lines[i+1].At || i+1 == len(lines) && unicode.IsLetter(rune(a[len(a)-1]))
				if (first == "" || fits) && d.couldBeTwo(a, b) {
					first, second = a, b
				}
			}
		}
		if first == "" {
			split = append(split, line)
			continue
		}
		damage = append(damage, logtext.Damage{From: line.Number, To: line.Number, Cause: "two lines are joined"})
		split = append(split, logtext.NewLine(line.Number, first))
		if !d.mayBeTyped(first, second) {
			split = append(split, logtext.NewLine(line.Number, second))
		}
	}
	return split, damage
}

// mayBeTyped is true where the second half of a joined line may be text from a player, which must not award points.
func (d *decoder) mayBeTyped(first, second string) bool {
	a, _ := d.probe(first)
	b, _ := d.probe(second)
	switch a := a.(type) {
	case *Connect: // the rest of their own login is harmless
		return event.LoginOf(b) != a.Player
	case *Other:
		return hasFreeText(a)
	}
	return false
}

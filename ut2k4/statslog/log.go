package statslog

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// Log is the match in one stats log, as far as the log has been written to it.
//
// It applies each line as it comes. What is wrong with a damaged line often shows only in the lines after it,
// so from the first sign of damage on, it mends the whole text and reads it again whenever it is asked something.
type Log struct {
	*Parser
	match
	sequence logtext.Sequence
	damaged  bool
	stale    bool  // there are lines that match has not seen
	err      error // why the mended text cannot be read
}

// NewLog returns an empty log of a server whose clock is in zone.
func NewLog(zone *time.Location) *Log {
	l := &Log{match: newMatch()}
	l.Parser = newParser(zone, l.take)
	l.cutter.Keep = true
	return l
}

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// ReadFrom writes all of r to the log.
func (l *Log) ReadFrom(r io.Reader) (int64, error) {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	return io.CopyBuffer(l.Parser, struct{ io.Reader }{r}, buffer[:]) // hides a file's WriteTo, which would bring its own buffer
}

// Close says that no more will come, and reports why the log cannot be read, if so.
func (l *Log) Close() error {
	if err := l.Parser.Close(); err != nil {
		return err
	}
	l.sync()
	return l.err
}

// Ended is true once the log has its EG line, and so a result.
func (l *Log) Ended() bool { return l.sync().end != nil }

// Complete is true once nothing that follows can change the result. OLStats writes accuracy after the EG line.
func (l *Log) Complete() bool { return l.sync().complete }

func (l *Log) take(line logtext.Line, e Event) error {
	switch e.(type) {
	case *Damaged:
		l.damaged = true
	case *NewGame: // an upload may have started again
		l.damaged = l.damaged || l.starts > 0
	}
	if l.damaged || !l.sequence.Follows(line.At, line.Text, l.gameType.isUnique) {
		l.damaged, l.stale = true, true
		return nil
	}
	return l.apply(line.Number, line.At, e)
}

// sync brings the match up to date with the text.
func (l *Log) sync() *match {
	if l.stale {
		gameType := l.gameType
		l.match, l.stale = newMatch(), false
		l.err = l.readMended(gameType)
	}
	return &l.match
}

func (l *Log) readMended(gameType GameType) error {
	d := decoder{zone: l.decoder.zone}
	lines := make([]logtext.Line, 0, l.lines)
	if err := l.cutter.Replay(func(number int, text string) error {
		lines = append(lines, logtext.NewLine(number, text))
		return nil
	}); err != nil {
		return err
	}
	lines, joined := splitJoined(splitHoles(lines))
	lines, repeated := logtext.DropRepeats(lines, gameType.isUnique)
	first, last := slices.IndexFunc(lines, isNewGame), 0
	for i, line := range lines {
		if isNewGame(line) {
			last = i
		}
	}
	mistimed := logtext.MendTimes(lines[last:])
	for _, line := range lines[max(first, 0):] {
		_, tag, rest := logtext.Split(line.Text)
		if err := l.apply(line.Number, line.At, d.decode(line.Text, tag, rest)); err != nil {
			return &LineError{Line: line.Number, Err: err}
		}
	}
	for _, found := range slices.Concat(joined, repeated, mistimed) {
		l.checks.mended(found)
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
				if (first == "" || i+1 < len(lines) && at <= lines[i+1].At) && d.couldBeTwo(a, b) {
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
	_, tag, rest := logtext.Split(first)
	switch e := d.event(&fields{tag: tag, rest: rest}).(type) {
	case *Connect: // the rest of their own login is harmless
		_, tag, rest = logtext.Split(second)
		return !strings.HasPrefix(tag+"\t"+rest, fmt.Sprintf("G\tNameChange\t%d\t", e.Player)) &&
			!strings.HasPrefix(tag+"\t"+rest, fmt.Sprintf("PS\t%d\t", e.Player))
	case *Other:
		return hasFreeText(e)
	}
	return false
}

// isUnique is true for a line that the game cannot write twice with one time: nobody dies or scores a goal twice in a second.
func (g GameType) isUnique(text string) bool {
	_, tag, rest := logtext.Split(text)
	last := rest[strings.LastIndexByte(rest, '\t')+1:]
	switch tag {
	case "K", "TK", "D", "PA", "PP", "EG":
		return true
	case "P":
		return last == "first_blood" || strings.HasPrefix(last, "spree_") || strings.HasPrefix(last, "multikill_")
	case "G":
		name, _ := logtext.CutTab(rest)
		return name == "flag_captured" || name == "flag_returned" || strings.HasPrefix(name, "AS_") || strings.HasSuffix(name, "_Trophy")
	case "S", "T":
		return slices.Contains([]string{"self_frag", "ObjectiveScore", "enemy_core_destroyed", "pair_of_round_winner", "dom_teamscore"}, last) ||
			strings.HasPrefix(last, "flag_") || strings.HasPrefix(last, "ball_") || last == "tdm_frag" && g.isTeamArena()
	}
	return false
}

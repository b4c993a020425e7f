package statslog

import (
	"io"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/match"
)

// Log rebuilds the match in one stats log. Write the log's bytes to it, in pieces of any size, and ask for the result at any time.
//
// It applies each line as it comes. What is wrong with a damaged line often shows only in the lines after it, so once
// a Log has met damage, it repairs and parses the whole text again whenever it is queried after more has been written.
type Log struct {
	*Parser
	match       *match.Match
	gameType    GameType // as the NG line has it
	wrongPoints []int    // the lines whose points match has replaced with the usual ones
	sequence    logtext.Sequence
	corrected   bool
	damaged     bool
	stale       bool  // there are lines that match has not seen
	err         error // why the repaired text cannot be read
}

// NewLog returns an empty log of a server whose clock is in zone.
func NewLog(zone *time.Location) *Log { return newLog(zone, false) }

// NewCorrectedLog is like NewLog, for a file that the admin has corrected by hand. Unusual points, and kills without points,
// are not treated as damage, and the result is marked Corrected.
func NewCorrectedLog(zone *time.Location) *Log { return newLog(zone, true) }

func newLog(zone *time.Location, corrected bool) *Log {
	l := &Log{match: match.New(corrected, nil), corrected: corrected}
	l.Parser = newParser(zone, l.handleLine)
	l.splitter.Keep = true
	return l
}

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// ReadFrom writes all of r to the log.
func (l *Log) ReadFrom(r io.Reader) (int64, error) {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	return io.CopyBuffer(l.Parser, struct{ io.Reader }{r}, buffer[:]) // hides a file's WriteTo, which would bring its own buffer
}

// Close marks the end of the text, and returns an error if the log cannot be read.
func (l *Log) Close() error {
	if err := l.Parser.Close(); err != nil {
		return err
	}
	l.sync()
	return l.err
}

// Ended reports whether the log has its EG line.
func (l *Log) Ended() bool { return l.sync().Ended() }

// Complete reports whether no later line can change the result. OLStats writes accuracy after the EG line.
func (l *Log) Complete() bool { return l.sync().Complete() }

func (l *Log) handleLine(line logtext.Line, e Event) error {
	switch e := e.(type) {
	case *Damaged:
		l.damaged = true
	case *NewGame: // after the start, this is an upload that has begun again, or a second match
		l.damaged, l.gameType = l.damaged || l.match.Started(), GameTypeOf(e.GameClass)
	}
	if l.damaged || !l.sequence.Follows(line.At, line.Text, l.isUnique) {
		l.damaged, l.stale = true, true
		return nil
	}
	return l.match.Apply(line.Number, line.At, e)
}

// sync brings the match up to date with the text.
func (l *Log) sync() *match.Match {
	if l.stale {
		l.reapply()
	}
	// Only the whole log shows whether unusual points are damage, or normal under a mod.
	if wrong := l.match.Damage.WrongPoints(); !slices.Equal(wrong, l.wrongPoints) {
		l.wrongPoints = wrong
		l.reapply()
	}
	return l.match
}

func (l *Log) reapply() {
	l.match, l.stale = match.New(l.corrected, l.wrongPoints), false
	l.err = l.applyRepaired()
}

func (l *Log) isUnique(text string) bool { return match.IsUnique(l.gameType, text) }

// Read returns the result of one whole log. See [Log.Result].
func Read(r io.Reader, zone *time.Location, rules Rules) (ranks.Result, error) {
	l := NewLog(zone)
	if _, err := l.ReadFrom(r); err != nil {
		return ranks.Result{}, err
	}
	if err := l.Close(); err != nil {
		return ranks.Result{}, err
	}
	return l.Result(rules)
}

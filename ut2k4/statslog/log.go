package statslog

import (
	"io"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/match"
)

// Log is the match in one stats log, as far as the log has been written to it.
//
// It applies each line as it comes. What is wrong with a damaged line often shows only in the lines after it,
// so from the first sign of damage on, it mends the whole text and reads it again whenever it is asked something.
type Log struct {
	*Parser
	match       *match.Match
	gameType    GameType // as the NG line has it
	wrongPoints []int    // the lines whose points match has mended
	sequence    logtext.Sequence
	corrected   bool
	damaged     bool
	stale       bool  // there are lines that match has not seen
	err         error // why the mended text cannot be read
}

// NewLog returns an empty log of a server whose clock is in zone.
func NewLog(zone *time.Location) *Log { return newLog(zone, false) }

// NewCorrectedLog is NewLog for a file that the admin has corrected by hand. Unusual points and kills without them
// are not taken for damage, and the result is Corrected.
func NewCorrectedLog(zone *time.Location) *Log { return newLog(zone, true) }

func newLog(zone *time.Location, corrected bool) *Log {
	l := &Log{match: match.New(corrected, nil), corrected: corrected}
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
func (l *Log) Ended() bool { return l.sync().Ended() }

// Complete is true once nothing that follows can change the result. OLStats writes accuracy after the EG line.
func (l *Log) Complete() bool { return l.sync().Complete() }

func (l *Log) take(line logtext.Line, e Event) error {
	switch e := e.(type) {
	case *Damaged:
		l.damaged = true
	case *NewGame: // an upload may have started again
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
		l.readAgain()
	}
	// Only the whole log shows whether odd points are damage, or the habit of a mod.
	if wrong := l.match.Damage.WrongPoints(); !slices.Equal(wrong, l.wrongPoints) {
		l.wrongPoints = wrong
		l.readAgain()
	}
	return l.match
}

func (l *Log) readAgain() {
	l.match, l.stale = match.New(l.corrected, l.wrongPoints), false
	l.err = l.readMended()
}

func (l *Log) isUnique(text string) bool { return match.IsUnique(l.gameType, text) }

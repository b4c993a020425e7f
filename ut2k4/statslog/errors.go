package statslog

import (
	"errors"
	"fmt"
)

// Limits on one log, each far above what a full server writes in a day.
const (
	MaxSize        = 64 << 20 // bytes in a log
	MaxLine        = 64 << 10 // bytes in a line
	MaxConnections = 10_000   // logins and bots in a log
	maxOnOneKey    = 64       // connections open at once on one key
	maxBanner      = 10       // lines before NG
)

// Why a file cannot be read as a log. Test for them with errors.Is.
var (
	ErrEmpty   = errors.New("the file is empty")
	ErrForeign = errors.New("not a UT2004 stats log")
	ErrDamaged = errors.New("damaged")
	ErrLimit   = errors.New("over the limit")
)

var (
	errTooLarge = fmt.Errorf("%w of %d MB for a log", ErrLimit, MaxSize>>20)
	errLongLine = fmt.Errorf("%w of %d KB for a line", ErrLimit, MaxLine>>10)
	errNoHeader = fmt.Errorf("%w: it does not start with an NG line", ErrForeign)

	errHole        = fmt.Errorf("%w: NUL bytes stand where a part of the log was lost; to count the match as cut short, delete from this line on", ErrDamaged)
	errSecondMatch = fmt.Errorf("%w: a second match starts here; give each a file of its own", ErrDamaged)
)

// LineError says on which line, from 1, reading stopped.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// NotCounted is the error for a sound log that holds no ranked match. Its text says why.
type NotCounted string

func (n NotCounted) Error() string { return string(n) }

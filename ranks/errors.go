package ranks

import "errors"

// Causes that callers can test for with errors.Is.
var (
	ErrLocked   = errors.New("in use by another process")
	ErrNewer    = errors.New("written by a newer version of fairfrag")
	ErrDamaged  = errors.New("damaged")
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid result")
)

package statslog

import "time"

// backoff tracks an error that may be temporary, so that it is logged once and retried at growing intervals.
type backoff struct {
	err   error
	pause time.Duration
	next  time.Time
}

const (
	firstPause         = 500 * time.Millisecond
	longestPause       = 8 * time.Second
	longestRemotePause = 25 * time.Second
	// loginPause is long because hosts ban an address that keeps sending a wrong password.
	loginPause = 5 * time.Minute
)

func (b *backoff) due(now time.Time) bool { return !now.Before(b.next) }

// failed schedules the next try, and reports whether this is the first failure in a row.
func (b *backoff) failed(now time.Time, err error, longest time.Duration) bool {
	first := b.err == nil
	b.err, b.pause = err, min(max(2*b.pause, firstPause), longest)
	b.next = now.Add(b.pause)
	return first
}

// succeeded clears the error, and reports whether there was one.
func (b *backoff) succeeded() bool {
	had := b.err != nil
	*b = backoff{}
	return had
}

package statslog

import "time"

// backoff is a fault that may pass: it is reported once, and retried at growing intervals.
type backoff struct {
	err   error
	pause time.Duration
	retry time.Time
}

const (
	firstPause         = 500 * time.Millisecond
	longestPause       = 8 * time.Second
	longestRemotePause = 25 * time.Second
	// loginPause is long because hosts ban an address that keeps sending a wrong password.
	loginPause = 5 * time.Minute
)

func (b *backoff) due(now time.Time) bool { return !now.Before(b.retry) }

// failed says whether the fault is new.
func (b *backoff) failed(now time.Time, err error, longest time.Duration) bool {
	first := b.err == nil
	b.err, b.pause = err, min(max(2*b.pause, firstPause), longest)
	b.retry = now.Add(b.pause)
	return first
}

// succeeded says whether there had been a fault.
func (b *backoff) succeeded() bool {
	had := b.err != nil
	*b = backoff{}
	return had
}

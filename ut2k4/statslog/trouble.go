package statslog

import "time"

// trouble is a fault that may pass: it is reported once, and retried at growing intervals.
type trouble struct {
	err   error
	pause time.Duration
	retry time.Time
}

const (
	firstPause   = 500 * time.Millisecond
	longestPause = 8 * time.Second
)

func (t *trouble) due(now time.Time) bool { return !now.Before(t.retry) }

// failed says whether this is news.
func (t *trouble) failed(now time.Time, err error) bool {
	news := t.err == nil
	t.err, t.pause = err, min(max(2*t.pause, firstPause), longestPause)
	t.retry = now.Add(t.pause)
	return news
}

// mended says whether there had been a fault.
func (t *trouble) mended() bool {
	had := t.err != nil
	*t = trouble{}
	return had
}

package statslog

import (
	"errors"
	"io/fs"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

const (
	// settling is how long a log must be still before a sign that it is over is believed.
	settling = time.Second
	// silence is how long a log without an EG must be still when there is no other sign. Should it go on after all,
	// the longer result replaces the first.
	silence = 15 * time.Minute
	// namedAtMost keeps one cause from filling the log with files or lines.
	namedAtMost = 3
)

// visit reads what is new in a watched log, and decides whether to go on watching it. Its error is the connection's.
func (f *Follower) visit(t *tail, open opener, now time.Time) error {
	if !t.reading.due(now) {
		return nil
	}
	d, name := &f.folder, t.file.Name
	path, before := f.source().Path(name), t.offset
	err := t.advance(open, func() *Log { return NewLog(f.zone(path)) }, now)
	still := t.listed.Sub(t.written).Abs() // a copied file can be dated in the future
	switch {
	case errors.Is(err, logsource.ErrConnection):
		if t.offset > before {
			t.reading = backoff{}
		}
		t.reading.failed(now, err, sweepEvery) // a file that always breaks the connection must not hold up the others
		return err
	case errors.Is(err, fs.ErrNotExist): // renamed, most likely
		d.forget(name)
		return nil
	case err != nil && !isFault(err):
		// FTP refuses a file that has just been renamed as it does a forbidden one, so a recent one gets a second try.
		first := t.reading.failed(now, err, longestPause)
		if (!first || still >= silence) && d.set(name, noStamp, unreadable) {
			f.unread = append(f.unread, t)
		}
		if still >= silence || !first && d.remote { // left to the sweeps
			delete(d.watched, name)
		}
		return nil
	}
	t.reading.succeeded()
	done := true
	if err == nil {
		d.note(t, now)
		done, err = f.judge(t, path, still)
	}
	if done {
		delete(d.watched, name)
	}
	f.conclude(t, path, done, err)
	return nil
}

func (f *Follower) zone(path string) *time.Location {
	if f.ZoneOf != nil {
		return f.ZoneOf(path)
	}
	return f.Zone
}

// judge queues a log's result once its match is over, and says whether the log is done with.
// That of a server's latest map never is until it ends: an empty server writes nothing for days.
func (f *Follower) judge(t *tail, path string, still time.Duration) (done bool, err error) {
	closed := !isOpenName(t.file.Name)
	left, settled := closed || f.folder.superseded(t), still >= settling
	switch done = left && still >= silence; {
	case done:
		err = t.log.Close()
	case settled:
		err = t.log.takeEnd()
	}
	if err != nil {
		return true, err
	}
	over := t.opened() && (still >= silence || left && settled)
	if t.log.Ended() { // OLStats goes on for a moment after the EG
		done = over || closed || t.log.Complete()
		over = done || settled
	}
	if !over || t.offered {
		return done, nil
	}
	t.offered = true
	result, err := t.log.Result(f.Rules(path))
	if err != nil && f.StoreFrom != nil {
		result = t.log.Withdrawal(err)
	}
	if err == nil || result.Withdrawn {
		f.paths, f.waiting = append(f.paths, path), append(f.waiting, result)
	}
	f.explainDamage(t, path)
	return done, err
}

// conclude records and reports what came of a visit. A log with a fault is not remembered, so each start names it again.
func (f *Follower) conclude(t *tail, path string, done bool, err error) {
	_, notCounted := errors.AsType[NotCounted](err)
	switch {
	case err == nil:
	case notCounted && !errors.Is(err, ErrFuture), errors.Is(err, ErrEmpty), IsStranger(path, err):
		f.Log.Debug().Str("file", path).Msg("not counted: " + err.Error())
	default:
		t.offered = false // so that a later visit meets the fault again, and does not take the log for finished
		if f.folder.set(t.file.Name, stampOf(t.file), faulty) {
			f.Log.Warn().Err(err).Str("file", path).Msg("skipped this log; it will be read again if it changes")
		}
		return
	}
	if done {
		f.folder.set(t.file.Name, stampOf(t.file), finished)
	}
}

func (f *Follower) explainDamage(t *tail, path string) {
	damage := t.log.Damage()
	for ; t.damage < min(len(damage), namedAtMost); t.damage++ {
		f.Log.Warn().Err(damage[t.damage]).Str("file", path).Int("damaged_places", len(damage)).
			Msg("read this log without its damaged part; after correcting the file, use `fairfrag import --replace`")
	}
}

// explainUnread names only a few files, for on some servers every log is readable by the game's user alone.
func (f *Follower) explainUnread() {
	for i, t := range f.unread[:min(len(f.unread), namedAtMost)] {
		event := f.Log.Error().Err(t.reading.err).Str("file", f.source().Path(t.file.Name))
		if more := len(f.unread) - namedAtMost; i == namedAtMost-1 && more > 0 {
			event.Int("more_files", more)
		}
		event.Msg("cannot read this log; let fairfrag's user read it, and it will be counted")
	}
	f.unread = nil
}

package statslog

import (
	"errors"
	"io/fs"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

const (
	// settleTime is how long a log must stay unchanged after a sign that its match is over.
	settleTime = time.Second
	// idleTimeout is how long a log without an EG line must stay unchanged when there is no such sign.
	// If it goes on after all, the longer result replaces the first.
	idleTimeout = 15 * time.Minute
	// maxNamed is how many files or lines are named for one cause, so that they do not flood fairfrag's own log.
	maxNamed = 3
)

// visit reads what is new in a watched log, and decides whether to go on watching it. It returns only errors of the connection.
func (f *Follower) visit(t *tail, open opener, now time.Time) error {
	if !t.retry.due(now) {
		return nil
	}
	d, name := &f.folder, t.file.Name
	path, before := f.source().Path(name), t.offset
	err := t.advance(open, func() *Log { return NewLog(f.zone(path)) }, now)
	idle := t.listed.Sub(t.written).Abs() // a copied file can be dated in the future
	switch {
	case errors.Is(err, logsource.ErrConnection):
		if t.offset > before {
			t.retry = backoff{}
		}
		t.retry.failed(now, err, fullScanEvery) // a file that always breaks the connection must not hold up the others
		return err
	case errors.Is(err, fs.ErrNotExist): // renamed, most likely
		d.forget(name)
		return nil
	case err != nil && !isBadContent(err):
		// FTP gives the same error for a file that has just been renamed as for a forbidden one, so a recent file is tried twice.
		first := t.retry.failed(now, err, longestPause)
		if (!first || idle >= idleTimeout) && d.set(name, noVersion, unreadable) {
			f.unreadableLogs = append(f.unreadableLogs, t)
		}
		if idle >= idleTimeout || !first && d.remote { // the full scans will try it again
			delete(d.watched, name)
		}
		return nil
	}
	t.retry.succeeded()
	done := true
	if err == nil {
		d.noteMap(t, now)
		done, err = f.queueResult(t, path, idle)
	}
	if done {
		delete(d.watched, name)
	}
	f.recordOutcome(t, path, done, err)
	return nil
}

func (f *Follower) zone(path string) *time.Location {
	if f.ZoneOf != nil {
		return f.ZoneOf(path)
	}
	return f.Zone
}

// queueResult queues a log's result once its match is over, and reports whether the log need not be watched any longer.
// The log of a server's latest map is watched until it ends, because an empty server can write nothing for days.
func (f *Follower) queueResult(t *tail, path string, idle time.Duration) (done bool, err error) {
	closed := !isOpenName(t.file.Name)
	movedOn := closed || f.folder.superseded(t) // the server has left this map
	settled := idle >= settleTime
	done = movedOn && idle >= idleTimeout
	switch {
	case done:
		err = t.log.Close()
	case settled:
		err = t.log.takeEndLine()
	}
	if err != nil {
		return true, err
	}
	over := t.opened() && (idle >= idleTimeout || movedOn && settled)
	if t.log.Ended() { // OLStats goes on for a moment after the EG
		done = over || closed || t.log.Complete()
		over = done || settled
	}
	if !over || t.delivered {
		return done, nil
	}
	t.delivered = true
	result, err := t.log.Result(f.Rules(path))
	if err != nil && f.StoreFrom != nil {
		result = t.log.Withdrawal(err)
	}
	if err == nil || result.Withdrawn {
		f.paths, f.pending = append(f.paths, path), append(f.pending, result)
	}
	f.reportDamage(t, path)
	return done, err
}

// recordOutcome records and logs the outcome of a visit. A refused log is not saved in Memory, so each start names it again.
func (f *Follower) recordOutcome(t *tail, path string, done bool, err error) {
	_, notCounted := errors.AsType[NotCounted](err)
	switch {
	case err == nil:
	case notCounted && !errors.Is(err, ErrFuture), errors.Is(err, ErrEmpty), IsOtherFile(path, err):
		f.Log.Debug().Str("file", path).Msg("not counted: " + err.Error())
	default:
		t.delivered = false // so that a later visit gets the error again, and does not mark the log as finished
		if f.folder.set(t.file.Name, versionOf(t.file), invalid) {
			f.Log.Warn().Err(err).Str("file", path).Msg("skipped this log; it will be read again if it changes")
		}
		return
	}
	if done {
		f.folder.set(t.file.Name, versionOf(t.file), finished)
	}
}

func (f *Follower) reportDamage(t *tail, path string) {
	damage := t.log.Damage()
	for ; t.damage < min(len(damage), maxNamed); t.damage++ {
		f.Log.Warn().Err(damage[t.damage]).Str("file", path).Int("damaged_places", len(damage)).
			Msg("read this log without its damaged part; after correcting the file, use `fairfrag import --replace`")
	}
}

// reportUnreadable names only a few files, because on some servers only the game's user can read any log.
func (f *Follower) reportUnreadable() {
	for i, t := range f.unreadableLogs[:min(len(f.unreadableLogs), maxNamed)] {
		event := f.Log.Error().Err(t.retry.err).Str("file", f.source().Path(t.file.Name))
		if more := len(f.unreadableLogs) - maxNamed; i == maxNamed-1 && more > 0 {
			event.Int("more_files", more)
		}
		event.Msg("cannot read this log; let fairfrag's user read it, and it will be counted")
	}
	f.unreadableLogs = nil
}

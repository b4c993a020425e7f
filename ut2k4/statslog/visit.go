package statslog

import (
	"errors"
	"io/fs"
	"time"
)

const (
	// settling is how long a log without an EG must be still before a sign that it is over is believed.
	settling = time.Second
	// silence is how long such a log must be still when there is no other sign. Should it go on after all,
	// the longer result replaces the first.
	silence = 15 * time.Minute
)

// visit reads what is new in a log, and decides whether to go on watching it.
func (f *Follower) visit(t *tail, now time.Time) {
	d := &f.folder
	d.watched[t.name] = t
	if !t.reading.due(now) {
		return
	}
	err := t.advance(f.Zone, now)
	still := now.Sub(t.written).Abs() // a copied file can be dated in the future
	switch {
	case errors.Is(err, fs.ErrNotExist): // renamed, most likely: the new name is read from its start
		d.forget(t.name)
		return
	case err != nil && !isFault(err):
		t.reading.failed(now, err)
		if d.report(t.name, unreadable) {
			f.unread = append(f.unread, t)
		}
		if still >= silence { // left to the sweeps
			d.known[t.name] = stamp{}
			delete(d.watched, t.name)
		}
		return
	}
	t.reading.mended()
	d.known[t.name] = t.read
	done := true
	if err == nil {
		d.note(t, now)
		done, err = f.judge(t, still)
	}
	f.explain(t, err)
	if done {
		delete(d.watched, t.name)
	}
}

// judge queues a log's result once its match is over, and says whether the log is done with.
// That of a server's latest map never is until it ends: an empty server writes nothing for days.
func (f *Follower) judge(t *tail, still time.Duration) (done bool, err error) {
	left := !isOpenName(t.name) || f.folder.superseded(t)
	switch done = left && still >= silence; {
	case done:
		err = t.log.Close()
	case still >= settling:
		err = t.log.takeEnd()
	}
	if err != nil {
		return true, err
	}
	abandoned := still >= silence || left && still >= settling
	if t.log.Ended() || abandoned && t.opened() && !t.offered {
		t.offered = true
		result, err := t.log.Result(f.Rules(t.path))
		if err == nil {
			f.waiting = append(f.waiting, result)
		}
		return done || t.log.Ended(), err
	}
	return done, nil
}

func (f *Follower) explain(t *tail, err error) {
	_, sound := errors.AsType[NotCounted](err)
	switch {
	case err == nil:
	case sound, errors.Is(err, ErrEmpty), IsStranger(t.path, err):
		f.Log.Debug().Str("file", t.path).Msg("not counted: " + err.Error())
	case f.folder.report(t.name, faulty):
		f.Log.Warn().Err(err).Str("file", t.path).Msg("skipped this log; it will be read again if it changes")
	}
}

// explainUnread names only a few files, for on some servers every log is readable by the game's user alone.
func (f *Follower) explainUnread() {
	const named = 3
	for i, t := range f.unread[:min(len(f.unread), named)] {
		event := f.Log.Error().Err(t.reading.err).Str("file", t.path)
		if more := len(f.unread) - named; i == named-1 && more > 0 {
			event.Int("more_files", more)
		}
		event.Msg("cannot read this log; let fairfrag's user read it, and it will be counted")
	}
	f.unread = nil
}

package statslog

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"time"
)

// tail is one log that is being read as it grows. Its file is open only while a piece is read.
type tail struct {
	name, path string
	log        *Log
	read       stamp     // how far
	start      []byte    // its first bytes, to tell when another map has been written over it
	written    time.Time // when it last changed
	grew       time.Time // when it was last seen to grow after the first reading
	offered    bool      // its result so far has been handed over
	reading    trouble
}

const (
	// settling is how long a log without an EG must be still before a sign that it is over is believed.
	settling = time.Second
	// silence is how long such a log must be still when there is no other sign. Should it go on after all,
	// the longer result replaces the first.
	silence = 15 * time.Minute
)

func (t *tail) opened() bool { return t.log != nil && t.log.game.GameClass != "" }

// server tells the servers in one folder apart.
func (t *tail) server() string {
	if port := Port(t.name); port != 0 {
		return strconv.Itoa(port)
	}
	return "name:" + t.log.server.Name
}

// visit reads what is new in a log, queues its result once it is over, and decides whether to go on watching it.
func (f *Follower) visit(t *tail, now time.Time) {
	d := &f.folder
	d.watched[t.name] = t
	if !t.reading.due(now) {
		return
	}
	err := t.advance(f.Zone, now)
	switch {
	case errors.Is(err, fs.ErrNotExist): // renamed, most likely: the new name is read from its start
		d.forget(t.name)
		return
	case err != nil && !isFault(err):
		if t.reading.failed(now, err) {
			f.Log.Error().Err(err).Str("file", t.path).Msg("cannot read this log; let fairfrag's user read it, and it will be counted")
		}
		return
	}
	t.reading.mended()
	d.known[t.name] = t.read
	if t.opened() {
		d.note(t, now)
	}
	still := now.Sub(t.written).Abs() // a copied file can be dated in the future
	superseded := t.opened() && d.superseded(t)
	closed := still >= settling && !isOpenName(t.name) || still >= silence && (superseded || !t.opened())
	switch {
	case err != nil:
	case t.log.Ended() || closed:
		if err = t.log.Close(); err == nil && (!t.offered || t.log.Ended()) {
			err = f.offer(t)
		}
	case !t.offered && (still >= silence || still >= settling && superseded):
		f.report(t, f.offer(t))
		return
	default:
		return
	}
	f.report(t, err)
	delete(d.watched, t.name)
}

// isFault tells what is wrong with a log's content, which reading it again will not mend.
func isFault(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) || errors.Is(err, ErrLimit)
}

func (f *Follower) offer(t *tail) error {
	t.offered = true
	result, err := t.log.Result(f.Rules(t.path))
	if err == nil {
		f.waiting = append(f.waiting, result)
	}
	return err
}

func (f *Follower) report(t *tail, err error) {
	_, notCounted := errors.AsType[NotCounted](err)
	switch {
	case err == nil:
	case notCounted, errors.Is(err, ErrEmpty), errors.Is(err, ErrForeign) && !hasStockName(t.name): // chat logs share the folder
		f.Log.Debug().Str("file", t.path).Msg("not counted: " + err.Error())
	case !f.folder.skipped[t.name]: // a damaged log that is still growing is read again and again
		f.folder.skipped[t.name] = true
		f.Log.Warn().Err(err).Str("file", t.path).Msg("skipped this log; it will be read again if it changes")
	}
}

// advance reads what the file has gained.
func (t *tail) advance(zone *time.Location, now time.Time) error {
	info, err := os.Stat(t.path)
	if err != nil || t.log != nil && stampOf(info) == t.read {
		return err
	}
	if info.Size() > MaxSize {
		t.read = stampOf(info)
		return errTooLarge
	}
	file, err := Open(t.path)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, 128) // reaches past the time in the NG line
	n, err := file.ReadAt(start, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if t.written = info.ModTime(); t.log != nil {
		t.written, t.grew = now, now // Windows updates the time stamp of an open file late
	}
	if t.log == nil || info.Size() <= t.read.size || !bytes.HasPrefix(start[:n], t.start) {
		t.log, t.read.size = NewLog(zone), 0
	}
	from := t.read.size
	t.start, t.read, t.offered = start[:n], stampOf(info), false
	if _, err = t.log.readFrom(io.NewSectionReader(file, from, info.Size()-from)); err != nil && !isFault(err) {
		t.log = nil
	}
	return err
}

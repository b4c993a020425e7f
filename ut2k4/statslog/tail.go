package statslog

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// overlap is how much of a log is read again before its new part, to tell when another map has been written over it.
const overlap = 4 << 10

// tail is one log that is being read as it grows. Its file is open only while a piece is read.
type tail struct {
	file    logsource.File // as it was last listed
	listed  time.Time      // when that was
	port    int
	log     *Log
	read    stamp     // of the last listing that was read in full
	offset  int64     // bytes in log, which a transfer can leave short of the listed size or take beyond it
	last    []byte    // the overlap that ends at offset
	written time.Time // when it last changed
	grew    time.Time // when it was last seen to grow after the first reading
	offered bool      // its result so far has been handed over
	damage  int       // damaged places that have been reported
	reading backoff
}

func (t *tail) opened() bool { return t.log != nil && t.log.sync().Game.GameClass != "" }

// interrupted is true while the rest of a broken transfer is still to be fetched.
func (t *tail) interrupted() bool { return errors.Is(t.reading.err, logsource.ErrConnection) }

// server tells the servers in one folder apart.
func (t *tail) server() string {
	if t.port != 0 {
		return strconv.Itoa(t.port)
	}
	return "name:" + t.log.sync().Server.Name
}

// opener is the Open of a logsource.Source.
type opener func(file logsource.File, offset int64) (io.ReadCloser, error)

var errOverwritten = errors.New("the file is not the one that was read before")

// advance reads what the file has gained. After a broken transfer, the next call goes on where it stopped.
func (t *tail) advance(open opener, newLog func() *Log, now time.Time) error {
	if stampOf(t.file) == t.read {
		return nil
	}
	if t.file.Size > MaxSize {
		return errTooLarge
	}
	if t.read != noStamp {
		t.written, t.grew = now, now // Windows updates the time stamp of an open file late
	}
	err := errOverwritten
	if t.log != nil && t.file.Size > t.read.size && t.file.Size >= t.offset-int64(len(t.last)) {
		err = t.readOn(open)
	}
	if errors.Is(err, errOverwritten) {
		t.log, t.read, t.offset, t.last, t.damage = newLog(), noStamp, 0, nil, 0
		err = t.readOn(open)
	}
	if err == nil {
		t.read = stampOf(t.file)
	}
	return err
}

func (t *tail) readOn(open opener) error {
	content, err := open(t.file, t.offset-int64(len(t.last)))
	if err != nil {
		return err
	}
	defer content.Close()
	again := make([]byte, len(t.last))
	switch _, err := io.ReadFull(content, again); {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, logsource.ErrConnection):
		return err
	case err != nil, !bytes.Equal(again, t.last):
		return errOverwritten
	}
	_, err = t.log.ReadFrom(io.TeeReader(content, t))
	return err
}

// Write notes the bytes that go into the log.
func (t *tail) Write(p []byte) (int, error) {
	t.offset, t.offered = t.offset+int64(len(p)), false
	fresh := p[max(0, len(p)-overlap):]
	kept := t.last[max(0, len(t.last)+len(fresh)-overlap):]
	t.last = append(append(t.last[:0], kept...), fresh...)
	return len(p), nil
}

// isFault tells what is wrong with a log's content, which reading it again will not mend.
func isFault(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) || errors.Is(err, ErrLimit)
}

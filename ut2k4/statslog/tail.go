package statslog

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// overlap is how much of a log is read again before its new part, to notice when another map has been written over it.
const overlap = 4 << 10

// tail is one log that is being read as it grows. Its file is open only while a piece is read.
type tail struct {
	file      logsource.File // as it was last listed
	listed    time.Time      // when that was
	port      int
	log       *Log
	read      fileVersion // the latest version that was read to its end
	offset    int64       // how many bytes have gone into log; this can be less or more than the listed size
	last      []byte      // the overlap that ends at offset
	written   time.Time   // when it last changed
	grew      time.Time   // when it was last seen to grow after the first reading
	delivered bool        // its present result has been queued for the store
	damage    int         // damaged places that have been reported
	retry     backoff
}

// opened reports whether the log's NG line has been read.
func (t *tail) opened() bool { return t.log != nil && t.log.sync().Game.GameClass != "" }

// interrupted reports whether the rest of a broken transfer is still to be fetched.
func (t *tail) interrupted() bool { return errors.Is(t.retry.err, logsource.ErrConnection) }

// server identifies the server that writes the log, among those that share the folder.
func (t *tail) server() string {
	if t.port != 0 {
		return strconv.Itoa(t.port)
	}
	return "name:" + t.log.sync().Server.Name
}

// opener is the Open of a logsource.Source.
type opener func(file logsource.File, offset int64) (io.ReadCloser, error)

var errOverwritten = errors.New("the file is not the one that was read before")

// advance reads what has been added to the file. After a broken transfer, the next call goes on where it stopped.
func (t *tail) advance(open opener, newLog func() *Log, now time.Time) error {
	if versionOf(t.file) == t.read {
		return nil
	}
	if t.file.Size > MaxSize {
		return errTooLarge
	}
	if t.read != noVersion {
		t.written, t.grew = now, now // Windows updates the time stamp of an open file late
	}
	err := errOverwritten
	if t.log != nil && t.file.Size > t.read.size && t.file.Size >= t.offset-int64(len(t.last)) {
		err = t.readNew(open)
	}
	if errors.Is(err, errOverwritten) {
		t.log, t.read, t.offset, t.last, t.damage = newLog(), noVersion, 0, nil, 0
		err = t.readNew(open)
	}
	if err == nil {
		t.read = versionOf(t.file)
	}
	return err
}

// readNew checks the overlap, and passes the rest of the file to the log.
func (t *tail) readNew(open opener) error {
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

// Write updates the offset and the overlap with the bytes that go into the log.
func (t *tail) Write(p []byte) (int, error) {
	t.offset, t.delivered = t.offset+int64(len(p)), false
	fresh := p[max(0, len(p)-overlap):]
	kept := t.last[max(0, len(t.last)+len(fresh)-overlap):]
	t.last = append(append(t.last[:0], kept...), fresh...)
	return len(p), nil
}

// isBadContent reports whether err concerns a log's content, so that trying again would not help.
func isBadContent(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) || errors.Is(err, ErrLimit)
}

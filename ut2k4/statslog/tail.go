package statslog

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"
	"time"
)

// tail is one log that is being read as it grows. Its file is open only while a piece is read.
type tail struct {
	name, path string
	port       int
	log        *Log
	read       stamp     // how far
	start      []byte    // its first bytes, to tell when another map has been written over it
	written    time.Time // when it last changed
	grew       time.Time // when it was last seen to grow after the first reading
	offered    bool      // its result so far has been handed over
	reading    trouble
}

func (t *tail) opened() bool { return t.log != nil && t.log.game.GameClass != "" }

// server tells the servers in one folder apart.
func (t *tail) server() string {
	if t.port != 0 {
		return strconv.Itoa(t.port)
	}
	return "name:" + t.log.server.Name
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
	if _, err = t.log.ReadFrom(io.NewSectionReader(file, from, info.Size()-from)); err != nil && !isFault(err) {
		t.log = nil
	}
	return err
}

// isFault tells what is wrong with a log's content, which reading it again will not mend.
func isFault(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) || errors.Is(err, ErrLimit)
}

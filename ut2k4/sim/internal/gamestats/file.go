package gamestats

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
)

// blockSize is the size of the engine's write buffer.
const blockSize = 4096

// logFile is the engine's FileLog. It has a .tmp name while it is open.
type logFile struct {
	format  model.Logs
	file    *os.File // nil if logging is off, and after closing
	path    string   // without .tmp
	pending []byte   // not written yet
	err     error    // the first failure
}

func (f *logFile) create(path string) {
	f.path = path
	f.file, f.err = os.Create(path + ".tmp")
}

func (f *logFile) keepError(err error) { f.err = cmp.Or(f.err, err) }

func (f *logFile) put(text string) {
	if f.format.UTF8 {
		f.pending = append(f.pending, text...)
	} else {
		f.pending = script.AppendLatin1(f.pending, text)
	}
}

func (f *logFile) endLine() {
	if f.format.CRLF {
		f.pending = append(f.pending, '\r')
	}
	f.pending = append(f.pending, '\n')
}

// flush writes the pending bytes, but only whole blocks if the file is buffered.
func (f *logFile) flush() {
	n := len(f.pending)
	if f.format.Buffered {
		n -= n % blockSize
	}
	f.write(n)
}

func (f *logFile) write(n int) {
	if n > 0 {
		_, err := f.file.Write(f.pending[:n])
		f.keepError(err)
		f.pending = append(f.pending[:0], f.pending[n:]...)
	}
}

func (f *logFile) close(modified time.Time, rename bool) {
	if f.file == nil {
		return
	}
	f.write(len(f.pending))
	name := f.file.Name()
	f.keepError(errors.Join(f.file.Close(), os.Chtimes(name, time.Time{}, modified)))
	if rename {
		f.keepError(os.Rename(name, f.path))
	}
	f.file = nil
}

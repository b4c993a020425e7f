package sim

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const logBlock = 4096

// logFile is the engine's FileLog. Its failures are kept for Server.Close.
type logFile struct {
	s       *Server
	file    *os.File // nil where logging is off, and after closing
	path    string   // without .tmp
	pending []byte
}

func (s *Server) wallClock() time.Time {
	if s.cfg.Now != nil {
		return s.cfg.Now()
	}
	return s.now.Add(s.fraction)
}

func (f *logFile) create(s *Server) {
	f.s = s
	if s.cfg.LogDir == "" {
		return
	}
	f.path = filepath.Join(s.cfg.LogDir, fmt.Sprintf("Stats_%d_%s.log", s.cfg.Port, s.wallClock().Format("2006_01_02_15_04_05")))
	var err error
	f.file, err = os.Create(f.path + ".tmp")
	f.check(err)
}

func (f *logFile) check(err error) { f.s.err = cmp.Or(f.s.err, err) }

func (f *logFile) put(text string) {
	if f.s.cfg.UTF8 {
		f.pending = append(f.pending, text...)
	} else {
		f.pending = appendLatin1(f.pending, text)
	}
}

func (f *logFile) endLine() {
	if f.s.cfg.CRLF {
		f.pending = append(f.pending, '\r')
	}
	f.pending = append(f.pending, '\n')
}

// flush writes what a reader may see by now.
func (f *logFile) flush() {
	n := len(f.pending)
	if f.s.cfg.Buffered {
		n -= n % logBlock
	}
	f.write(n)
}

func (f *logFile) write(n int) {
	if n > 0 {
		_, err := f.file.Write(f.pending[:n])
		f.check(err)
		f.pending = append(f.pending[:0], f.pending[n:]...)
	}
}

func (f *logFile) close() { f.closeAs(!f.s.cfg.KeepTmp) }

func (f *logFile) closeAs(renamed bool) {
	if f.file == nil {
		return
	}
	f.write(len(f.pending))
	name := f.file.Name()
	f.check(errors.Join(f.file.Close(), os.Chtimes(name, time.Time{}, f.s.wallClock())))
	if renamed {
		f.check(os.Rename(name, f.path))
	}
	f.file = nil
}

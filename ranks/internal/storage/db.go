// Package storage is the bbolt file: its buckets and records, its migrations, and what damage looks like.
package storage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// MetaBucket holds single records, each under its name.
	MetaBucket = "fairfrag"
	formatKey  = "format" // plain text without a checksum, so that every version can read it

	lockWait = 200 * time.Millisecond
	pageSize = 16 << 10  // of a new file; a result would waste a third of a page of 4 KiB
	growBy   = 256 << 10 // bbolt would add 16 MiB at a time
)

// A Mode says how a file is opened.
type Mode int

// The modes.
const (
	ReadWrite Mode = iota // creates a file that is missing, and migrates one of an older format
	ReadOnly
	Salvage // ReadOnly, for a file that may be cut short
)

// A DB is an open file.
type DB struct {
	path   string
	bolt   *bbolt.DB
	file   *os.File
	format int
	words  wordCache

	temporary bool                  // a copy, which Close deletes
	stuck     atomic.Bool           // bbolt panicked while it held its own locks
	fault     atomic.Pointer[error] // the latest damage or bug that a transaction met
}

// Open opens the file at path. It reads none of the history, unless that has to be migrated.
func Open(path string, mode Mode) (*DB, error) {
	db, err := open(path, mode)
	if err != nil {
		return nil, explain(path, err)
	}
	if mode == ReadWrite && db.Outdated() {
		if err := db.keepCopy(); err != nil {
			return nil, errors.Join(err, db.Close())
		}
		if err := db.migrate(); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return db, nil
}

func open(path string, mode Mode) (*DB, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && mode == ReadWrite:
		if err := create(path); err != nil {
			return nil, err
		}
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case info.Size() == 0:
		return nil, errEmpty
	case mode == ReadWrite: // Opening for writing reads pages that may be missing, and can write, so look first.
		db, err := openBolt(path, ReadOnly)
		if err != nil {
			return nil, err
		}
		db.bolt.Close()
	}
	return openBolt(path, mode)
}

// create makes the file under another name first, so that a kill or a full disk leaves no half of one.
func create(path string) error {
	if target, err := os.Readlink(path); err == nil && filepath.IsAbs(target) {
		path = target
	} else if err == nil {
		path = filepath.Join(filepath.Dir(path), target)
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err // its path is that of the temporary file
	}
	defer os.Remove(file.Name())
	file.Close()
	bolt, err := bbolt.Open(file.Name(), 0o600, &bbolt.Options{PageSize: pageSize})
	if err != nil {
		return err
	}
	if err := errors.Join(bolt.Update(func(tx *bbolt.Tx) error { return setFormat(tx, Format) }), bolt.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces the file of a process that was quicker. Not every disk has links.
	if err := os.Link(file.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(file.Name(), path)
}

func setFormat(tx *bbolt.Tx, format int) error {
	meta, err := tx.CreateBucketIfNotExists([]byte(MetaBucket))
	if err != nil {
		return err
	}
	return meta.Put([]byte(formatKey), []byte(strconv.Itoa(format)))
}

func openBolt(path string, mode Mode) (*DB, error) {
	db := &DB{path: path}
	opts := &bbolt.Options{Timeout: lockWait, ReadOnly: mode != ReadWrite}
	if runtime.GOOS != "windows" && strconv.IntSize == 64 { // on Windows the file would grow to this size
		// To map more of a file that has grown, bbolt waits for a backup to end, and keeps all readers out meanwhile.
		opts.InitialMmapSize = math.MaxInt32
	}
	opts.OpenFile = func(name string, flag int, perm os.FileMode) (_ *os.File, err error) {
		db.file, err = os.OpenFile(name, flag&^os.O_CREATE, perm)
		return db.file, err
	}
	err := guard(func() (err error) {
		if db.bolt, err = bbolt.Open(path, 0o600, opts); err != nil {
			return openError(err)
		}
		db.bolt.AllocSize = growBy
		return db.bolt.View(func(tx *bbolt.Tx) error {
			if err := db.checkSize(tx); err != nil && mode != Salvage {
				return err
			}
			return db.readFormat(tx)
		})
	})
	switch {
	case err == nil:
		return db, nil
	case db.bolt != nil:
		db.bolt.Close()
	case db.file != nil:
		db.file.Close() // bbolt leaves it open when it panics
	}
	return nil, err
}

// openError sorts the errors of bbolt.Open. Those about the content have no common type.
func openError(err error) error {
	var system interface{ Timeout() bool } // *fs.PathError and syscall.Errno
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return ErrLocked
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrVersionMismatch):
		return errForeign
	case errors.As(err, &system):
		return err
	default:
		return fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
}

func (db *DB) checkSize(tx *bbolt.Tx) error {
	info, err := db.file.Stat()
	if err == nil && info.Size() < tx.Size() {
		return fmt.Errorf("%w (cut short at %d of %d bytes)", ErrDamaged, info.Size(), tx.Size())
	}
	return err
}

// checkFreePages keeps a write from a file whose list of free pages is too long to be true. bbolt trusts the length
// of a page that it frees, so one damaged byte there can have it free, and later overwrite, all the pages that follow.
func (db *DB) checkFreePages(tx *bbolt.Tx) error {
	if stats := db.bolt.Stats(); int64(stats.FreePageN+stats.PendingPageN)*int64(db.bolt.Info().PageSize) > tx.Size() {
		return fmt.Errorf("%w (more pages are free than it has)", ErrDamaged)
	}
	return nil
}

func (db *DB) readFormat(tx *bbolt.Tx) (err error) {
	meta := tx.Bucket([]byte(MetaBucket))
	if meta == nil {
		return errForeign
	}
	switch db.format, err = strconv.Atoi(string(meta.Get([]byte(formatKey)))); {
	case err != nil || db.format < 1:
		return errUnreadable
	case db.format > Format:
		return fmt.Errorf("%w (format %d, and this one reads up to %d)", ErrNewer, db.format, Format)
	}
	return nil
}

// checkPath makes sure that the path still leads to the open file.
func (db *DB) checkPath() error {
	opened, err := db.file.Stat()
	if err != nil || db.temporary {
		return nil //nolint:nilerr // the file is closed, which the transaction reports
	}
	if named, err := os.Stat(db.path); errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(opened, named) {
		return errReplaced
	}
	return nil
}

// Check reports that the file was deleted, replaced or cut short, or that a transaction has met damage or a bug.
func (db *DB) Check() error {
	err := db.View(func(tx *Tx) error {
		tx.Fail(db.checkPath())
		tx.Fail(db.checkSize(tx.bolt))
		return nil
	})
	if fault := db.fault.Load(); err == nil && fault != nil {
		return *fault
	}
	return err
}

// Backup writes the file as it is at one moment.
func (db *DB) Backup(w io.Writer) error {
	return db.View(func(tx *Tx) error {
		if _, err := tx.bolt.WriteTo(w); err != nil {
			return fmt.Errorf("copying database %s: %w", db.path, err)
		}
		return nil
	})
}

// WritableCopy returns a temporary copy in the present format, for a reader who must leave the file as it is.
func (db *DB) WritableCopy() (*DB, error) {
	file, err := os.CreateTemp("", "fairfrag-*.db")
	if err != nil {
		return nil, fmt.Errorf("database %s is of an older version, and is read through a temporary copy: %w", db.path, err)
	}
	var copied *DB
	if err = errors.Join(db.Backup(file), file.Close()); err == nil {
		copied, err = openBolt(file.Name(), ReadWrite)
		err = explain(db.path, err)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	copied.path, copied.temporary, copied.bolt.NoSync = db.path, true, true
	if err := copied.migrate(); err != nil {
		return nil, errors.Join(err, copied.Close())
	}
	return copied, nil
}

// Close closes the file.
func (db *DB) Close() error {
	if db.stuck.Load() {
		return explain(db.path, errReplaced)
	}
	err := db.bolt.Close()
	if db.temporary {
		err = errors.Join(err, os.Remove(db.file.Name()))
	}
	return explain(db.path, err)
}

// Bolt is for tests, which switch off syncing and limit the file's size.
func (db *DB) Bolt() *bbolt.DB { return db.bolt }

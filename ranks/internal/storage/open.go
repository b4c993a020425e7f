package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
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
	Salvage // like ReadOnly, but accepts a file that is cut short
)

// Open opens the file at path. It reads none of the history, unless that has to be migrated.
func Open(path string, mode Mode) (*DB, error) {
	db, err := open(path, mode)
	if err != nil {
		return nil, explain(path, err)
	}
	if mode == ReadWrite && db.outdated() {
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
	case mode == ReadWrite: // Opening a damaged or foreign file for writing could change it, so check it read-only first.
		db, err := openBolt(path, ReadOnly)
		if err != nil {
			return nil, err
		}
		db.bolt.Close()
	}
	return openBolt(path, mode)
}

// create writes the file under another name first, so that a kill or a full disk cannot leave a partial one.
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
	// Unlike a rename, a link never replaces the file of a process that was quicker. Not every file system has links.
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

// openError translates an error of bbolt.Open. Its errors about a file's content have no common type, so they are the default.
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

// Package storage reads and writes the bbolt file. It encodes records, migrates older formats and detects damage.
package storage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"go.etcd.io/bbolt"
)

const (
	// MetaBucket holds single records, each under its name.
	MetaBucket = "fairfrag"
	formatKey  = "format" // plain text without a checksum, so that every version can read it
)

// A DB is an open file.
type DB struct {
	path   string
	bolt   *bbolt.DB
	file   *os.File
	format int
	words  wordCache

	temporary  bool                  // a copy, which Close deletes
	stuck      atomic.Bool           // bbolt panicked while it held its own locks, so any further call would hang
	lastDamage atomic.Pointer[error] // the latest error of a transaction that was ErrDamaged or ErrBug
}

func (db *DB) checkSize(tx *bbolt.Tx) error {
	info, err := db.file.Stat()
	if err == nil && info.Size() < tx.Size() {
		return fmt.Errorf("%w (cut short at %d of %d bytes)", ErrDamaged, info.Size(), tx.Size())
	}
	return err
}

// checkFreePages refuses to write to a file that claims more free pages than it has.
// bbolt trusts the length of a page that it frees, so one damaged byte there can make it free,
// and later overwrite, all the pages that follow.
func (db *DB) checkFreePages(tx *bbolt.Tx) error {
	if stats := db.bolt.Stats(); int64(stats.FreePageN+stats.PendingPageN)*int64(db.bolt.Info().PageSize) > tx.Size() {
		return fmt.Errorf("%w (more pages are free than it has)", ErrDamaged)
	}
	return nil
}

// checkPath returns an error if the open file is no longer the one at its path.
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

// Check returns an error if the file was deleted, replaced or cut short, or if a transaction has met damage or a bug.
func (db *DB) Check() error {
	err := db.View(func(tx *Tx) error {
		tx.Fail(db.checkPath())
		tx.Fail(db.checkSize(tx.bolt))
		return nil
	})
	if last := db.lastDamage.Load(); err == nil && last != nil {
		return *last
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

// WritableCopy returns a temporary copy in the present format, for a read-only store that must migrate or rebuild.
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

// Bolt returns the bbolt database. It is for tests, which switch off syncing and limit the file's size.
func (db *DB) Bolt() *bbolt.DB { return db.bolt }

package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/fairfrag/fairfrag/internal/atomicfile"
)

// migrations[n] converts a file from format n+1 to the next. Add new ones at the end, and never remove one.
var migrations = [...]func(*Tx){migrateFormat1}

// Format is the format that this version writes, of files and of exports.
const Format = len(migrations) + 1

// outdated reports whether the file is of an older format.
func (db *DB) outdated() bool { return db.format < Format }

// migrate runs each migration in one transaction, so a kill leaves the file complete in one format or the next.
func (db *DB) migrate() error {
	for ; db.outdated(); db.format++ {
		err := db.Update(func(tx *Tx) error {
			migrations[db.format-1](tx)
			tx.Fail(setFormat(tx.bolt, db.format+1))
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// keepCopy saves a copy of the file in the same folder. It never replaces an earlier copy.
func (db *DB) keepCopy() error {
	path := fmt.Sprintf("%s.format%d", db.path, db.format)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return err
		}
		if db.sameAs(path) { // from a migration that was interrupted
			return nil
		}
		path = fmt.Sprintf("%s.format%d-%d", db.path, db.format, n)
	}
	if err := atomicfile.Write(path, nil, func(file *os.File) error { return db.Backup(file) }); err != nil {
		return fmt.Errorf("database %s was not upgraded, because no copy of it could be kept: %w", db.path, err)
	}
	return nil
}

// sameAs reports whether the file at path is a copy of the present state, going by its last transaction and its size.
func (db *DB) sameAs(path string) bool {
	other, err := open(path, ReadOnly)
	if err != nil {
		return false
	}
	defer other.Close()
	stamp := func(tx *Tx) [2]int64 { return [2]int64{int64(tx.bolt.ID()), tx.bolt.Size()} }
	ours, ourErr := Read(db, stamp)
	theirs, theirErr := Read(other, stamp)
	return ourErr == nil && theirErr == nil && ours == theirs
}

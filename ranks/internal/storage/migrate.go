package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/fairfrag/fairfrag/internal/atomicfile"
)

// migrations[n] takes a file from format n+1 to the next. The list only ever grows at its end.
var migrations = [...]func(*Tx){migrateFormat1}

// Format is the format that this version writes, of files and of exports.
const Format = len(migrations) + 1

// Outdated reports whether the file is of an older format.
func (db *DB) Outdated() bool { return db.format < Format }

// migrate takes each step in one transaction, so a kill leaves the file whole in one format or the next.
func (db *DB) migrate() error {
	for ; db.Outdated(); db.format++ {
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

// keepCopy saves the file as it is, beside it. It never replaces an earlier copy.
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
	var stamps [2][2]int64
	for i, file := range []*DB{db, other} {
		err = errors.Join(err, file.View(func(tx *Tx) error {
			stamps[i] = [2]int64{int64(tx.bolt.ID()), tx.bolt.Size()}
			return nil
		}))
	}
	return err == nil && stamps[0] == stamps[1]
}

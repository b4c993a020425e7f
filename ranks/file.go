package ranks

import (
	"cmp"
	"io"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// The functions in this file read a database of any format without changing it. They return ErrLocked
// while a Store has it open for writing.

func withFile(path string, mode storage.Mode, use func(*storage.DB) error) error {
	db, err := storage.Open(path, mode)
	if err != nil {
		return err
	}
	defer db.Close()
	return use(db)
}

// ExportFile is Store.Export for a file that is not open. It also reads one that is too damaged for Open.
func ExportFile(path string, w io.Writer) error {
	return withFile(path, storage.Salvage, func(db *storage.DB) error { return cmp.Or(export(db, w), db.Check()) })
}

// BackupFile is Store.Backup for a file that is not open.
func BackupFile(path string, w io.Writer) error {
	return withFile(path, storage.ReadOnly, func(db *storage.DB) error { return db.Backup(w) })
}

// VerifyFile reads every record of a file, and returns the first damage that it meets.
func VerifyFile(path string) error { return withFile(path, storage.ReadOnly, (*storage.DB).Verify) }

// CountMatches returns how many matches a file holds, void ones included.
func CountMatches(path string) (matches int, err error) {
	err = withFile(path, storage.ReadOnly, func(db *storage.DB) (err error) {
		matches, err = storage.Read(db, (*storage.Tx).ResultCount)
		return err
	})
	return matches, err
}

// Package backup copies a database to a file, and back.
package backup

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ranks"
)

// Write copies ranking, whose file is database, to path. It replaces an earlier backup there, and nothing else.
func Write(ranking control.Ranking, database, path string) error {
	replaceable := func(path string) error {
		if atomicfile.Same(path, database) {
			return fmt.Errorf("%s is the database itself", path)
		}
		earlier, err := ranks.Open(path, ranks.Options{ReadOnly: true})
		if err != nil {
			return fmt.Errorf("%s is not an earlier backup, or is in use", path)
		}
		return earlier.Close()
	}
	return atomicfile.Write(path, replaceable, func(file *os.File) error {
		if err := ranking.Backup(file); err != nil {
			return err
		}
		if readBack(file.Name()) != nil { // it must not replace a sound backup
			return fmt.Errorf("%s is %w; keep your earlier backups, and save what can be read with `fairfrag export > FILE`", database, ranks.ErrDamaged)
		}
		return nil
	})
}

// Restore makes database a copy of the backup at path. It returns where it kept the database that was there, if any.
func Restore(path, database string, now time.Time) (kept string, err error) {
	if atomicfile.Same(path, database) {
		return "", fmt.Errorf("%s is the database itself: name a backup", path)
	}
	if err := readBack(path); err != nil {
		return "", fmt.Errorf("nothing was restored, for the backup cannot be read: %w", err)
	}
	if _, err := os.Stat(database); errors.Is(err, fs.ErrNotExist) {
		return "", copyFile(path, database, os.O_CREATE|os.O_EXCL)
	}
	switch current, err := ranks.Open(database, ranks.Options{}); {
	case errors.Is(err, ranks.ErrLocked):
		return "", fmt.Errorf("%s is %w: stop `fairfrag run`, and try again", database, ranks.ErrLocked)
	case err == nil: // any other fault is what a restore is for
		if err := current.Close(); err != nil {
			return "", err
		}
	}
	kept = database + now.Format(".before-2006-01-02-150405")
	if err := copyFile(database, kept, os.O_CREATE|os.O_EXCL); err != nil {
		return "", fmt.Errorf("nothing was restored, for no copy of the database could be kept: %w", err)
	}
	return kept, copyFile(path, database, os.O_TRUNC) // in place, so that it keeps its owner
}

func readBack(path string) error {
	store, err := ranks.Open(path, ranks.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer store.Close()
	return store.Each(func(ranks.Result, []ranks.PlayerID) error { return nil })
}

func copyFile(from, to string, flags int) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|flags, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}

// Package backup writes a database to a file, as a copy or as an export, and puts a copy back.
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

// Write copies database to path. It replaces an earlier backup there, and nothing else.
// Without force, it does not replace one that holds more matches.
func Write(database, path string, force bool) error {
	earlier := 0
	replaceable := func(path string) (err error) {
		if atomicfile.Same(path, database) {
			return fmt.Errorf("%s is the database itself", path)
		}
		if earlier, err = ranks.CountMatches(path); errors.Is(err, ranks.ErrLocked) {
			return fmt.Errorf("%s is in use", path)
		} else if err != nil {
			return fmt.Errorf("%s is not an earlier backup, or is damaged", path)
		}
		return nil
	}
	return atomicfile.Write(path, replaceable, func(file *os.File) error {
		if err := control.Backup(database, file); err != nil {
			return err
		}
		if err := ranks.VerifyFile(file.Name()); errors.Is(err, ranks.ErrDamaged) { // A damaged copy must not replace a good one.
			return fmt.Errorf("%s is %w; keep your earlier backups, and save what can be read with `fairfrag export FILE`", database, ranks.ErrDamaged)
		} else if err != nil {
			return err
		}
		matches, err := ranks.CountMatches(file.Name())
		if err != nil || force {
			return err
		}
		return checkNoFewer(database, matches, earlier)
	})
}

// checkNoFewer refuses to replace a file that holds more matches than the database. Matches are never deleted,
// so the database must have been lost, or be the wrong one.
func checkNoFewer(database string, matches, earlier int) error {
	if matches < earlier {
		return fmt.Errorf("it holds %d matches, and %s has only %d; give another file name, or --force to replace it", earlier, database, matches)
	}
	return nil
}

// Restore makes database a copy of the backup at path. It returns where it kept the database that was there, if any.
func Restore(path, database string, now time.Time) (kept string, err error) {
	if atomicfile.Same(path, database) {
		return "", fmt.Errorf("%s is the database itself: name a backup", path)
	}
	if err := ranks.VerifyFile(path); err != nil {
		return "", fmt.Errorf("nothing was restored: %w", badBackup(path, err))
	}
	if _, err := ranks.CountMatches(database); errors.Is(err, ranks.ErrLocked) { // Any other error is a reason to restore.
		return "", fmt.Errorf("%s is %w: stop `fairfrag run`, and try again", database, ranks.ErrLocked)
	} else if !errors.Is(err, fs.ErrNotExist) {
		kept = database + now.Format(".before-2006-01-02-150405")
		if err := copyFile(database, kept, func(string) error { return fmt.Errorf("%s exists", kept) }); err != nil {
			return "", fmt.Errorf("nothing was restored, because no copy of the database could be kept: %w", err)
		}
	}
	return kept, copyFile(path, database, func(string) error { return nil })
}

// badBackup rewords an error about a backup file. Those of package ranks advise restoring a backup.
func badBackup(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr
	}
	if errors.Is(err, ranks.ErrLocked) || errors.Is(err, ranks.ErrNewer) || errors.Is(err, ranks.ErrBug) {
		return err
	}
	return fmt.Errorf("%s is damaged, or is not a backup; try an earlier one, or use `fairfrag import` for an export", path)
}

func copyFile(from, to string, replaceable func(string) error) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomicfile.Write(to, replaceable, func(file *os.File) error {
		_, err := io.Copy(file, source)
		return err
	})
}

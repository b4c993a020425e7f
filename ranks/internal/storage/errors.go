package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	bolterrors "go.etcd.io/bbolt/errors"
)

// Package ranks exports and documents these.
var (
	ErrLocked  = errors.New("in use by another process")
	ErrNewer   = errors.New("written by a newer version of fairfrag")
	ErrDamaged = errors.New("damaged")
	ErrBug     = errors.New("a bug in fairfrag")
)

var (
	errForeign    = errors.New("not a fairfrag database, or damaged at its start")
	errFolder     = errors.New("a folder, not a file")
	errEmpty      = errors.New("an empty file")
	errUnreadable = fmt.Errorf("%w (a record is missing or fails its checksum)", ErrDamaged)
	errReplaced   = fmt.Errorf("%w (deleted, emptied or replaced while in use)", ErrDamaged)
)

// explain adds the path of the file to err, and what the admin should do about it.
func explain(path string, err error) error {
	var next string
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bolterrors.ErrDatabaseNotOpen), errors.Is(err, bolterrors.ErrTxNotWritable), errors.Is(err, bolterrors.ErrDatabaseReadOnly):
		return fmt.Errorf("database %s: %w", path, err) // The admin can do nothing about these.
	case errors.Is(err, ErrBug):
		next = "nothing stored is lost, so please report this message"
	case errors.Is(err, ErrLocked):
		next = "wait for that one to finish, or stop it"
	case errors.Is(err, ErrNewer):
		next = "it was left untouched, so use that version or a later one"
	case errors.Is(err, errReplaced):
		next = "try `fairfrag backup FILE` before you stop fairfrag, then restore that or an earlier backup"
	case errors.Is(err, ErrDamaged):
		next = "restore a backup, or move the file away and import the logs again (`fairfrag export FILE` saves what can still be read)"
	case errors.Is(err, errForeign):
		next = "it was left untouched, so check the path or restore a backup"
	case errors.Is(err, errEmpty):
		next = "restore a backup, or delete the file to start afresh"
	case errors.Is(err, errFolder):
		next = "give the path of a file, such as fairfrag.db in that folder"
	case errors.Is(err, fs.ErrNotExist):
		next = "check the path; `fairfrag import` and `fairfrag run` create the file, but not its folder"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		next = "let this user read and write the file and its folder"
	default:
		next = "nothing stored is lost, so check that the disk has room and can be written to, and try again"
	}
	return fmt.Errorf("database %s: %w; %s", path, err, next)
}

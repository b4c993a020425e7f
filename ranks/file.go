package ranks

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// format numbers the layout of everything but the summary, and of exports.
const format = 1

// lockWait is how long Open waits for another process to let go of the file.
const lockWait = 200 * time.Millisecond

var (
	metaBucket     = []byte("fairfrag")
	resultsBucket  = []byte("results") // its sequence is the number of results
	startsBucket   = []byte("starts")
	personasBucket = []byte("personas") // its sequence is the number of personas
	mergesBucket   = []byte("merges")
	hiddenBucket   = []byte("hidden")
	linksBucket    = []byte("links")
	summaryBucket  = []byte("summary")

	truthBuckets = [][]byte{metaBucket, resultsBucket, startsBucket, personasBucket, mergesBucket, hiddenBucket, linksBucket}

	formatKey  = []byte("format")
	rulesKey   = []byte("rules")
	summaryKey = []byte("summary") // says what the summary was made with; absent while it is out of date
)

// guard turns bbolt's ways of reporting a bad page, a panic or a fault in the mapped file, into ErrDamaged.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w (%.120s)", ErrDamaged, fmt.Sprint(cause))
		}
	}()
	return f()
}

// boltFile is a database and the handle that bbolt has it open with.
type boltFile struct {
	*bbolt.DB
	raw *os.File
}

// openFile opens path and makes sure that it is empty or a database that this version understands.
func openFile(path string, readOnly bool) (*boltFile, error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return nil, errFolder
	case err == nil && info.Size() > 0:
		// Opening for writing reads pages that may be missing, and can write: look first.
		db, err := openBolt(path, true)
		if err != nil || readOnly {
			return db, err
		}
		if err := db.Close(); err != nil {
			return nil, err
		}
		return openBolt(path, false)
	case readOnly && err == nil:
		return nil, errEmpty
	case readOnly:
		return nil, err
	}
	db, err := openBolt(path, false)
	if err != nil && !errors.Is(err, ErrLocked) {
		// A full disk leaves part of a header, which would pass for damage once there is room again.
		if info, statErr := os.Stat(path); statErr == nil && info.Size() < 4*int64(os.Getpagesize()) {
			_ = os.Truncate(path, 0) // err is the one to report
		}
	}
	return db, err
}

func openBolt(path string, readOnly bool) (*boltFile, error) {
	var db *bbolt.DB
	var file *os.File
	opts := &bbolt.Options{Timeout: lockWait, ReadOnly: readOnly, NoStatistics: true}
	if !readOnly {
		opts.InitialMmapSize = 2 << 20 // a first import would copy its whole batch at each doubling from 32 KiB
	}
	opts.OpenFile = func(name string, flag int, perm os.FileMode) (f *os.File, err error) {
		file, err = os.OpenFile(name, flag, perm)
		return file, err
	}
	err := guard(func() (err error) {
		if db, err = bbolt.Open(path, 0o600, opts); err != nil {
			return openFault(err)
		}
		return db.View(func(tx *bbolt.Tx) error { return inspect(tx, file) })
	})
	switch {
	case err == nil:
		return &boltFile{db, file}, nil
	case db != nil:
		db.Close()
	case file != nil:
		file.Close() // bbolt leaves it open when it panics
	}
	return nil, err
}

// openFault sorts the errors of bbolt.Open. Those about the content have no common type.
func openFault(err error) error {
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

func inspect(tx *bbolt.Tx, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < tx.Size() {
		return fmt.Errorf("%w (cut short at %d of %d bytes)", ErrDamaged, info.Size(), tx.Size())
	}
	if _, err := checkPage(tx, file, int(tx.Cursor().Bucket().Root())); err != nil { // opening a bucket trusts this one
		return err
	}
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		if tx.ID() > 1 { // bbolt starts a file at transaction 1
			return errForeign
		}
		return nil
	}
	switch stored, err := strconv.Atoi(string(meta.Get(formatKey))); {
	case err != nil:
		return errUnreadable
	case stored > format:
		return fmt.Errorf("%w (format %d, and this one reads up to %d)", ErrNewer, stored, format)
	}
	for _, name := range truthBuckets {
		if tx.Bucket(name) == nil {
			return errUnreadable
		}
	}
	return nil
}

func layOut(tx *bbolt.Tx) error {
	for _, name := range truthBuckets {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(format)))
}

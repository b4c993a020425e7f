package storage

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"go.etcd.io/bbolt"
)

// A Tx is a transaction. Its methods return no errors. Instead it remembers the first one, as a bufio.Writer does:
// a value that cannot be read seems to be missing, nothing is committed, and View or Update returns the error.
type Tx struct {
	db      *DB
	bolt    *bbolt.Tx
	err     error
	buckets map[string]*Bucket
	written int
	buffer  []byte // for Encode

	wordNumbers map[string]uint32
	newWords    newWords
}

// View runs f on a snapshot of the file. It does not wait for writers.
func (db *DB) View(f func(*Tx) error) error { return db.transact(false, f) }

// Read returns what f reads from a snapshot of the file.
func Read[T any](db *DB, f func(*Tx) T) (value T, err error) {
	err = db.View(func(tx *Tx) error {
		value = f(tx)
		return nil
	})
	return value, err
}

// Update runs f, and commits all that it wrote or nothing.
func (db *DB) Update(f func(*Tx) error) error {
	if err := db.checkPath(); err != nil { // A write to a deleted file would be lost.
		return explain(db.path, err)
	}
	return db.transact(true, f)
}

func (db *DB) transact(writable bool, f func(*Tx) error) error {
	tx, err := db.begin(writable)
	if err != nil {
		return explain(db.path, err)
	}
	var returned error
	tx.Fail(guard(func() error {
		defer tx.bolt.Rollback() //nolint:errcheck // it fails only after a commit
		if returned = f(tx); returned != nil || tx.written == 0 {
			return nil
		}
		for _, b := range tx.buckets {
			b.flush()
		}
		if tx.err != nil {
			return nil
		}
		if err := db.checkFreePages(tx.bolt); err != nil {
			return err
		}
		return tx.bolt.Commit()
	}))
	err = explain(db.path, tx.err)
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrBug) {
		db.lastDamage.Store(&err)
	}
	return cmp.Or(err, returned)
}

func (db *DB) begin(writable bool) (*Tx, error) {
	if db.stuck.Load() {
		return nil, errReplaced
	}
	tx := &Tx{db: db, buckets: map[string]*Bucket{}}
	err := guard(func() (err error) {
		tx.bolt, err = db.bolt.Begin(writable)
		return err
	})
	if errors.Is(err, ErrDamaged) {
		db.stuck.Store(true)
		return nil, errReplaced
	}
	return tx, err
}

// Fail makes the transaction fail with err, unless that is nil or it has failed already.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// Damaged makes the transaction fail because a record is missing or makes no sense.
func (tx *Tx) Damaged() { tx.Fail(errUnreadable) }

// Failed reports whether the transaction has failed, in which case what it has read must not be kept.
func (tx *Tx) Failed() bool { return tx.err != nil }

// try runs f, and returns its error instead of failing the transaction.
func (tx *Tx) try(f func()) error {
	before := tx.err
	tx.err = nil
	tx.Fail(guard(func() error { f(); return nil }))
	err := tx.err
	tx.err = before
	return err
}

// Written returns about how many bytes the transaction has written.
func (tx *Tx) Written() int { return tx.written }

// Discard drops all that the transaction has written. It must be the last thing done with it.
func (tx *Tx) Discard() { tx.written = 0 }

// Bucket returns the bucket of this name.
func (tx *Tx) Bucket(name string) *Bucket {
	b := tx.buckets[name]
	if b == nil {
		b = &Bucket{tx: tx, name: name, bolt: tx.bolt.Bucket([]byte(name))}
		tx.buckets[name] = b
	}
	return b
}

func (tx *Tx) bucketNames() (names []string) {
	tx.Fail(tx.bolt.ForEach(func(name []byte, _ *bbolt.Bucket) error {
		names = append(names, string(name))
		return nil
	}))
	return names
}

// DeleteBuckets deletes every bucket whose name matches.
func (tx *Tx) DeleteBuckets(matches func(name string) bool) {
	for _, name := range tx.bucketNames() {
		if matches(name) {
			tx.Fail(tx.bolt.DeleteBucket([]byte(name)))
			tx.written += len(name)
			delete(tx.buckets, name)
		}
	}
}

// guard turns a panic into an error. A panic in bbolt, or a memory fault in the mapped file, means a damaged page.
// Any other panic is a bug, and the error includes its stack.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, fault := cause.(interface{ Addr() uintptr }); fault || cause != nil && raisedByBolt() {
			err = fmt.Errorf("%w (%.120s)", ErrDamaged, fmt.Sprint(cause))
		} else if cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrBug, cause, debug.Stack())
		}
	}()
	return f()
}

// raisedByBolt reports, during a panic, whether the innermost function outside the standard library is bbolt's.
func raisedByBolt() bool {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)]) // from the panic outwards
	for {
		frame, more := frames.Next()
		if host, _, nested := strings.Cut(frame.Function, "/"); nested && strings.Contains(host, ".") || !more {
			return strings.HasPrefix(frame.Function, "go.etcd.io/bbolt")
		}
	}
}

package ranks

import (
	"errors"
	"sync"
	"sync/atomic"

	"go.etcd.io/bbolt"
)

// Store is an open database. Its methods are safe for concurrent use.
//
// The file holds the truth. The ledger, which holds everything derived, is built when a query first needs it,
// and each query first brings it level with the transaction it reads in. So the two cannot disagree,
// whatever became of a write. A write that the ledger cannot follow brings a new one; see successor.
type Store struct {
	path    string
	db      *boltFile
	clans   []ClanRule
	rules   atomic.Pointer[Rules]
	version atomic.Uint64
	wedged  atomic.Bool // bbolt failed while holding its own locks
	changes changes

	writing sync.Mutex
	checked bool           // the pages, before the first write
	numbers personaNumbers // nil until the first Add

	reading    sync.Mutex
	ledger     *ledger
	asked      bool // a query has come since a write last built a ledger
	summaryBad bool // it failed a checksum, so Close writes it anew
}

// Open opens the database at path, or creates it for its owner's eyes only. It reads none of the history.
func Open(path string, opts Options) (*Store, error) {
	if opts.Rules != nil {
		if err := opts.Rules.validate(); err != nil {
			return nil, err
		}
	}
	db, err := openFile(path, opts.ReadOnly)
	if err != nil {
		return nil, explain(path, err)
	}
	s := &Store{path: path, db: db, clans: opts.Clans}
	if err := s.transact(!opts.ReadOnly, func(tx *bbolt.Tx) error { return s.prepare(tx, opts.Rules) }); err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

// prepare lays out a new file and settles the rules.
func (s *Store) prepare(tx *bbolt.Tx, given *Rules) error {
	fresh := tx.Bucket(metaBucket) == nil
	if fresh && !tx.Writable() {
		return errEmpty
	}
	if fresh {
		if err := layOut(tx); err != nil {
			return err
		}
	}
	rules, stored, err := readRules(tx)
	if err != nil {
		return err
	}
	replace := given != nil && (!stored || *given != rules)
	if replace {
		rules = *given
	}
	s.rules.Store(&rules)
	switch {
	case replace && tx.Writable():
		return writeRules(tx, rules)
	case fresh:
		return nil
	default:
		return errUnchanged
	}
}

// Close saves the summary, from which the next process answers Top and the like at once, and closes the file.
// If it fails, all that was added is still stored.
func (s *Store) Close() error {
	if s.wedged.Load() {
		return explain(s.path, errWedged)
	}
	var err error
	if !s.db.IsReadOnly() {
		err = s.saveSummary()
	}
	return errors.Join(err, explain(s.path, s.db.Close()))
}

// Warm derives everything now, so that no later query waits for it. A daemon calls it once.
// Other queries wait for the replay, and after that get their turn between one list and the next.
func (s *Store) Warm() error {
	for {
		more, err := query(s, func(l *ledger, _ *bbolt.Tx) (bool, error) { return l.warm(), nil })
		if !more {
			return err
		}
	}
}

// Bolt lets other packages keep buckets of their own in the file, so that one backup holds everything.
func (s *Store) Bolt() *bbolt.DB { return s.db.DB }

// Rules returns the rules in force.
func (s *Store) Rules() Rules { return *s.rules.Load() }

// Version rises with every change to what is stored. It starts at zero in each process.
func (s *Store) Version() uint64 { return s.version.Load() }

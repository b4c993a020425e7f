package ranks

import (
	"errors"
	"fmt"

	"go.etcd.io/bbolt"
)

// errUnchanged ends a write without the cost of a commit.
var errUnchanged = errors.New("nothing to write")

var errWedged = fmt.Errorf("%w (emptied or replaced while in use)", ErrDamaged)

// transact runs f in a transaction and explains what goes wrong.
func (s *Store) transact(writable bool, f func(*bbolt.Tx) error) error {
	var tx *bbolt.Tx
	err := errWedged
	if !s.wedged.Load() {
		err = guard(func() (err error) {
			tx, err = s.db.Begin(writable)
			return err
		})
	}
	if errors.Is(err, ErrDamaged) {
		s.wedged.Store(true)
		err = errWedged
	}
	if err != nil {
		return explain(s.path, err)
	}
	err = guard(func() error {
		defer tx.Rollback() //nolint:errcheck // it fails only after a commit
		if err := f(tx); err != nil || !writable {
			return err
		}
		return tx.Commit()
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return explain(s.path, err)
}

// update is transact for a write. The caller holds s.writing.
func (s *Store) update(f func(*bbolt.Tx) error) error {
	return s.transact(true, func(tx *bbolt.Tx) error {
		if !s.checked {
			if err := checkPages(tx, s.db.raw); err != nil {
				return err
			}
			s.checked = true
		}
		return f(tx)
	})
}

// write changes the truth. The change is noted before the commit, so no query can see one without the other.
func (s *Store) write(f func(*bbolt.Tx) (change, error)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	var c change
	var next *ledger
	err := s.update(func(tx *bbolt.Tx) (err error) {
		if c, err = f(tx); err != nil {
			return err
		}
		c.tx = tx.ID()
		s.changes.add(c)
		if c.alias != "" { // links play no part in the summary, and never call for a new ledger
			return nil
		}
		if next, err = s.successor(tx); err != nil {
			return err
		}
		if next != nil {
			s.reading.Lock() // over the commit, so that the file and the ledger change as one
		}
		return tx.Bucket(metaBucket).Delete(summaryKey)
	})
	if next != nil {
		if err == nil {
			s.ledger = next
			s.changes.take(c.tx)
		}
		s.reading.Unlock()
	}
	if err != nil {
		s.numbers = nil // it may hold personas that never reached the file
	}
	if c.tx != 0 {
		s.version.Add(1)
	}
	return err
}

// successor builds a new ledger if the present one cannot follow the write in tx. Until the commit,
// queries see the file as it was and go on with the old ledger, so the writer waits for the replay and they do not.
// If nobody has asked anything since the last time, this is a run of old results, and one replay after it serves them all.
func (s *Store) successor(tx *bbolt.Tx) (*ledger, error) {
	s.reading.Lock()
	due := s.asked && s.ledger != nil && !s.ledger.canFollow(s.changes.all())
	searched := due && s.ledger.search.clock > 0
	s.asked = s.asked && !due
	s.reading.Unlock()
	if !due {
		return nil, nil
	}
	l, err := buildLedger(tx, s.Rules(), s.clans, false)
	if err != nil {
		return nil, err
	}
	if l.freshen(); searched {
		l.search.catchUp(l)
	}
	return l, nil
}

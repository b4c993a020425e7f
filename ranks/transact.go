package ranks

import (
	"errors"
	"fmt"
	"slices"
	"sync"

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
			if err := checkPages(tx); err != nil {
				return err
			}
			s.checked = true
		}
		return f(tx)
	})
}

// A change tells the ledger what one write touched. The ledger reads the new state from the file.
type change struct {
	tx      int
	rebuild bool
	from    *matchKey // the earliest result added or removed
	alias   string    // whose link was set
}

// changes are the writes that the ledger has not seen yet.
type changes struct {
	mu   sync.Mutex
	list []change
}

func (c *changes) add(next change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A transaction number comes again only after a failed commit, which changed nothing.
	if n := len(c.list); n > 0 && c.list[n-1].tx == next.tx {
		c.list = c.list[:n-1]
	}
	c.list = append(c.list, next)
}

func (c *changes) all() []change {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.list)
}

// take removes and returns the changes that transaction tx sees.
func (c *changes) take(tx int) []change {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := slices.IndexFunc(c.list, func(ch change) bool { return ch.tx > tx })
	if n < 0 {
		n = len(c.list)
	}
	taken := c.list[:n]
	c.list = slices.Clone(c.list[n:])
	return taken
}

// write changes the truth. The change is noted before the commit, so no query can see one without the other.
func (s *Store) write(f func(*bbolt.Tx) (change, error)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	wrote := false
	err := s.update(func(tx *bbolt.Tx) error {
		c, err := f(tx)
		if err != nil {
			return err
		}
		c.tx, wrote = tx.ID(), true
		s.changes.add(c)
		if c.alias != "" { // links play no part in the summary
			return nil
		}
		return tx.Bucket(metaBucket).Delete(summaryKey)
	})
	if err != nil {
		s.numbers = nil // it may hold personas that never reached the file
	}
	if wrote {
		s.version.Add(1)
	}
	return err
}

// read runs f on a ledger that is level with tx.
func (s *Store) read(f func(*ledger, *bbolt.Tx) error) error {
	s.reading.Lock()
	defer s.reading.Unlock()
	return s.transact(false, func(tx *bbolt.Tx) error {
		l, err := s.level(tx)
		if err != nil {
			return err
		}
		return f(l, tx)
	})
}

// query is read for an f that returns an answer.
func query[T any](s *Store, f func(*ledger, *bbolt.Tx) (T, error)) (answer T, err error) {
	err = s.read(func(l *ledger, tx *bbolt.Tx) (err error) {
		answer, err = f(l, tx)
		return err
	})
	return answer, err
}

// level brings the ledger level with tx, building it if need be.
func (s *Store) level(tx *bbolt.Tx) (_ *ledger, err error) {
	l, pending := s.ledger, s.changes.take(tx.ID())
	s.ledger = nil // stays so if this fails half way
	if l == nil || l.rules != s.Rules() || l.lateness(pending) > len(l.journal) {
		l, err = buildLedger(tx, s.Rules(), s.clans, false)
	} else {
		err = l.follow(tx, pending)
	}
	if err == nil {
		s.ledger = l
	}
	return s.ledger, err
}

// keepUp does after a write what the next query would have to do, if that is little.
// Old results tend to come in runs, and one replay after the run serves them all.
func (s *Store) keepUp() {
	const little = 128 // matches to take back
	if !s.reading.TryLock() {
		return
	}
	defer s.reading.Unlock()
	// The write has succeeded, and the next query meets any fault again.
	_ = s.transact(false, func(tx *bbolt.Tx) error {
		if s.ledger == nil {
			s.changes.take(tx.ID())
			return nil
		}
		if s.ledger.lateness(s.changes.all()) > min(little, len(s.ledger.journal)) {
			return nil
		}
		l, err := s.level(tx)
		if err == nil {
			l.freshen()
		}
		return err
	})
}

package ranks

import "go.etcd.io/bbolt"

// read runs f on a ledger that is level with tx.
func (s *Store) read(f func(*ledger, *bbolt.Tx) error) error {
	s.reading.Lock()
	defer s.reading.Unlock()
	s.asked = true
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
	if l == nil || l.rules != s.Rules() || !l.canFollow(pending) {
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

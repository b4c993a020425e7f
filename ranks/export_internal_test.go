package ranks

import "go.etcd.io/bbolt"

// Bolt lets the tests switch off syncing and limit the file's size.
func (s *Store) Bolt() *bbolt.DB { return s.db.Bolt() }

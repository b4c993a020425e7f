package ranks

import (
	"sync/atomic"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// A Reader is the part of a Store that answers queries. Each query reads a snapshot, so it never waits for a write or a rebuild.
type Reader struct {
	db       *storage.DB
	settings atomic.Pointer[storage.Settings]
	version  atomic.Uint64
	cache    standings.Cache
}

// Check returns an error if the file was deleted, replaced or cut short since it was opened,
// or if a query or a write has met damage or a bug.
func (s *Reader) Check() error { return s.db.Check() }

// Rules returns the rules in force.
func (s *Reader) Rules() Rules { return s.settings.Load().Rules }

// Version rises with every change to the answers of queries. It starts at zero in each process.
func (s *Reader) Version() uint64 { return s.version.Load() }

// query runs f on a snapshot of the standings.
func query[T any](s *Reader, f func(*standings.View) (T, error)) (T, error) {
	var answer, none T
	err := s.db.View(func(tx *storage.Tx) (err error) {
		answer, err = f(s.cache.View(tx, s.settings.Load()))
		return err
	})
	if err != nil {
		return none, err
	}
	return answer, nil
}

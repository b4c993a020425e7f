// Package ranks keeps match results in bbolt, and derives players, skill, ratings and leaderboards from them.
// It is not tied to one game. Its data types are documented in package [model].
package ranks

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Options say how to open a store. The zero value opens or creates one, and keeps the settings that it holds.
type Options struct {
	// If any of these three is set, they replace the stored clans and seasons. Rules that are nil stay as they are.
	Rules   *Rules
	Clans   []ClanRule
	Seasons []Season

	// ReadOnly never creates or changes the file, and shares it with other readers.
	ReadOnly bool
	// Failed is called when a rebuild in the background fails. The store tries again later.
	Failed func(error)
}

// Store is an open database. Its methods are safe for concurrent use.
//
// It stores the results and the admin's decisions. All figures are derived from those, and are called the standings.
// Each new result updates the standings in the same transaction. A change to the past, such as a merge, rebuilds them.
type Store struct {
	Reader
	readOnly bool

	writing   sync.Mutex // held for every change to the standings, and for the whole of a rebuild
	rebuilder rebuilder
	imported  int // results that have come in large batches since the last rebuild
}

// Open opens the database at path, or creates it readable by its owner only.
// A file of an older version is upgraded, after a copy of it has been kept beside it. With ReadOnly,
// a temporary copy is upgraded instead. Otherwise Open reads none of the history.
func Open(path string, opts Options) (*Store, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	mode := storage.ReadWrite
	if opts.ReadOnly {
		mode = storage.ReadOnly
	}
	db, err := storage.Open(path, mode)
	if err != nil {
		return nil, err
	}
	s := &Store{Reader: Reader{db: db}, readOnly: opts.ReadOnly}
	s.rebuilder.failed = opts.Failed
	s.rebuilder.ctx, s.rebuilder.cancel = context.WithCancel(context.Background())
	if err := s.prepare(opts); err != nil {
		s.rebuilder.cancel()
		_ = s.Close() // err says what is wrong
		return nil, err
	}
	return s, nil
}

// prepare applies the settings, and rebuilds the standings if another version derived them.
func (s *Store) prepare(opts Options) error {
	state, err := storage.Read(s.db, standings.LoadState)
	if err != nil {
		return err
	}
	if state.Version == derivedVersion {
		return s.Configure(opts)
	}
	if s.readOnly {
		copied, err := s.db.WritableCopy()
		if err != nil {
			return err
		}
		_ = s.db.Close() // it was only read
		s.db = copied
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.configure(opts); err != nil {
		return err
	}
	return s.rebuild()
}

func (o Options) validate() error {
	if o.Rules == nil {
		return model.ValidateSeasons(o.Seasons)
	}
	return cmp.Or(o.Rules.Validate(), model.ValidateSeasons(o.Seasons))
}

// Configure applies the rules, clans and seasons of opts. A change to the clans starts a rebuild in the background.
func (s *Store) Configure(opts Options) error {
	if err := opts.validate(); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	defer s.scheduleRebuild(false)
	return s.configure(opts)
}

func (s *Store) configure(opts Options) error {
	transact := s.db.Update
	if s.readOnly {
		transact = s.db.View
	}
	var settings storage.Settings
	err := transact(func(tx *storage.Tx) error {
		old, _ := tx.Settings()
		if opts.Rules == nil && opts.Clans == nil && opts.Seasons == nil {
			settings = old
			return nil
		}
		settings = storage.Settings{Rules: *cmp.Or(opts.Rules, &old.Rules), Clans: opts.Clans, Seasons: opts.Seasons}
		if s.readOnly {
			return nil
		}
		tx.PutSettings(settings)
		if len(old.Clans)+len(settings.Clans) > 0 && !reflect.DeepEqual(old.Clans, settings.Clans) {
			standings.MarkStale(tx)
		}
		return nil
	})
	if err == nil && s.settings.Swap(&settings) != nil {
		s.version.Add(1)
	}
	return err
}

// Close closes the file. It first does a rebuild that is due, if that takes under a second or so.
// A longer one is left for the next process that writes; call Sync to have it done.
func (s *Store) Close() error {
	const shortHistory = 5000
	if matches, err := storage.Read(s.db, (*storage.Tx).ResultCount); err == nil && matches <= shortHistory {
		_ = s.Sync() // Nothing is lost if it fails.
	}
	s.rebuilder.cancel()
	s.writing.Lock()
	defer s.writing.Unlock()
	s.rebuilder.stop()
	return s.db.Close()
}

var errReadOnly = errors.New("the database was opened for reading only")

// update runs a transaction that writes. A read-only store may be using a temporary copy, which bbolt would let it change.
func (s *Store) update(f func(*storage.Tx) error) error {
	if s.readOnly {
		return errReadOnly
	}
	return s.db.Update(f)
}

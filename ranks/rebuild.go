package ranks

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/stats"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// derivedVersion identifies the code that derives the standings. Open rebuilds standings of any other version.
var derivedVersion = fmt.Sprintf("standings %d, rating %d, stats %d", standings.Version, rating.Version, stats.Version)

// How long a rebuild in the background is delayed. The delays grow with the number of matches, as its cost does.
const (
	minDelay           = 200 * time.Millisecond
	staleDelayPerMatch = 100 * time.Microsecond // Old logs come many at a time, and one rebuild can cover them all.
	lateDelayPerMatch  = 20 * time.Millisecond  // With several servers most results are late. This keeps rebuilds to 1% of a core.
	retryDelay         = time.Minute
)

// A rebuilder is the timer of the next rebuild in the background. Store.writing guards it.
type rebuilder struct {
	ctx    context.Context // ends at Close
	cancel context.CancelFunc
	failed func(error)
	timer  *time.Timer
	due    time.Time
}

func (r *rebuilder) stop() {
	if r.timer != nil {
		r.timer.Stop()
		r.timer = nil
	}
}

// Sync rebuilds the standings now, if results came out of order or were replaced. Afterwards every figure is
// what it would be had the results come in order. A store that stays open does this by itself, in the background.
func (s *Store) Sync() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.sync()
}

func (s *Store) sync() error {
	state, err := storage.Read(s.db, standings.LoadState)
	if err != nil || s.readOnly || !state.Late && !state.Stale {
		return err
	}
	return s.rebuild()
}

// rebuild replaces the standings. The caller must hold s.writing.
func (s *Store) rebuild() error {
	s.rebuilder.stop()
	if err := standings.Rebuild(s.rebuilder.ctx, s.db, derivedVersion, stats.New, s.prepareCache); err != nil {
		s.cache.DropPrepared()
		// This frees the room on a full disk. If it fails too, the next rebuild does it.
		_ = s.db.Update(func(tx *storage.Tx) error { standings.DeleteOthers(tx); return nil })
		s.rebuildAfter(retryDelay)
		return err
	}
	s.version.Add(1)
	s.imported = 0
	s.updateCache()      // This drops the old cache, so that its memory is freed too.
	debug.FreeOSMemory() // A rebuild holds every player, and the runtime would keep that memory for minutes.
	return nil
}

func (s *Store) prepareCache(tx *storage.Tx) { s.cache.Prepare(tx, s.settings.Load()) }

// updateCache brings the cache up to date if it is in use, so that the game's next query need not.
func (s *Store) updateCache() {
	if s.cache.InUse() {
		_ = s.Warm() // The next query reports any error.
	}
}

// scheduleRebuild sets the timer if a rebuild is needed. A timer that is due sooner is left alone, unless postpone is true.
// The caller must hold s.writing.
func (s *Store) scheduleRebuild(postpone bool) {
	var delay time.Duration
	_ = s.db.View(func(tx *storage.Tx) error { // The next query reports any error.
		if state := standings.LoadState(tx); state.Stale {
			delay = minDelay + time.Duration(tx.ResultCount())*staleDelayPerMatch
		} else if state.Late {
			delay = minDelay + time.Duration(tx.ResultCount())*lateDelayPerMatch
		}
		return nil
	})
	if delay == 0 || s.readOnly {
		return
	}
	if r := &s.rebuilder; r.timer == nil || postpone || time.Until(r.due) > delay {
		s.rebuildAfter(delay)
	}
}

func (s *Store) rebuildAfter(delay time.Duration) {
	r := &s.rebuilder
	r.stop()
	r.due = time.Now().Add(delay)
	r.timer = time.AfterFunc(delay, func() {
		if err := s.rebuildIfDue(); err != nil && r.ctx.Err() == nil && r.failed != nil {
			r.failed(err)
		}
	})
}

func (s *Store) rebuildIfDue() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if r := &s.rebuilder; r.timer == nil || time.Now().Before(r.due) { // The timer was stopped or reset while this waited for the lock.
		return nil
	}
	s.rebuilder.stop()
	return s.sync()
}

package standings

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// These bound the memory of a rebuild, and the time for which it keeps other writers waiting.
const (
	batches, batchSize = 6, 16
	resultsPerRound    = 2000
	// A player's games are one value, which is written whole, so players are written less often than matches.
	roundsPerPlayerFlush = 10
	bytesPerCommit       = 2 << 20
)

// Rebuild applies all results, in time order, to a new generation, which then replaces the current one.
// The caller makes sure that no result, decision or setting changes meanwhile.
// If it fails or is cancelled, the current generation stays. It calls beforeCommit in the last transaction.
func Rebuild(ctx context.Context, db *storage.DB, version string, extension Extension, beforeCommit func(*storage.Tx)) error {
	var b *Builder
	err := db.Update(func(tx *storage.Tx) error {
		DeleteOthers(tx) // what an interrupted rebuild left
		old := LoadState(tx)
		settings, _ := tx.Settings()
		b = newBuilder(tx, State{Version: version, Generation: old.Generation + 1, Epoch: old.Epoch + 1}, inputs{tx.Decisions(), settings.Clans}, extension)
		b.bucket(headBucket).Save(inputsKey, &b.inputs)
		return nil
	})
	if err != nil {
		return err
	}
	b.rebuilding = true
	if err := b.applyAll(ctx, db); err != nil {
		return err
	}
	b.players, b.lastSeen = nil, nil // This lets each player's memory be freed once they are written.
	return b.flushInSteps(ctx, db, everything, func(tx *storage.Tx) {
		b.state.save(tx)
		DeleteOthers(tx)
		beforeCommit(tx)
	})
}

// A batch is a few results that pass through the stages of a rebuild together. Its memory is reused.
type batch struct {
	results []model.Result
	applied []Applied
}

// applyAll applies the results in rounds. After each round it writes out what it can, to limit its memory.
func (b *Builder) applyAll(ctx context.Context, db *storage.DB) error {
	source := resultSource{db: db, free: make(chan *batch, batches)}
	for range batches {
		source.free <- &batch{results: make([]model.Result, batchSize)}
	}
	for round := 1; ; round++ {
		if err := b.applyRound(ctx, db, &source); err != nil || source.ended {
			return err
		}
		level := finishedOnly
		if round%roundsPerPlayerFlush == 0 {
			level = withPlayers
		}
		if err := b.flushInSteps(ctx, db, level, func(*storage.Tx) {}); err != nil {
			return err
		}
	}
}

// applyRound decodes, applies and extends in three goroutines, since each is about a third of the work.
// None of them waits for another within a transaction, which would keep a writer from remapping the file.
func (b *Builder) applyRound(ctx context.Context, db *storage.DB, source *resultSource) error {
	read, applied := make(chan *batch, batches), make(chan *batch, batches)
	stages, ctx := errgroup.WithContext(ctx)
	stages.Go(func() error {
		defer close(read)
		return source.readRound(ctx, read)
	})
	stages.Go(func() error {
		defer close(applied)
		for next := range read {
			err := db.View(func(tx *storage.Tx) error {
				b.tx, next.applied = tx, next.applied[:0]
				for i := range next.results {
					if m := b.apply(&next.results[i]); m != nil {
						next.applied = append(next.applied, Applied{&next.results[i], m})
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			applied <- next
		}
		return nil
	})
	stages.Go(func() error {
		for next := range applied {
			err := db.View(func(*storage.Tx) error { // only to turn a panic into an error
				for i := range next.applied {
					b.extend(&next.applied[i])
				}
				return nil
			})
			if err != nil {
				return err
			}
			source.free <- next
		}
		return nil
	})
	return stages.Wait()
}

// A resultSource reads all results in time order, into batches that are returned to it for reuse.
type resultSource struct {
	db    *storage.DB
	free  chan *batch
	from  storage.MatchKey
	found int
	ended bool
}

func (s *resultSource) readRound(ctx context.Context, read chan<- *batch) error {
	for end := s.found + resultsPerRound; s.found < end && !s.ended; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next := <-s.free:
			if err := s.db.View(func(tx *storage.Tx) error { s.fill(tx, next); return nil }); err != nil {
				return err
			}
			read <- next
		}
	}
	return nil
}

func (s *resultSource) fill(tx *storage.Tx, next *batch) {
	next.results = tx.ReadResults(s.from, next.results)
	if s.found, s.ended = s.found+len(next.results), len(next.results) < batchSize; s.ended {
		tx.ExpectResults(s.found)
	} else {
		s.from = storage.KeyOf(&next.results[batchSize-1]).Next()
	}
}

// flushInSteps writes in short transactions, and calls finish in the last one.
func (b *Builder) flushInSteps(ctx context.Context, db *storage.DB, level flushLevel, finish func(*storage.Tx)) (err error) {
	for done := false; err == nil && !done; {
		err = db.Update(func(tx *storage.Tx) error {
			b.tx = tx
			if done = b.flush(bytesPerCommit, level); done {
				finish(tx)
			}
			return ctx.Err()
		})
	}
	return err
}

package standings

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// These bound the memory of a rebuild, and the time for which it keeps other writers waiting.
const (
	resultsPerFlush = 20_000
	bytesPerCommit  = 4 << 20
)

// Rebuild applies all results, in time order, to a new generation, which then replaces the present one.
// The caller makes sure that no result, decision or setting changes meanwhile.
// If it fails or is cancelled, the present generation stays. It calls last in the transaction that replaces it.
func Rebuild(ctx context.Context, db *storage.DB, version string, extension Extension, last func(*storage.Tx)) error {
	var b *Builder
	err := db.Update(func(tx *storage.Tx) error {
		DeleteOthers(tx) // what an interrupted rebuild left
		old := LoadState(tx)
		settings, _ := tx.Settings()
		b = newBuilder(tx, State{Version: version, Generation: old.Generation + 1, Epoch: old.Epoch + 1}, basis{tx.Decisions(), settings.Clans}, extension)
		b.bucket(headBucket).Save(basisKey, &b.basis)
		return nil
	})
	if err != nil {
		return err
	}
	b.rebuilding = true
	if err := b.applyAll(ctx, db); err != nil {
		return err
	}
	return b.flushInSteps(ctx, db, func(tx *storage.Tx) {
		b.state.Save(tx)
		DeleteOthers(tx)
		last(tx)
	})
}

// A batch is some results on their way through a rebuild. Its memory is reused.
type batch struct {
	results []model.Result
	applied []Applied
}

// applyAll decodes, applies and extends in three goroutines, since each is about a third of the work.
// None of them waits for another within a transaction, which would keep a writer from remapping the file.
func (b *Builder) applyAll(ctx context.Context, db *storage.DB) error {
	const batches, batchSize = 6, 64
	free, read, applied := make(chan *batch, batches), make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		free <- &batch{results: make([]model.Result, batchSize)}
	}
	stages, ctx := errgroup.WithContext(ctx)
	stages.Go(func() error {
		defer close(read)
		return readResults(ctx, db, free, read)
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
			if err == nil && len(b.matches) >= resultsPerFlush {
				err = b.flushInSteps(ctx, db, nil)
			}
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
			free <- next
		}
		return nil
	})
	return stages.Wait()
}

// readResults fills batches in time order until one is not full.
func readResults(ctx context.Context, db *storage.DB, free <-chan *batch, read chan<- *batch) error {
	var from storage.MatchKey
	for found, more := 0, true; more; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next := <-free:
			err := db.View(func(tx *storage.Tx) error {
				size := len(next.results)
				next.results = tx.ReadResults(from, next.results)
				if found, more = found+len(next.results), len(next.results) == size; more {
					from = storage.KeyOf(&next.results[size-1]).Next()
				} else {
					tx.ExpectResults(found)
				}
				return nil
			})
			if err != nil {
				return err
			}
			read <- next
		}
	}
	return nil
}

// flushInSteps writes in short transactions. With finish it writes the tables too, and calls that in the last one.
func (b *Builder) flushInSteps(ctx context.Context, db *storage.DB, finish func(*storage.Tx)) (err error) {
	for done := false; err == nil && !done; {
		err = db.Update(func(tx *storage.Tx) error {
			b.tx = tx
			if done = b.flush(bytesPerCommit, finish != nil); done && finish != nil {
				finish(tx)
			}
			return ctx.Err()
		})
	}
	return err
}

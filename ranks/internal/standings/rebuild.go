package standings

import (
	"context"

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
	ctx, cancel := context.WithCancel(ctx)
	results := readAhead(ctx, db)
	defer results.wait()
	defer cancel()
	for batch := range results.full {
		// No transaction is open while this waits for the reader, who could be waiting for a writer to remap the file.
		err := db.View(func(tx *storage.Tx) error {
			b.tx = tx
			for i := range batch {
				b.Apply(&batch[i])
			}
			return nil
		})
		if results.free <- batch; err == nil && len(b.matches) >= resultsPerFlush {
			err = b.flushInSteps(ctx, db, nil)
		}
		if err != nil {
			return err
		}
	}
	if results.err != nil {
		return results.err
	}
	return b.flushInSteps(ctx, db, func(tx *storage.Tx) {
		b.state.Save(tx)
		DeleteOthers(tx)
		last(tx)
	})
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

// A resultReader decodes the results on a second core, which is a third of the work of a rebuild.
// Its batches go round from free to full and back.
type resultReader struct {
	full, free chan []model.Result
	err        error // set before full is closed
}

func readAhead(ctx context.Context, db *storage.DB) *resultReader {
	const batches, batchSize = 3, 64
	r := &resultReader{full: make(chan []model.Result, batches), free: make(chan []model.Result, batches)}
	for range batches {
		r.free <- make([]model.Result, batchSize)
	}
	go func() {
		defer close(r.full)
		var next storage.MatchKey
		for found, more := 0, true; more && r.err == nil; {
			select {
			case <-ctx.Done():
				r.err = ctx.Err()
			case batch := <-r.free:
				r.err = db.View(func(tx *storage.Tx) error {
					batch = tx.ReadResults(next, batch)
					if found, more = found+len(batch), len(batch) == batchSize; more {
						next = storage.KeyOf(&batch[batchSize-1]).Next()
					} else {
						tx.ExpectResults(found)
					}
					return nil
				})
				if r.err == nil {
					r.full <- batch
				}
			}
		}
	}()
	return r
}

// wait returns once the reader, whose context has ended, no longer uses the file.
func (r *resultReader) wait() {
	for range r.full {
	}
}

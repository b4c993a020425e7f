package standings

import (
	"context"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// These bound the memory of a rebuild, and the time for which it keeps other writers waiting.
const (
	resultsPerFlush = 20_000
	bytesPerCommit  = 4 << 20
)

// Rebuild applies all results, in time order, to a new generation, which then replaces the present one.
// The caller makes sure that no result, decision or setting changes meanwhile.
// If it fails or is cancelled, the present generation stays.
func Rebuild(ctx context.Context, db *storage.DB, version string, extension Extension) error {
	var b *Builder
	err := db.Update(func(tx *storage.Tx) error {
		DeleteOthers(tx) // what an interrupted rebuild left
		old := LoadState(tx)
		settings, _ := tx.Settings()
		b = newBuilder(tx, State{Version: version, Generation: old.Generation + 1, Epoch: old.Epoch + 1}, basis{tx.Decisions(), settings.Clans}, extension)
		b.bucket(headBucket).Save(basisKey, &b.basis)
		return nil
	})
	var next storage.MatchKey
	for found, more := 0, true; err == nil && more; {
		err = db.View(func(tx *storage.Tx) error {
			b.tx, more = tx, false
			for r := range tx.Results(next) {
				b.Apply(r)
				found, next = found+1, storage.KeyOf(r).Next()
				if more = found%resultsPerFlush == 0 || ctx.Err() != nil; more {
					return ctx.Err()
				}
			}
			tx.ExpectResults(found)
			return nil
		})
		for done := false; err == nil && !done; {
			err = db.Update(func(tx *storage.Tx) error {
				b.tx = tx
				if done = b.flush(bytesPerCommit); done && !more {
					b.state.Save(tx)
					DeleteOthers(tx)
				}
				return ctx.Err()
			})
		}
	}
	return err
}

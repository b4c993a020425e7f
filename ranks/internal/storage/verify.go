package storage

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// Verify reads every record, and returns the first damage that it meets.
func (db *DB) Verify() error {
	return db.View(func(tx *Tx) error {
		tx.Settings()
		tx.Decisions()
		found := 0
		for range tx.results(MatchKey{}) {
			found++
		}
		tx.ExpectResults(found)
		for _, name := range tx.bucketNames() {
			if name != MetaBucket && name != resultsBucket && !db.outdated() {
				for range tx.Bucket(name).From("") { // The walk checks each value.
				}
			}
		}
		return nil
	})
}

// EachResult visits, in time order, every result that can be read, and then returns any damage that it met.
// No transaction is open during a visit.
func (db *DB) EachResult(visit func(*model.Result) error) error {
	keys, damage := db.resultKeys()
	for _, key := range keys {
		var r *model.Result
		err := db.View(func(tx *Tx) error {
			if tx.Bucket(resultsBucket).Get(key.text()) != nil {
				r = tx.ReadResult(key, new(model.Result))
				return nil
			}
			for id := range tx.IDsFrom(key.ID) { // A better reading has replaced it meanwhile.
				if r = tx.Result(id); r != nil {
					break
				}
			}
			return nil
		})
		if damage = cmp.Or(damage, err); err != nil || r == nil {
			continue
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return damage
}

// resultKeys lists the results in time order. If their bucket is damaged, it finds the rest through the bucket of starts.
func (db *DB) resultKeys() (keys []MatchKey, damage error) {
	damage = db.View(func(tx *Tx) error {
		for key := range tx.Bucket(resultsBucket).From("") {
			keys = append(keys, parseMatchKey(key))
		}
		tx.ExpectResults(len(keys))
		return nil
	})
	if damage == nil {
		return keys, nil
	}
	_ = db.View(func(tx *Tx) error { // Only the first damage is reported.
		for id, value := range tx.Bucket(startsBucket).From("") {
			var start startRecord
			tx.Decode(value, &start)
			keys = append(keys, MatchKey{int64(start), model.MatchID(binary.BigEndian.Uint64(id))})
		}
		return nil
	})
	slices.SortFunc(keys, MatchKey.Compare)
	return slices.Compact(keys), damage
}

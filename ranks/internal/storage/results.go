package storage

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"time"

	"github.com/fairfrag/fairfrag/ranks/model"
)

const (
	resultsBucket = "results" // by MatchKey; its sequence is the number of results
	startsBucket  = "starts"  // match ID to start
	newIDsBucket  = "new-ids" // match ID to that of the reading that replaced it, where they differ
)

// A MatchKey is a result's place in time order.
type MatchKey struct {
	Start int64
	ID    model.MatchID
}

// KeyOf returns the key of r.
func KeyOf(r *model.Result) MatchKey { return MatchKey{r.Start.Unix(), r.ID} }

// Compare orders keys by time.
func (k MatchKey) Compare(o MatchKey) int {
	return cmp.Or(cmp.Compare(k.Start, o.Start), cmp.Compare(k.ID, o.ID))
}

// Next returns the lowest key above k.
func (k MatchKey) Next() MatchKey {
	if k.ID++; k.ID == 0 {
		k.Start++
	}
	return k
}

func (k MatchKey) text() string { return Key64(uint64(k.Start)) + Key64(uint64(k.ID)) }

func parseMatchKey(key []byte) MatchKey {
	return MatchKey{int64(binary.BigEndian.Uint64(key)), model.MatchID(binary.BigEndian.Uint64(key[8:]))}
}

type startRecord int64

func (s *startRecord) Fields(c *Codec) { Int(c, s) }

// decodeResult reuses the memory of r.
func (tx *Tx) decodeResult(key, value []byte, r *model.Result) *model.Result {
	if tx.db.format == 1 {
		return tx.format1Result(parseMatchKey(key), value)
	}
	tx.Decode(value, (*ResultRecord)(r))
	return r
}

// Rounded returns a copy of r with its numbers rounded as they are when stored.
func (tx *Tx) Rounded(r *model.Result) *model.Result {
	return tx.decodeResult(nil, tx.Encode((*ResultRecord)(r)), new(model.Result))
}

// Result returns the result with this ID, or nil.
func (tx *Tx) Result(id model.MatchID) *model.Result {
	var start startRecord
	if !tx.Bucket(startsBucket).Load(Key64(uint64(id)), &start) {
		return nil
	}
	return tx.ReadResult(MatchKey{int64(start), id}, new(model.Result))
}

// SkimResult is like ReadResult but quicker. It leaves the entries that are not wanted empty, and skips the timeline and the events.
func (tx *Tx) SkimResult(key MatchKey, r *model.Result, wanted func(entry int) bool) *model.Result {
	entry := 0
	fieldsUpToPlayers(&Codec{tx: tx, reading: true, data: tx.resultValue(key)}, r, func(c *Codec, e *model.Entry) {
		if wanted(entry) {
			entryFields(c, e)
		} else {
			*e = model.Entry{}
		}
		entry++
	})
	return r
}

func (tx *Tx) resultValue(key MatchKey) []byte {
	value := tx.Bucket(resultsBucket).Get(key.text())
	if value == nil {
		tx.Damaged()
	}
	return value
}

// ReadResult returns the result at key, reusing the memory of r. If there is none, the transaction fails.
func (tx *Tx) ReadResult(key MatchKey, r *model.Result) *model.Result {
	return tx.decodeResult([]byte(key.text()), tx.resultValue(key), r)
}

// results yields results in time order, beginning at from. Each is valid only until the next.
func (tx *Tx) results(from MatchKey) iter.Seq[*model.Result] {
	return func(yield func(*model.Result) bool) {
		r := new(model.Result)
		for key, value := range tx.Bucket(resultsBucket).From(from.text()) {
			if r = tx.decodeResult(key, value, r); tx.Failed() || !yield(r) {
				return
			}
		}
	}
}

// ReadResults fills batch with results in time order, beginning at from, and returns the part that it filled.
// It reuses the memory of what batch held.
func (tx *Tx) ReadResults(from MatchKey, batch []model.Result) []model.Result {
	n := 0
	for _, value := range tx.Bucket(resultsBucket).From(from.text()) {
		tx.Decode(value, (*ResultRecord)(&batch[n]))
		if n++; n == len(batch) {
			break
		}
	}
	return batch[:n]
}

// ResultsStarting returns the results that start in the same second as start.
func (tx *Tx) ResultsStarting(start time.Time) (results []*model.Result) {
	for key, value := range tx.Bucket(resultsBucket).From(MatchKey{Start: start.Unix()}.text()) {
		if parseMatchKey(key).Start != start.Unix() {
			break
		}
		results = append(results, tx.decodeResult(key, value, new(model.Result)))
	}
	return results
}

// PutResult stores r in place of old, which may be nil.
func (tx *Tx) PutResult(r, old *model.Result) {
	results, starts := tx.Bucket(resultsBucket), tx.Bucket(startsBucket)
	if old != nil {
		results.Put(KeyOf(old).text(), nil)
		starts.Put(Key64(uint64(old.ID)), nil)
		if old.ID != r.ID {
			tx.Bucket(newIDsBucket).Save(Key64(uint64(old.ID)), uint64(r.ID))
		}
	} else if results.create() {
		tx.Fail(results.bolt.SetSequence(results.bolt.Sequence() + 1))
	}
	results.Put(KeyOf(r).text(), tx.Encode((*ResultRecord)(r)))
	starts.Put(Key64(uint64(r.ID)), tx.Encode(new(startRecord(r.Start.Unix()))))
}

// IDsFrom yields id, and then the ID of each reading that has replaced the one before.
func (tx *Tx) IDsFrom(id model.MatchID) iter.Seq[model.MatchID] {
	return func(yield func(model.MatchID) bool) {
		tried := map[uint64]bool{}
		for number := uint64(id); !tried[number] && yield(model.MatchID(number)); {
			tried[number] = true
			tx.Bucket(newIDsBucket).Load(Key64(number), &number)
		}
	}
}

// ResultCount returns how many results are stored, void ones included.
func (tx *Tx) ResultCount() int {
	if results := tx.Bucket(resultsBucket).bolt; results != nil {
		return int(results.Sequence())
	}
	return 0
}

// ExpectResults makes the transaction fail unless a walk over all results found as many as were stored.
func (tx *Tx) ExpectResults(found int) {
	if stored := tx.ResultCount(); found != stored {
		tx.Fail(fmt.Errorf("%w (%d of %d results found)", ErrDamaged, found, stored))
	}
}

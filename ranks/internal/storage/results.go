package storage

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks/model"
)

const (
	resultsBucket = "results" // by MatchKey; its sequence is the number of results
	startsBucket  = "starts"  // match ID to start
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

// ResultRecord is a result as format 2 stores it. New fields go at the end of each function here.
type ResultRecord model.Result

// Fields implements Record.
func (r *ResultRecord) Fields(c *Codec) {
	fieldsUpToPlayers(c, (*model.Result)(r), entryFields)
	List(c, &r.Timeline, scorePointFields)
	List(c, &r.Events, eventFields)
}

func fieldsUpToPlayers(c *Codec, r *model.Result, entry func(*Codec, *model.Entry)) {
	Uint(c, &r.ID)
	c.Time(&r.Start)
	c.Word(&r.Server)
	c.Word(&r.Map)
	c.Word(&r.GameType)
	c.Flags(&r.PlayedOut, &r.TeamGame, &r.Exact, &r.Corrected)
	Uint(c, &r.Revision)
	Values(c, &r.DamagedLines, Uint)
	c.Number(&r.Seconds)
	c.Number(&r.ClockSeconds)
	Uint(c, &r.Winner)
	for side := range 2 {
		c.Number(&r.TeamScores[side])
		Uint(c, &r.Rounds[side])
	}
	Values(c, &r.Logged, func(c *Codec, s *model.Stat) { c.Word((*string)(s)) })
	List(c, &r.Players, entry)
}

func entryFields(c *Codec, e *model.Entry) {
	c.Word(&e.Key)
	c.Word(&e.Alias)
	c.Word(&e.Name)
	c.Flags(&e.Bot, &e.Counts, &e.Left, &e.Winner, &e.Helped)
	Uint(c, &e.Team)
	c.Number(&e.Score)
	c.Number(&e.Seconds)
	c.Number(&e.TeamSeconds[0])
	c.Number(&e.TeamSeconds[1])
	Uint(c, &e.Kills)
	Uint(c, &e.Deaths)
	Uint(c, &e.Suicides)
	List(c, &e.Spells, spellFields)
	List(c, &e.Weapons, weaponFields)
	counts(c, &e.Stats)
	counts(c, &e.Pickups)
	Values(c, &e.Victims, Uint)
}

func spellFields(c *Codec, s *model.Spell) {
	Uint(c, &s.Team)
	c.Number(&s.From)
	c.Number(&s.To)
	Int(c, &s.Difficulty)
	c.Number(&s.Score)
}

func weaponFields(c *Codec, w *model.WeaponUse) {
	c.Word(&w.Name)
	c.Word(&w.Mode)
	Uint(c, &w.Kills)
	Uint(c, &w.Deaths)
	Uint(c, &w.Shots)
	Uint(c, &w.Hits)
	Uint(c, &w.Damage)
}

func scorePointFields(c *Codec, p *model.ScorePoint) {
	c.Number(&p.Seconds)
	c.Number(&p.Scores[0])
	c.Number(&p.Scores[1])
}

func eventFields(c *Codec, e *model.Event) {
	c.Number(&e.Seconds)
	c.Word((*string)(&e.Kind))
	Uint(c, &e.Team)
	Int(c, &e.Player)
	c.Word(&e.Detail)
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

// Rounded returns r as it would be read back once it was stored.
func (tx *Tx) Rounded(r *model.Result) *model.Result {
	return tx.decodeResult(nil, tx.Encode((*ResultRecord)(r)), new(model.Result))
}

// Result returns the result with this ID, or nil.
func (tx *Tx) Result(id model.MatchID) *model.Result {
	var start startRecord
	if !tx.Bucket(startsBucket).Load(Key64(uint64(id)), &start) {
		return nil
	}
	return tx.ResultAt(MatchKey{int64(start), id})
}

// ResultAt returns a result that must be there. If it is not, the transaction fails and the result is empty.
func (tx *Tx) ResultAt(key MatchKey) *model.Result { return tx.ReadResult(key, new(model.Result)) }

// SkimResult is a quicker ReadResult. It leaves the entries that are not wanted empty, and reads nothing that follows the entries.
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

// ReadResult is ResultAt, reusing the memory of r.
func (tx *Tx) ReadResult(key MatchKey, r *model.Result) *model.Result {
	return tx.decodeResult([]byte(key.text()), tx.resultValue(key), r)
}

// Results yields results in time order, beginning at from. Each is valid only until the next.
func (tx *Tx) Results(from MatchKey) iter.Seq[*model.Result] {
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
		if tx.Decode(value, (*ResultRecord)(&batch[n])); n+1 == len(batch) {
			return batch
		}
		n++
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
	} else if results.create() {
		tx.Fail(results.bolt.SetSequence(results.bolt.Sequence() + 1))
	}
	results.Put(KeyOf(r).text(), tx.Encode((*ResultRecord)(r)))
	starts.Put(Key64(uint64(r.ID)), tx.Encode(new(startRecord(r.Start.Unix()))))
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

// Verify reads every record, and returns the first damage that it meets.
func (db *DB) Verify() error {
	return db.View(func(tx *Tx) error {
		tx.Settings()
		tx.Decisions()
		found := 0
		for range tx.Results(MatchKey{}) {
			found++
		}
		tx.ExpectResults(found)
		for _, name := range tx.bucketNames() {
			if name != MetaBucket && name != resultsBucket && !db.Outdated() {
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
				r = tx.ResultAt(key)
			} else { // A better reading has replaced it meanwhile.
				r = tx.Result(key.ID)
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

// resultKeys lists the results in time order. If damage breaks the list, the index by ID fills in the rest.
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
	_ = db.View(func(tx *Tx) error { // the first damage says enough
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

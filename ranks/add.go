package ranks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"go.etcd.io/bbolt"
)

// Added counts what Add did with the results it was given.
type Added struct {
	New       int
	Replaced  int // a fuller reading of a stored match
	Duplicate int
}

// Add stores results, all or none, in any order. Batches of a thousand or so import fastest.
func (s *Store) Add(results ...Result) (Added, error) {
	byID := make([]*Result, len(results))
	for i := range results {
		if err := results[i].Validate(); err != nil {
			return Added{}, err
		}
		byID[i] = &results[i]
	}
	// bbolt splits pages only at the commit, so keys put out of order cost quadratic time.
	slices.SortStableFunc(byID, func(a, b *Result) int { return cmp.Compare(a.ID, b.ID) })

	var b batch
	err := s.write(func(tx *bbolt.Tx) (_ change, err error) {
		b = batch{tx: tx, results: tx.Bucket(resultsBucket), starts: tx.Bucket(startsBucket), personas: tx.Bucket(personasBucket)}
		if s.numbers == nil {
			if s.numbers, err = loadPersonaNumbers(b.personas); err != nil {
				return change{}, err
			}
		}
		b.numbers = s.numbers
		for _, r := range byID {
			if err := b.offer(r); err != nil {
				return change{}, err
			}
		}
		return b.finish()
	})
	if err != nil {
		return Added{}, err
	}
	s.keepUp()
	return b.added, nil
}

// A reading is one encoded result. Several readings of one match may be offered.
type reading struct {
	key   matchKey
	value []byte
}

// A batch is one Add's transaction.
type batch struct {
	tx                        *bbolt.Tx
	results, starts, personas *bbolt.Bucket
	numbers                   personaNumbers

	added    Added
	accepted []reading // in order of ID, until finish
	from     *matchKey

	encoder encoder
	scratch []uint32
}

// offer accepts r unless a reading at least as full is stored or accepted.
func (b *batch) offer(r *Result) (err error) {
	if b.scratch, err = b.numbers.of(r.Players, b.personas, b.scratch[:0]); err != nil {
		return err
	}
	b.encoder = b.encoder[:0]
	b.encoder.result(r, b.scratch)
	offered := reading{r.key(), b.encoder.sealed(r.key().bytes())}

	if last := len(b.accepted) - 1; last >= 0 && b.accepted[last].key.id == r.ID {
		replaces, err := b.contest(offered, b.accepted[last])
		if replaces {
			b.accepted[last] = offered
		}
		return err
	}
	key, stored, err := storedKey(b.starts, r.ID)
	if err != nil {
		return err
	}
	if !stored {
		b.added.New++
		b.accepted = append(b.accepted, offered)
		return nil
	}
	replaces, err := b.contest(offered, reading{key, b.results.Get(key.bytes())})
	if !replaces {
		return err
	}
	b.accepted = append(b.accepted, offered)
	b.touch(key)
	return b.results.Delete(key.bytes())
}

// contest decides and counts whether offered replaces held.
func (b *batch) contest(offered, held reading) (replaces bool, err error) {
	if !bytes.Equal(offered.value, held.value) {
		var both [2]record
		for i, r := range [2]reading{offered, held} {
			if both[i], err = readResult(b.tx, r.key.bytes(), r.value); err != nil {
				return false, err
			}
		}
		replaces = fuller(&both[0].Result, &both[1].Result)
	}
	if replaces {
		b.added.Replaced++
	} else {
		b.added.Duplicate++
	}
	return replaces, nil
}

// fuller orders any two readings of a match, so that the one kept does not depend on which came first.
func fuller(a, b *Result) bool {
	deaths := func(r *Result) (n int) {
		for i := range r.Players {
			n += r.Players[i].Deaths
		}
		return n
	}
	if c := cmp.Or(cmp.Compare(flag(a.PlayedOut, 1), flag(b.PlayedOut, 1)), cmp.Compare(a.Seconds, b.Seconds),
		cmp.Compare(deaths(a), deaths(b)), cmp.Compare(len(a.Players), len(b.Players))); c != 0 {
		return c > 0
	}
	textA, _ := json.Marshal(a) // valid results always marshal
	textB, _ := json.Marshal(b)
	return bytes.Compare(textA, textB) > 0
}

func (b *batch) touch(key matchKey) {
	if b.from == nil || key.compare(*b.from) < 0 {
		earliest := key
		b.from = &earliest
	}
}

func (b *batch) finish() (change, error) {
	if len(b.accepted) == 0 && uint64(len(b.numbers)) == b.personas.Sequence() {
		return change{}, errUnchanged
	}
	for _, r := range b.accepted {
		key := key64(uint64(r.key.id))
		b.encoder = b.encoder[:0]
		b.encoder.int(r.key.start)
		if err := b.starts.Put(key, b.encoder.sealed(key)); err != nil {
			return change{}, err
		}
	}
	// Both grow at their end, so their pages need no room for later keys.
	b.results.FillPercent, b.personas.FillPercent = 1, 1
	slices.SortFunc(b.accepted, func(a, b reading) int { return a.key.compare(b.key) })
	for _, r := range b.accepted {
		b.touch(r.key)
		if err := b.results.Put(r.key.bytes(), r.value); err != nil {
			return change{}, err
		}
	}
	return change{from: b.from}, cmp.Or(
		b.results.SetSequence(b.results.Sequence()+uint64(b.added.New)),
		b.personas.SetSequence(uint64(len(b.numbers))))
}

package ranks

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

// derivedVersion rises whenever the summary's layout changes, or the way that anything in it is derived.
const derivedVersion = 1

// Keys in the summary bucket start with one of these, and are written in this order.
const (
	hiddenPrefix = 'h' // and a persona number: a name that scoreboards must not show
	modelPrefix  = 'm'
	namePrefix   = 'n' // and a folded name: its holder's dossier
	rowPrefix    = 'r' // and a position: one row of Everyone
)

func prefixed(prefix byte, rest []byte) []byte { return append([]byte{prefix}, rest...) }

// A summary is the part of the ledger that short-lived commands need, saved so that they need not build one.
type summary struct {
	tx     *bbolt.Tx
	bucket *bbolt.Bucket
	rules  Rules
}

func summaryStamp(rules Rules) []byte {
	return fmt.Appendf(nil, "derived %d, rating %d, ranked after %d", derivedVersion, rating.Version, rules.RankMinGames)
}

func summaryFits(tx *bbolt.Tx, rules Rules) bool {
	return bytes.Equal(tx.Bucket(metaBucket).Get(summaryKey), summaryStamp(rules))
}

// quick answers from the summary if there is no ledger yet and the summary is sound, and otherwise from the ledger.
func quick[T any](s *Store, fromSummary func(summary) (T, error), fromLedger func(*ledger, *bbolt.Tx) (T, error)) (answer T, err error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	s.asked = true
	err = s.transact(false, func(tx *bbolt.Tx) error {
		if s.ledger == nil && summaryFits(tx, s.Rules()) {
			fault := guard(func() (err error) {
				answer, err = fromSummary(summary{tx, tx.Bucket(summaryBucket), s.Rules()})
				return err
			})
			if fault == nil {
				return nil
			}
			s.summaryBad = true
		}
		l, err := s.level(tx)
		if err == nil {
			answer, err = fromLedger(l, tx)
		}
		return err
	})
	return answer, err
}

func (s *Store) saveSummary() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.reading.Lock()
	defer s.reading.Unlock()
	var l *ledger
	err := s.transact(false, func(tx *bbolt.Tx) (err error) {
		switch {
		case !s.summaryBad && summaryFits(tx, s.Rules()):
		case s.ledger == nil:
			l, err = buildLedger(tx, s.Rules(), nil, true)
		default:
			l, err = s.level(tx)
		}
		return err
	})
	if l == nil || err != nil {
		return err
	}
	return s.update(l.summarise)
}

func (l *ledger) summarise(tx *bbolt.Tx) (err error) {
	if tx.Bucket(summaryBucket) != nil {
		if err := tx.DeleteBucket(summaryBucket); err != nil {
			return err
		}
	}
	bucket, err := tx.CreateBucket(summaryBucket)
	if err != nil {
		return err
	}
	bucket.FillPercent = 1
	var e encoder
	put := func(key []byte, fault error) {
		err = cmp.Or(err, fault, bucket.Put(key, e.sealed(key)))
		e = e[:0]
	}
	for number, g := range l.guises {
		if g != nil && g.hidden {
			put(prefixed(hiddenPrefix, key32(uint32(number))), nil)
		}
	}
	e, fault := l.model.AppendBinary(e)
	put([]byte{modelPrefix}, fault)
	for _, folded := range slices.Sorted(maps.Keys(l.byName)) {
		if p := l.holder(folded); p != nil {
			put(prefixed(namePrefix, []byte(folded)), e.dossier(l.dossier(p)))
		}
	}
	for position, row := range l.everyone() {
		e.row(row)
		put(prefixed(rowPrefix, key32(uint32(position))), nil)
	}
	return cmp.Or(err, tx.Bucket(metaBucket).Put(summaryKey, summaryStamp(l.rules)))
}

func (e *encoder) row(r Row) {
	e.count(int(r.Rank))
	e.text(r.Name)
	e.uint(uint64(r.ID))
	e.count(r.Games)
	e.count(r.Wins)
	e.number(r.TotalScore)
	e.number(r.Rating)
	e.number(r.Trend)
	last := toMoment(r.LastPlayed)
	e.int(last.unix)
	e.int(int64(last.zone))
}

// rows reads the first n rows, or all if n is zero or less.
func (sum summary) rows(n int, rankedOnly bool) ([]Row, error) {
	rows := []Row{}
	c := sum.bucket.Cursor()
	for key, value := c.Seek([]byte{rowPrefix}); key != nil && (n <= 0 || len(rows) < n); key, value = c.Next() {
		d := unseal(key, value)
		r := Row{Rank: Rank(d.uint()), Name: d.text(), ID: PlayerID(d.uint()), Games: int(d.uint()), Wins: int(d.uint())}
		score := d.milli()
		r.TotalScore, r.Skill, r.GamesNeeded = score.float(), score.per(r.Games), sum.rules.gamesNeeded(r.Games)
		r.Rating, r.Trend = d.number(), d.number()
		r.LastPlayed = moment{d.int(), int32(d.int())}.time()
		if d.err != nil || rankedOnly && r.Rank == 0 {
			return rows, d.err
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func (e *encoder) dossier(d dossier) (err error) {
	e.uint(uint64(d.id))
	e.text(d.name)
	e.uint(flag(d.hidden, 1))
	e.count(d.games)
	e.milli(d.score)
	e.count(int(d.rank))
	*e, err = d.rating.AppendBinary(*e)
	return err
}

func (sum summary) byName(folded string) (dossier, error) {
	key := prefixed(namePrefix, []byte(folded))
	value := sum.bucket.Get(key)
	if value == nil {
		return dossier{}, nil
	}
	d := unseal(key, value)
	found := dossier{id: PlayerID(d.uint()), name: d.text(), hidden: d.uint() != 0, games: int(d.uint()), score: d.milli(), rank: Rank(d.uint())}
	err := found.rating.UnmarshalBinary(d.rest)
	return found, cmp.Or(d.err, err)
}

func (sum summary) model() (*rating.Model, error) {
	key := []byte{modelPrefix}
	d, model := unseal(key, sum.bucket.Get(key)), new(rating.Model)
	return model, cmp.Or(d.err, model.UnmarshalBinary(d.rest))
}

func (sum summary) hides(persona uint32) bool {
	return sum.bucket.Get(prefixed(hiddenPrefix, key32(persona))) != nil
}

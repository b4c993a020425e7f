package ranks

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/stats"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// An Outcome is what AddEach did with one result.
type Outcome int8

// The outcomes. A reading is the result that one pass over a log gave. A match can have several, such as one from
// half of its log and one from all of it, and the store keeps the best.
const (
	Duplicate Outcome = iota // the match is already stored, in a reading that is at least as good
	New                      // the match was not stored before
	Replaced                 // the result has replaced a worse reading of its match
	Voided                   // the result is Withdrawn, so the match that the first release made of its log is now void
	Ignored                  // the result is Withdrawn, and there was no match to void
)

// Added counts what Add did with the results it was given.
type Added struct{ New, Replaced, Duplicate, Voided int }

// Add is like AddEach, but returns how many results had each outcome.
func (s *Store) Add(results ...Result) (Added, error) {
	outcomes, err := s.AddEach(results...)
	var counts [Ignored + 1]int
	for _, o := range outcomes {
		counts[o]++
	}
	return Added{counts[New], counts[Replaced], counts[Duplicate], counts[Voided]}, err
}

// AddEach stores results, all or none, and says what it did with each. Batches of a thousand or so import fastest.
//
// A new result counts at once. If it started before one that is stored, a later rebuild puts the ratings in order.
// A better reading takes effect only with a rebuild, and so do the later batches of a large import; see Sync.
// AddEach waits for a rebuild that is under way.
func (s *Store) AddEach(results ...Result) ([]Outcome, error) {
	order := make([]int, len(results))
	for i := range results {
		if err := results[i].Validate(); err != nil && !results[i].Withdrawn {
			return nil, err
		}
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return storage.KeyOf(&results[a]).Compare(storage.KeyOf(&results[b])) })

	s.writing.Lock()
	defer s.writing.Unlock()
	outcomes := make([]Outcome, len(results))
	postponed := false
	err := s.update(func(tx *storage.Tx) error {
		b := batch{tx: tx, builder: standings.Resume(tx, stats.New), added: map[MatchID]storage.MatchKey{}}
		for _, i := range order {
			outcomes[i] = b.add(results[i])
		}
		if len(b.added) >= largeBatch {
			s.imported += len(b.added)
			postponed = s.imported > max(largeImport, tx.ResultCount()/10)
		}
		b.commit(postponed)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o != Duplicate && o != Ignored }) {
		s.version.Add(1)
		s.updateCache()
		s.scheduleRebuild(postponed || slices.Contains(outcomes, Replaced) || slices.Contains(outcomes, Voided))
	}
	return outcomes, nil
}

// Applying a large batch rewrites most players. Once an import has brought many results in such batches,
// the rest are only stored, because one rebuild at the end is several times quicker.
const (
	largeBatch  = 100
	largeImport = 5000
)

// A batch is the transaction of one AddEach.
type batch struct {
	tx           *storage.Tx
	builder      *standings.Builder
	added        map[MatchID]storage.MatchKey // the matches that were not stored before
	changed      bool
	voidsChanged bool
}

func (b *batch) add(r Result) Outcome {
	if r.Withdrawn {
		return b.withdraw(&r)
	}
	stored := b.storedReading(&r)
	if stored == nil {
		b.tx.PutResult(&r, nil)
		b.added[r.ID], b.changed = storage.KeyOf(&r), true
		return New
	}
	// A log gives only local time. Reading it again with another time zone must not move the match.
	if !r.Corrected && r.Start.Format(time.DateTime) == stored.Start.Format(time.DateTime) {
		r.Start = stored.Start
	}
	if !isBetter(b.tx.Rounded(&r), stored) {
		return Duplicate
	}
	b.tx.PutResult(&r, stored)
	b.changed = true
	if _, added := b.added[stored.ID]; added {
		delete(b.added, stored.ID)
		b.added[r.ID] = storage.KeyOf(&r)
	} else {
		b.builder.Replace(stored)
	}
	if stored.Revision == withdrawnRevision && r.Revision > withdrawnRevision { // The log holds a match after all.
		b.void(stored.ID, false)
	}
	if r.ID != stored.ID && b.tx.Decisions().VoidMatches[stored.ID] {
		b.void(stored.ID, false)
		b.void(r.ID, true)
	}
	return Replaced
}

// withdrawnRevision replaces revision 0 in a result of the first release once withdraw has voided it.
const withdrawnRevision = 1

// withdraw voids the match that the first release made of r's log. It does so only once, so that the admin can undo it.
// A result of another length was read from only a part of the log, and proves nothing.
func (b *batch) withdraw(r *Result) Outcome {
	stored := b.tx.Result(r.ID)
	if stored == nil || stored.Revision != 0 || stored.Seconds != r.Seconds || b.tx.Decisions().VoidMatches[r.ID] {
		return Ignored
	}
	marked := *stored
	marked.Revision = withdrawnRevision
	b.tx.PutResult(&marked, stored)
	b.void(r.ID, true)
	return Voided
}

func (b *batch) void(id MatchID, void bool) {
	d := b.tx.Decisions()
	setAll(d.VoidMatches, []MatchID{id}, void)
	b.tx.PutDecisions(d)
	b.changed, b.voidsChanged = true, true
}

// storedReading returns the stored reading of r's match, or nil.
func (b *batch) storedReading(r *Result) *Result {
	if stored := b.tx.Result(r.ID); stored != nil {
		return stored
	}
	for _, stored := range b.tx.ResultsStarting(r.Start) {
		if sameMatch(r, stored) {
			return stored
		}
	}
	return nil
}

// commit applies the added results to the standings or, with postpone, leaves them for a rebuild.
func (b *batch) commit(postpone bool) {
	if !b.changed {
		b.tx.Discard()
		return
	}
	if postpone {
		clear(b.added)
		b.builder.Skip()
	}
	var stored Result // Results are read back, so that their numbers are rounded as they will be in a rebuild.
	for _, key := range slices.SortedFunc(maps.Values(b.added), storage.MatchKey.Compare) {
		b.builder.Apply(b.tx.ReadResult(key, &stored))
	}
	b.builder.Commit()
	if b.voidsChanged {
		standings.MarkStale(b.tx)
	}
}

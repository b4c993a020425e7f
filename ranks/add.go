package ranks

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/stats"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// An Outcome is what AddEach did with one result.
type Outcome int8

// The outcomes.
const (
	Duplicate Outcome = iota // the match is stored already, in a reading that is at least as good
	New
	Replaced // the match was stored in a worse reading
	Voided   // the result is Withdrawn, and the first reader had counted it
	Ignored  // the result is Withdrawn, and there was nothing to void
)

// Added counts what Add did with the results it was given.
type Added struct{ New, Replaced, Duplicate, Voided int }

// Add is AddEach for a caller who only counts.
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
// A new result counts at once. If it started before one that is stored, the ratings are put in order by a later rebuild,
// and that is also when a better reading takes effect, as do the large batches of an import after its first 5,000 results;
// see Sync. AddEach waits for a rebuild that is under way.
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
	skip := false
	err := s.update(func(tx *storage.Tx) error {
		b := batch{tx: tx, builder: standings.Resume(tx, stats.New), fresh: map[MatchID]storage.MatchKey{}}
		for _, i := range order {
			outcomes[i] = b.offer(results[i])
		}
		if len(b.fresh) >= largeBatch {
			s.bulk += len(b.fresh)
			skip = s.bulk > max(longRun, tx.ResultCount()/10)
		}
		if b.commit(skip); b.decided {
			standings.Invalidate(tx, true)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o != Duplicate && o != Ignored }) {
		s.version.Add(1)
		if s.cache.InUse() {
			_ = s.Warm() // so that the game does not pay for it; the next query reports any fault
		}
		s.scheduleRebuild(skip || slices.Contains(outcomes, Replaced) || slices.Contains(outcomes, Voided))
	}
	return outcomes, nil
}

// A large batch rewrites most players. In a long run of them, one rebuild at the end is several times quicker.
const (
	largeBatch = 100
	longRun    = 5000
)

// A batch is the transaction of one AddEach.
type batch struct {
	tx      *storage.Tx
	builder *standings.Builder
	fresh   map[MatchID]storage.MatchKey // the matches that are new
	changed bool
	decided bool // a match has become void, or no longer is
}

func (b *batch) offer(r Result) Outcome {
	if r.Withdrawn {
		return b.withdraw(&r)
	}
	held := b.held(&r)
	if held == nil {
		b.tx.PutResult(&r, nil)
		b.fresh[r.ID], b.changed = storage.KeyOf(&r), true
		return New
	}
	// A log gives only the time on the server's wall. Read under another time zone, the match stays where it is.
	if !r.Corrected && r.Start.Format(time.DateTime) == held.Start.Format(time.DateTime) {
		r.Start = held.Start
	}
	if !replaces(b.tx.Rounded(&r), held) {
		return Duplicate
	}
	b.tx.PutResult(&r, held)
	b.changed = true
	if _, fresh := b.fresh[held.ID]; fresh {
		delete(b.fresh, held.ID)
		b.fresh[r.ID] = storage.KeyOf(&r)
	} else {
		b.builder.Replace(held)
	}
	if held.Revision == withdrawnRevision && r.Revision > withdrawnRevision { // the log went on, or the clock was wrong
		b.void(held.ID, false)
	}
	if r.ID != held.ID {
		if d := b.tx.Decisions(); d.VoidMatches[held.ID] {
			d.VoidMatches[r.ID] = true
			b.tx.PutDecisions(d)
		}
	}
	return Replaced
}

// withdrawnRevision marks a result of the first reader that was voided by withdraw, and not by the admin.
const withdrawnRevision = 1

// withdraw acts once on a match, so the admin can undo it. The length tells the same log from a part of it.
func (b *batch) withdraw(r *Result) Outcome {
	held := b.tx.Result(r.ID)
	if held == nil || held.Revision != 0 || held.Seconds != r.Seconds || b.tx.Decisions().VoidMatches[r.ID] {
		return Ignored
	}
	marked := *held
	marked.Revision = withdrawnRevision
	b.tx.PutResult(&marked, held)
	b.void(r.ID, true)
	return Voided
}

func (b *batch) void(id MatchID, void bool) {
	d := b.tx.Decisions()
	mark(d.VoidMatches, []MatchID{id}, void)
	b.tx.PutDecisions(d)
	b.changed, b.decided = true, true
}

// held returns the stored reading of r's match, or nil. Damage can change a match's ID, but not its place and time.
func (b *batch) held(r *Result) *Result {
	if held := b.tx.Result(r.ID); held != nil {
		return held
	}
	doubtful := func(r *Result) bool { return r.Corrected || len(r.DamagedLines) > 0 }
	for _, held := range b.tx.ResultsStarting(r.Start) {
		sameServer := held.Server == r.Server || held.Server == "" || r.Server == "" // the line with its name may be lost
		if sameServer && held.Map == r.Map && (doubtful(r) || doubtful(held)) {
			return held
		}
	}
	return nil
}

func (b *batch) commit(skip bool) {
	if !b.changed {
		b.tx.Discard()
		return
	}
	if skip {
		clear(b.fresh)
		b.builder.Skip()
	}
	var stored Result // Its numbers are rounded, as a rebuild will find them.
	for _, key := range slices.SortedFunc(maps.Values(b.fresh), storage.MatchKey.Compare) {
		b.builder.Apply(b.tx.ReadResult(key, &stored))
	}
	b.builder.Commit()
}

// replaces reports whether one reading of a match is better than another. But for corrections by hand,
// of which the latest stands, the reading that is kept does not depend on which came first.
func replaces(offered, held *Result) bool {
	if offered.Corrected && held.Corrected {
		return !bytes.Equal(asJSON(*offered), asJSON(*held))
	}
	if c := slices.Compare(merits(offered), merits(held)); c != 0 {
		return c > 0
	}
	a, b := *offered, *held
	a.Start = b.Start
	return bytes.Compare(asJSON(a), asJSON(b)) > 0
}

// merits returns what makes a reading better, most important first. A log that has lost its end is no sound copy
// of one that has it, and the first reader could not see damage, so its readings do not pass for sound ones.
func merits(r *Result) []float64 {
	yes := map[bool]float64{true: 1}
	var deaths, shots int
	for _, e := range r.Players {
		deaths += e.Deaths
		for _, w := range e.Weapons {
			shots += w.Shots
		}
	}
	return []float64{
		yes[r.Corrected], yes[r.PlayedOut], yes[r.Revision > withdrawnRevision], yes[len(r.DamagedLines) == 0], float64(r.Revision),
		-float64(len(r.DamagedLines)), r.Seconds, float64(deaths), float64(len(r.Players)), float64(shots),
	}
}

func asJSON(r Result) []byte {
	text, _ := json.Marshal(r) // a valid result always marshals
	return text
}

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
)

// Added counts what Add did with the results it was given.
type Added struct{ New, Replaced, Duplicate int }

// Add is AddEach for a caller who only counts.
func (s *Store) Add(results ...Result) (Added, error) {
	outcomes, err := s.AddEach(results...)
	var counts [Replaced + 1]int
	for _, o := range outcomes {
		counts[o]++
	}
	return Added{counts[New], counts[Replaced], counts[Duplicate]}, err
}

// AddEach stores results, all or none, and says what it did with each. Batches of a thousand or so import fastest.
//
// A new result counts at once. If it started before one that is stored, the ratings are put in order by a later rebuild,
// and that is also when a better reading takes effect, as do the large batches of an import after its first 5,000 results;
// see Sync. AddEach waits for a rebuild that is under way.
func (s *Store) AddEach(results ...Result) ([]Outcome, error) {
	order := make([]int, len(results))
	for i := range results {
		if err := results[i].Validate(); err != nil {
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
		b.commit(skip)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o != Duplicate }) {
		s.version.Add(1)
		if s.cache.InUse() {
			_ = s.Warm() // so that the game does not pay for it; the next query reports any fault
		}
		s.scheduleRebuild(skip || slices.Contains(outcomes, Replaced))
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
}

func (b *batch) offer(r Result) Outcome {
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
	if r.ID != held.ID {
		if d := b.tx.Decisions(); d.VoidMatches[held.ID] {
			d.VoidMatches[r.ID] = true
			b.tx.PutDecisions(d)
		}
	}
	return Replaced
}

// held returns the stored reading of r's match, or nil. Damage can change a match's ID, but not its place and time.
func (b *batch) held(r *Result) *Result {
	if held := b.tx.Result(r.ID); held != nil {
		return held
	}
	doubtful := func(r *Result) bool { return r.Corrected || len(r.DamagedLines) > 0 }
	for _, held := range b.tx.ResultsStarting(r.Start) {
		if held.Server == r.Server && held.Map == r.Map && (doubtful(r) || doubtful(held)) {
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
	// The first reader could not see damage, so its readings do not pass for sound ones.
	if (offered.Revision == 0) != (held.Revision == 0) && !offered.Corrected && !held.Corrected {
		if offered.PlayedOut != held.PlayedOut {
			return offered.PlayedOut
		}
		return offered.Revision > 0
	}
	if c := slices.Compare(merits(offered), merits(held)); c != 0 {
		return c > 0
	}
	a, b := *offered, *held
	a.Start = b.Start
	return bytes.Compare(asJSON(a), asJSON(b)) > 0
}

// merits returns what makes a reading better, most important first.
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
		yes[r.Corrected], yes[len(r.DamagedLines) == 0], float64(r.Revision), yes[r.PlayedOut],
		-float64(len(r.DamagedLines)), r.Seconds, float64(deaths), float64(len(r.Players)), float64(shots),
	}
}

func asJSON(r Result) []byte {
	text, _ := json.Marshal(r) // a valid result always marshals
	return text
}

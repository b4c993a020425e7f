// Package standings derives what follows from the results, keeps it in the file, and answers questions from it.
//
// A Builder applies results and writes; a View reads. What they share is one generation of buckets.
// A rebuild fills the next generation, over many transactions, and then makes it the present one.
package standings

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Version rises whenever the layout of a generation changes, or the way that anything in it is derived.
const Version = 2

const stateKey = "standings"

// State says which generation is the present one, and how far it is from what a rebuild would give.
type State struct {
	Version    string // of all the code that derived it
	Generation int
	// Epoch rises with every change but an applied result. Nothing that was cached in one epoch holds in the next.
	Epoch   int
	Matches int // how many have been applied, and so the number of the next
	// Late is true if results were applied out of order. Totals are right, and ratings nearly so.
	Late bool
	// Stale is true if the generation lacks a decision, a setting or a better reading.
	Stale bool
}

// LoadState returns the zero State for a file that has no generation yet.
func LoadState(tx *storage.Tx) (s State) {
	tx.Bucket(storage.MetaBucket).Load(stateKey, &s)
	return s
}

// Save stores s.
func (s State) Save(tx *storage.Tx) { tx.Bucket(storage.MetaBucket).Save(stateKey, &s) }

// Invalidate starts a new epoch and, if the figures are stale, asks for a rebuild.
func Invalidate(tx *storage.Tx, stale bool) {
	s := LoadState(tx)
	s.Epoch++
	s.Stale = s.Stale || stale
	s.Save(tx)
}

// The buckets of a generation, beside those of its extensions.
const (
	headBucket     = "head"     // the single records below
	playersBucket  = "players"  // player number to Player
	careersBucket  = "careers"  // player number to career
	gamesBucket    = "games"    // player number to Games
	numbersBucket  = "numbers"  // player ID to number
	accountsBucket = "accounts" // key to identity.Account
	aliasesBucket  = "aliases"  // alias to the key that a result last gave with it
	matchesBucket  = "matches"  // match number to Match
	replacedBucket = "replaced" // match ID to the reading that was applied, where a better one has been stored since

	basisKey   = "basis"
	summaryKey = "summary"
	modelKey   = "model"

	generationPrefix = "standings/"
)

// A basis is what a generation was built with, beside the results.
type basis struct {
	Decisions *identity.Decisions
	Clans     []model.ClanRule
}

// A summary is how much a generation holds.
type summary struct {
	Players            int // the number of the next
	GameTypes, Servers map[string]int
	First, Latest      int64 // starts, in Unix time
	Zones              [2]int
	LatestID           model.MatchID
}

func (s *summary) count(r *model.Result, first bool) (late bool) {
	if first {
		s.GameTypes, s.Servers = map[string]int{}, map[string]int{}
	}
	s.GameTypes[r.GameType]++
	s.Servers[r.Server]++
	key := storage.KeyOf(r)
	_, zone := r.Start.Zone()
	if first || key.Start < s.First {
		s.First, s.Zones[0] = key.Start, zone
	}
	if late = !first && key.Compare(storage.MatchKey{Start: s.Latest, ID: s.LatestID}) < 0; !late {
		s.Latest, s.LatestID, s.Zones[1] = key.Start, key.ID, zone
	}
	return late
}

func (s *summary) times() (first, latest time.Time) {
	return storage.TimeIn(s.First, s.Zones[0]), storage.TimeIn(s.Latest, s.Zones[1])
}

// A generation is one set of buckets within a transaction.
type generation struct {
	tx     *storage.Tx
	prefix string
}

func prefixOf(generation int) string { return fmt.Sprintf("%s%d/", generationPrefix, generation) }

func (g generation) bucket(name string) *storage.Bucket { return g.tx.Bucket(g.prefix + name) }

func (g generation) basis() basis {
	b := basis{Decisions: identity.NewDecisions()}
	g.bucket(headBucket).MustLoad(basisKey, &b)
	return b
}

// DeleteOthers deletes every generation but the present one.
func DeleteOthers(tx *storage.Tx) {
	keep := prefixOf(LoadState(tx).Generation)
	tx.DeleteBuckets(func(name string) bool {
		return strings.HasPrefix(name, generationPrefix) && !strings.HasPrefix(name, keep)
	})
}

// A Table is a bucket of a generation as a Builder sees it. Values stay in memory for as long as the Builder does.
type Table[V any] struct {
	builder *Builder
	name    string
	rows    map[string]*tableRow[V]
	changed []string
}

type tableRow[V any] struct {
	value   V
	changed bool
}

// NewTable returns the table of this name. V is a storage.Record, or else is stored as CBOR.
func NewTable[V any](b *Builder, name string) *Table[V] {
	t := &Table[V]{builder: b, name: name, rows: map[string]*tableRow[V]{}}
	b.tables = append(b.tables, t.flush)
	return t
}

// Edit returns the value of key, which must not be empty, or a zero value if there is none.
// Changes are stored if they are made before the next match is applied.
func (t *Table[V]) Edit(key string) *V {
	row := t.rows[key]
	if row == nil {
		row = new(tableRow[V])
		if !t.builder.rebuilding {
			t.builder.bucket(t.name).Load(key, &row.value)
		}
		t.rows[key] = row
	}
	if !row.changed {
		row.changed, t.changed = true, append(t.changed, key)
	}
	return &row.value
}

func (t *Table[V]) flush() (done bool) {
	slices.Sort(t.changed)
	bucket := t.builder.bucket(t.name)
	for ; len(t.changed) > 0 && !t.builder.full(); t.changed = t.changed[1:] {
		row := t.rows[t.changed[0]]
		bucket.Save(t.changed[0], &row.value)
		row.changed = false
	}
	return len(t.changed) == 0
}

// Get returns the value of key in a table, or a zero value and false.
func Get[V any](v *View, table, key string) (value V, found bool) {
	found = v.bucket(table).Load(key, &value)
	return value, found
}

// Each yields, in order, the keys of a table that start with prefix, and their values.
func Each[V any](v *View, table, prefix string) iter.Seq2[string, *V] {
	return func(yield func(string, *V) bool) {
		for key, data := range v.bucket(table).From(prefix) {
			if !strings.HasPrefix(string(key), prefix) {
				return
			}
			value := new(V)
			if v.tx.Decode(data, value); !yield(string(key), value) {
				return
			}
		}
	}
}

// mostFirst returns the names in counts that are not empty, by falling count.
func mostFirst(counts map[string]int) []string {
	names := slices.AppendSeq([]string{}, maps.Keys(counts))
	slices.Sort(names)
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Package standings derives what follows from the results, keeps it in the file, and answers questions from it.
//
// A Builder applies results and writes; a View reads. What they share is one generation of buckets.
// A rebuild fills the next generation, over many transactions, and then makes it the present one.
package standings

import (
	"fmt"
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
	// InOrder is how many of the matches, from the first, were applied in time order. It may be too low, but never too high.
	InOrder int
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

// mostFirst returns the names in counts that are not empty, by falling count.
func mostFirst(counts map[string]int) []string {
	names := slices.AppendSeq([]string{}, maps.Keys(counts))
	slices.Sort(names)
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Package standings derives players, ratings and leaderboards from the results, stores them, and answers queries.
//
// The derived data is a set of buckets called a generation. A Builder applies results to it, and a View reads it.
// A rebuild fills the next generation over many transactions, and then makes it the current one.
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

// Version must rise whenever the layout of a generation changes, or the way that anything in it is derived.
const Version = 4

const stateKey = "standings"

// State says which generation is the current one, and whether it needs a rebuild.
type State struct {
	Version    string // of all the code that derived it
	Generation int
	// Epoch rises when cached values become invalid: at a rebuild, and when players are hidden or shown.
	Epoch   int
	Matches int // how many have been applied, and so the number of the next
	// InOrder is how many of the matches, from the first, were applied in time order.
	InOrder int
	// Late is true if results were applied out of order. Totals are right, and ratings nearly so.
	Late bool
	// Stale is true if a stored decision, setting or result has not been applied.
	Stale bool
}

// LoadState returns the zero State for a file that has no generation yet.
func LoadState(tx *storage.Tx) (s State) {
	tx.Bucket(storage.MetaBucket).Load(stateKey, &s)
	return s
}

func (s State) save(tx *storage.Tx) { tx.Bucket(storage.MetaBucket).Save(stateKey, &s) }

// MarkStale records that the current generation needs a rebuild.
func MarkStale(tx *storage.Tx) {
	s := LoadState(tx)
	s.Stale = true
	s.save(tx)
}

// StartEpoch makes every Cache drop its values once tx is committed.
func StartEpoch(tx *storage.Tx) {
	s := LoadState(tx)
	s.Epoch++
	s.save(tx)
}

// The buckets of a generation, beside those of its extensions.
const (
	headBucket     = "head"     // the single records below
	playersBucket  = "players"  // player number to Player
	detailsBucket  = "careers"  // player number to playerDetails
	gamesBucket    = "games"    // player number to Games
	numbersBucket  = "numbers"  // player ID to number
	accountsBucket = "accounts" // key to identity.Account
	aliasesBucket  = "aliases"  // alias to the key that a result last gave with it
	matchesBucket  = "matches"  // match number to Match
	replacedBucket = "replaced" // match ID to the reading that was applied, where a better one has been stored since

	inputsKey  = "basis"
	summaryKey = "summary"
	modelKey   = "model"

	generationPrefix = "standings/"
)

// The inputs of a generation are what it was built from, apart from the results.
type inputs struct {
	Decisions *identity.Decisions
	Clans     []model.ClanRule
}

// A summary counts the players and matches of a generation.
type summary struct {
	Players            int
	GameTypes, Servers map[string]int
	First, Latest      int64  // starts, in Unix time
	Zones              [2]int // the UTC offsets of First and Latest
	LatestID           model.MatchID
}

// count adds a match, and reports whether it started before the latest one so far.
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

func (g generation) inputs() inputs {
	in := inputs{Decisions: identity.NewDecisions()}
	g.bucket(headBucket).MustLoad(inputsKey, &in)
	return in
}

// DeleteOthers deletes every generation but the current one.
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

package standings

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A Cache keeps in memory what would be slow to read for every query. The zero value is empty.
// Queries bring it up to date themselves, so none of them waits for a writer.
type Cache struct{ latest, prepared atomic.Pointer[epoch] }

// An epoch holds the cached values of one State.Epoch. Within it the standings only gain matches,
// so each value can be updated from an earlier one.
type epoch struct {
	number   int
	settings *storage.Settings
	applied  *identity.Decisions // those that the generation was built with
	hidden   map[model.PlayerID]bool

	allPlayers memo[[]*Player]
	index      memo[*index]
	model      memo[*rating.Model]
	clans      memo[*clanList]
	boards     boardCache
	answers    answerCache
}

// View returns the standings that tx sees. The cache is dropped whenever settings is another pointer than before.
func (c *Cache) View(tx *storage.Tx, settings *storage.Settings) *View {
	state := LoadState(tx)
	v := &View{
		generation: generation{tx, prefixOf(state.Generation)}, matches: state.Matches, inOrder: state.InOrder,
		games: map[uint32]Games{}, memos: map[any]any{},
	}
	fits := func(e *epoch) bool { return e != nil && e.number == state.Epoch && e.settings == settings }
	latest, prepared := c.latest.Load(), c.prepared.Load()
	switch {
	case fits(latest):
		v.epoch = latest
		return v
	case fits(prepared):
		v.epoch = prepared
	default:
		now, applied := tx.Decisions(), v.inputs().Decisions
		v.epoch = &epoch{number: state.Epoch, settings: settings, applied: applied, hidden: applied.Survivors(now.Hidden, now.VoidPlayers)}
	}
	if !tx.Failed() && (latest == nil || latest.number <= state.Epoch) {
		c.latest.CompareAndSwap(latest, v.epoch)
	}
	return v
}

// Prepare fills the cache for the epoch that tx is about to commit, so that the game's next query need not wait for that.
// It sorts the all-time leaderboard, and those of the game types that are cached now.
// If the commit fails, the caller must call DropPrepared before the next write.
func (c *Cache) Prepare(tx *storage.Tx, settings *storage.Settings) {
	old := c.latest.Load()
	if old == nil {
		return
	}
	v := new(Cache).View(tx, settings)
	for _, gameType := range append(old.boards.gameTypes(v.summary().GameTypes), "") {
		v.Board(model.Scope{GameType: gameType}).sorted(model.ByRank)
	}
	c.prepared.Store(v.epoch)
}

// gameTypes returns those of the played game types whose all-time leaderboards are cached.
func (c *boardCache) gameTypes(played map[string]int) (cached []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, b := range c.recent {
		if played[b.key.gameType] > 0 && b.key == keyOf(model.Scope{GameType: b.key.gameType}) {
			cached = append(cached, b.key.gameType)
		}
	}
	return cached
}

// InUse reports whether any query has been made.
func (c *Cache) InUse() bool { return c.latest.Load() != nil }

// DropPrepared undoes Prepare.
func (c *Cache) DropPrepared() { c.prepared.Store(nil) }

// cachedAnswers is how many answers Cached keeps. Each takes some tens of kilobytes at most.
const cachedAnswers = 256

type answerCache struct {
	mu     sync.Mutex
	recent []cachedAnswer // the latest first
}

// A cachedAnswer has a key of any comparable type, and a *memo of the type of answer that goes with it.
type cachedAnswer struct{ key, memo any }

// Cached returns the answer for key. If that is not cached, it calls update with an earlier answer and the number
// of matches that had been applied then, or with zeros. Answers are shared and must not be changed.
// Each type of key must always be used with the same type of answer.
func Cached[K comparable, T any](v *View, key K, update func(old T, since int) T) T {
	c := &v.answers
	c.mu.Lock()
	found := cachedAnswer{key, new(memo[T])}
	if at := slices.IndexFunc(c.recent, func(a cachedAnswer) bool { return a.key == found.key }); at >= 0 {
		found = c.recent[at]
		c.recent = slices.Delete(c.recent, at, at+1)
	}
	c.recent = slices.Insert(c.recent[:min(len(c.recent), cachedAnswers-1)], 0, found)
	c.mu.Unlock()
	return found.memo.(*memo[T]).get(v, update)
}

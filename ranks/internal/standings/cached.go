package standings

import (
	"slices"
	"sync"
)

// cachedAnswers is how many answers of extensions are kept. Each takes some tens of kilobytes at most.
const cachedAnswers = 256

type answerCache struct {
	mu     sync.Mutex
	recent []cachedAnswer // the latest first
}

// A cachedAnswer has a key of any comparable type, and a *memo of the type of answer that goes with it.
type cachedAnswer struct{ key, memo any }

// Cached returns an answer that is slow to work out. Each type of key must go with one type of answer, which nobody may change.
// If need be it calls update with an earlier answer and the number of matches that had been applied then, or with zeros.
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

// Start returns when the match with this number started, in Unix time. It is quicker than Match.
func (v *View) Start(number uint32) int64 { return v.matchIndex().entries[number].Start }

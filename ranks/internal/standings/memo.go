package standings

import (
	"sync"
	"sync/atomic"
)

// A memo caches a value that depends on how many matches have been applied. All queries share it,
// so a value must not be changed once it is made.
type memo[T any] struct {
	latest   atomic.Pointer[memoValue[T]]
	updating sync.Mutex // Waiting for another query to make the value takes no longer than making it again.
}

type memoValue[T any] struct {
	matches int
	value   T
}

// get returns the value for v's snapshot. If that is not cached, it calls update with an earlier value and the number
// of matches that had been applied then, or with zeros.
//
// The view keeps the value too. Otherwise a query that is overtaken by a new match would make it anew at every call.
func (m *memo[T]) get(v *View, update func(old T, since int) T) T {
	if value, used := v.memos[m]; used {
		return value.(T)
	}
	value := m.load(v, update)
	v.memos[m] = value
	return value
}

func (m *memo[T]) load(v *View, update func(old T, since int) T) T {
	if cached := m.latest.Load(); cached == nil || cached.matches < v.matches {
		m.updating.Lock()
		defer m.updating.Unlock()
	}
	cached := m.latest.Load()
	var old memoValue[T]
	if cached != nil && cached.matches <= v.matches {
		if old = *cached; old.matches == v.matches {
			return old.value
		}
	}
	value := update(old.value, old.matches)
	if !v.tx.Failed() && (cached == nil || cached.matches < v.matches) {
		m.latest.Store(&memoValue[T]{v.matches, value})
	}
	return value
}

package standings

import (
	"testing"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

func TestAQueryOvertakenByANewMatchMakesAValueOnce(t *testing.T) {
	viewAt := func(matches int) *View {
		return &View{generation: generation{tx: new(storage.Tx)}, matches: matches, memos: map[any]any{}}
	}
	var m memo[int]
	updates := 0
	get := func(v *View) int {
		return m.get(v, func(int, int) int { updates++; return v.matches })
	}
	older, newer := viewAt(1), viewAt(2)
	for range 3 {
		if a, b := get(newer), get(older); a != 2 || b != 1 {
			t.Fatalf("got %d for the newer view and %d for the older", a, b)
		}
	}
	if get(viewAt(2)); updates != 2 {
		t.Errorf("%d updates for two snapshots", updates)
	}
}

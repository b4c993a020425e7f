package ranks_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// A replay allocates for every match, so the count of allocations tells whether a query made one.
func TestNoQueryPaysForAReplay(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 60, Matches: 1500}))
	s := storeOf(t, ranks.Options{}, results[1:]...)
	top := must(s.Top(3))
	for name, write := range map[string]func() error{
		"merge":       func() error { return s.Merge(top[0].ID, top[1].ID) },
		"hide":        func() error { return s.Hide(top[2].ID) },
		"late result": func() error { return failure(s.Add(results[0])) },
	} {
		ok(write())
		if n, _ := memoryUse(func() { must(s.Top(3)) }); n > uint64(len(results)) {
			t.Errorf("the query after a %s made %d allocations", name, n)
		}
	}
	fresh := storeOf(t, ranks.Options{}, results...)
	ok(fresh.Merge(top[0].ID, top[1].ID))
	ok(fresh.Hide(top[2].ID))
	sameAnswers(t, "after the writes", everything(s, monday), everything(fresh, monday))
}

func TestQueriesBesideLateResultsSeeWholeWrites(t *testing.T) {
	const late, each = 10, 5
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 60, Matches: 700}))
	s := storeOf(t, ranks.Options{}, results[late*each:]...)
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for batch := range slices.Chunk(results[:late*each], each) {
			must(s.Add(batch...))
		}
	})
	for total := 0; total < len(results); {
		list := must(s.Matches(ranks.MatchQuery{}))
		if total = list.Total; total%each != 0 {
			t.Fatalf("saw %d matches", total)
		}
		oldest := list.Rows[total-1]
		equal(t, "oldest match", must(s.Match(oldest.ID)).MatchInfo, oldest.MatchInfo)
	}
}

func TestAFailedLateWriteLeavesTheOldAnswers(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 60, Matches: 6000}))
	s := storeOf(t, ranks.Options{}, results[5400:]...)
	before := must(s.Everyone())
	s.Bolt().MaxSize = 1
	failsWith(t, failure(s.Add(results[:5400]...)), "nothing stored is lost")
	s.Bolt().MaxSize = 0
	equal(t, "after the failure", must(s.Everyone()), before)
}

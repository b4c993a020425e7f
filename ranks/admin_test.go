package ranks_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func TestAVoidMatchIsAsIfNeverPlayed(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 20, Matches: 30, PerMatch: 6}))
	s, id := storeOf(t, rankAtOnce, results...), []ranks.MatchID{results[10].ID}
	before := everything(s, monday)
	notFound(t, "a match never played", s.VoidMatches(append(id, 1), true))
	notFound(t, "putting back one that is not void", s.VoidMatches(id, false))
	equal(t, "void after a refusal", len(must(s.Voided())), 0)

	ok(s.VoidMatches(id, true))
	results[10].Revision++
	must(s.Add(results[10]))
	imported := storeOf(t, rankAtOnce)
	must(imported.Import(strings.NewReader(exportOf(s))))
	sameAnswers(t, "void", everything(imported, monday), everything(storeOf(t, rankAtOnce, slices.Delete(results, 10, 11)...), monday))
	notFound(t, "its page", failure(s.Match(id[0])))
	ok(s.VoidMatches(id, false))
	equal(t, "put back", any(everyone(s)), before["everyone"])
}

func TestAVoidPlayersMatchesMoveNobodysRating(t *testing.T) {
	fair := []ranks.Result{ctf(0, "a:Ann:20", "b:Bob:10"), ctf(2, "a:Ann:20", "b:Bob:10")}
	s := storeOf(t, rankAtOnce, append(fair, ctf(1, "c:Cheat:200", "a:Ann:1"))...)
	before, cheat := everything(s, monday), idOf(s, "c")
	ok(s.VoidPlayer(cheat, true))
	equal(t, "Ann's rating", standing(s, ranks.Who{Key: "a"}).Estimate, standing(storeOf(t, rankAtOnce, fair...), ranks.Who{Key: "a"}).Estimate)
	must(s.Add(ctf(3, "c:Renamed:200", "b:Bob:1")))
	for _, id := range []ranks.MatchID{2, 4} {
		if m := must(s.Match(id)); !m.Players[0].Hidden || m.Players[1].RatingChange != 0 {
			t.Errorf("match %v: %+v", id, m.Players)
		}
	}
	ok(s.VoidPlayer(cheat, false))
	ok(s.VoidMatches([]ranks.MatchID{4}, true))
	sameAnswers(t, "undone", everything(s, monday), before)
}

func TestRateAndReview(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "old:[X]Ann:10 b:Bob:10", "twin:Bob:10"), ctf(1, "new:Ann:10 b:Bob:10", "c:Cy:10 twin:Bob:10"))
	fresh := idOf(s, "new")
	ok(s.Rate(fresh, 1600))
	if before := must(s.Match(2)).Players[0].RatingBefore; math.Abs(before-1600) > 50 {
		t.Errorf("started from %v", before)
	}
	failsWith(t, s.Rate(fresh, math.NaN()), "rating is NaN")
	ok(s.Hide(idOf(s, "c")))
	imported := storeOf(t, rankAtOnce)
	must(imported.Import(strings.NewReader(exportOf(s))))
	got := map[string][3]any{}
	for _, c := range must(imported.Review()) {
		got[c.Name] = [3]any{c.Hidden, c.StartRating, c.SameAs}
	}
	equal(t, "review", got, map[string][3]any{"Ann": {false, 1600.0, idOf(s, "old")}, "Cy": {true, 0.0, ranks.PlayerID(0)}})
	equal(t, "together", must(s.Together(idOf(s, "b"), idOf(s, "twin"))), 2)
	equal(t, "never together", must(s.Together(idOf(s, "old"), fresh)), 0)
}

func TestQueriesDuringRebuildsSeeOneStateOrTheOther(t *testing.T) {
	s := rankstest.Open(t, rankstest.Community{Players: 30, Matches: 200, PerMatch: 4})
	top, apart := must(s.Top(2)), brief(must(s.Top(0)))
	ok(s.Merge(top[1].ID, top[0].ID))
	merged := brief(must(s.Top(0)))
	done := make(chan struct{}, 1)
	go func() {
		for range 3 {
			must(s.Unmerge(top[0].ID))
			ok(s.Merge(top[1].ID, top[0].ID))
		}
		done <- struct{}{}
	}()
	for deadline := time.Now().Add(longWait); len(done) == 0; {
		if time.Now().After(deadline) {
			t.Fatal("the merges did not finish")
		}
		if got := brief(must(s.Top(0))); !slices.Equal(got, apart) && !slices.Equal(got, merged) {
			t.Errorf("an answer that is neither: %q", got)
		}
	}
}

func TestAFailedRebuildLeavesTheOldAnswersAndCanBeRepeated(t *testing.T) {
	s := rankstest.Open(t, rankstest.Community{Players: 1000, Matches: 400})
	top, before := must(s.Top(2)), must(s.Overview()).Players
	s.Bolt().MaxSize = 1
	failsWith(t, s.Merge(top[1].ID, top[0].ID), "nothing stored is lost")
	equal(t, "players after the failure", must(s.Overview()).Players, before)
	s.Bolt().MaxSize = 0
	ok(s.Merge(top[1].ID, top[0].ID))
	equal(t, "players once mended", must(s.Overview()).Players, before-1)
}

func TestBucketsAreInABackupAndNotInAnExport(t *testing.T) {
	s := storeOf(t, rankAtOnce)
	b := s.Bucket("results") // no name clashes with the store's own
	ok(b.Write(map[string][]byte{"kept": []byte("secret"), "empty": {}, "gone": {1}}))
	ok(b.Write(map[string][]byte{"gone": nil}))
	var backup strings.Builder
	ok(s.Backup(&backup))
	equal(t, "in the export", strings.Contains(exportOf(s), "secret"), false)
	equal(t, "deleted", must(b.Get("gone")), nil)

	restored := open(fileOf(t, []byte(backup.String())), ranks.Options{})
	defer restored.Close()
	var got []string
	ok(restored.Bucket("results").Each(func(key string, value []byte) error {
		got = append(got, key+"="+string(value))
		return nil
	}))
	equal(t, "restored", got, []string{"empty=", "kept=secret"})
}

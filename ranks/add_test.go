package ranks_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func stored(s *ranks.Store) (results []ranks.Result) {
	ok(s.Each(func(r ranks.Result, _ []ranks.PlayerID) error {
		results = append(results, r)
		return nil
	}))
	return results
}

func TestEveryFieldOfAResultIsKept(t *testing.T) {
	r := ctf(0, "a:Ann:-1.5:ga", "")
	r.Start = r.Start.In(time.FixedZone("", -3*3600))
	r.ClockSeconds, r.Rounds, r.Logged = 545.455, [2]int{2, 1}, []ranks.Stat{ranks.Captures, "unheard_of"}
	r.Reading = ranks.Reading{Revision: 3, Exact: true, DamagedLines: []int{7, 90000}, Corrected: true}
	r.Timeline = []ranks.ScorePoint{{}, {Seconds: 1.5, Scores: [2]float64{-1, 2}}}
	r.Events = []ranks.Event{{Seconds: 9, Kind: ranks.ObjectiveDone, Team: balancer.Blue, Player: ranks.NoPlayer, Detail: "Gate"}, {}}
	e := &r.Players[0]
	e.Left, e.Winner, e.Helped, e.Kills, e.Deaths, e.Suicides, e.Victims = true, true, true, 1, 2, 3, []int{4, 0}
	e.Weapons = []ranks.WeaponUse{{Name: "Flak Cannon", Mode: "shell", Kills: 1, Deaths: 2, Shots: 300, Hits: 4, Damage: 50000}, {Name: "Minigun"}}
	e.Stats, e.Pickups = map[ranks.Stat]int{ranks.Captures: 2, "unheard_of": 0}, map[string]int{"Keg": 1}
	r.Players = append(r.Players, ranks.Entry{Name: "Gorge", Bot: true, Spells: []ranks.Spell{{Team: balancer.Blue, From: 1, To: 2.25, Difficulty: -1, Score: 3}}})
	s := storeOf(t, rankAtOnce, r)
	equal(t, "stored", stored(s), []ranks.Result{r})

	imported := storeOf(t, rankAtOnce)
	must(imported.Import(bytes.NewReader([]byte(exportOf(s)))))
	equal(t, "imported", stored(imported), []ranks.Result{r})
}

func TestTheBetterReadingWinsInEitherOrder(t *testing.T) {
	// Each is better than all before it, and worse in every way that counts for less.
	readings := []struct {
		reading   ranks.Reading
		playedOut bool
		seconds   float64
	}{
		{ranks.Reading{Revision: 9}, false, 900},
		{ranks.Reading{Revision: 9}, false, 901},
		{ranks.Reading{Revision: 9, DamagedLines: []int{1, 2}}, true, 800},
		{ranks.Reading{Revision: 9, DamagedLines: []int{1}}, true, 700},
		{ranks.Reading{Revision: 2}, true, 600},
		{ranks.Reading{Revision: 3}, true, 500},
		{ranks.Reading{Corrected: true, DamagedLines: []int{1}}, false, 400},
	}
	result := func(id, reading int) ranks.Result {
		r := ctf(id, "a:Ann:1", "")
		r.Reading, r.PlayedOut, r.Seconds = readings[reading].reading, readings[reading].playedOut, readings[reading].seconds
		return r
	}
	s, id := storeOf(t, rankAtOnce), 0
	for better := range readings {
		for worse := range better {
			id += 2
			got := must(s.AddEach(result(id, worse), result(id+1, better), result(id, better), result(id+1, worse)))
			equal(t, fmt.Sprint(better, " against ", worse), got, []ranks.Outcome{ranks.New, ranks.New, ranks.Replaced, ranks.Duplicate})
		}
	}
	equal(t, "games", brief(must(s.Top(0))), []string{"1 Ann 42 42"})

	again := result(100, len(readings)-1)
	must(s.Add(again))
	again.Players[0].Score = 0
	equal(t, "a second correction", must(s.AddEach(again, again)), []ranks.Outcome{ranks.Replaced, ranks.Duplicate})
}

func TestAFormat1ReadingIsReplacedByADamagedButCompleteOne(t *testing.T) {
	old, repaired := ctf(0, "a:Ann:13", ""), ctf(0, "a:Ann:5", "")
	repaired.Reading = ranks.Reading{Revision: 2, DamagedLines: []int{40}}
	cut := repaired
	cut.PlayedOut, cut.DamagedLines = false, nil
	got := must(storeOf(t, rankAtOnce).AddEach(old, cut, repaired, old))
	equal(t, "outcomes", got, []ranks.Outcome{ranks.New, ranks.Duplicate, ranks.Replaced, ranks.Duplicate})
}

func TestAnotherTimeZoneMovesNoMatch(t *testing.T) {
	r := ctf(0, "a:Ann:1", "")
	s := storeOf(t, rankAtOnce, r)
	for _, hours := range []int{-5, 5} {
		r.Start = time.Date(2026, 3, 2, 20, 0, 0, 0, time.FixedZone("", hours*3600))
		equal(t, "the same log", must(s.Add(r)), ranks.Added{Duplicate: 1})
	}
	for _, step := range []struct {
		reading ranks.Reading
		start   time.Time
	}{{ranks.Reading{Revision: 1}, monday}, {ranks.Reading{Corrected: true}, r.Start}} {
		r.Reading = step.reading
		equal(t, "a better reading", must(s.Add(r)), ranks.Added{Replaced: 1})
		ok(s.Sync())
		equal(t, "start", must(s.Match(r.ID)).Start, step.start)
	}
}

func TestADamagedLogWithAnotherIDIsTheSameMatch(t *testing.T) {
	sound, damaged := ctf(0, "a:Ann:1", ""), ctf(0, "x:Ann:1", "")
	damaged.ID, damaged.DamagedLines = 77, []int{3}
	s := storeOf(t, rankAtOnce, damaged)
	ok(s.VoidMatches([]ranks.MatchID{77}, true))
	equal(t, "the sound one", must(s.Add(sound)), ranks.Added{Replaced: 1})
	equal(t, "both again", must(s.Add(damaged, sound)), ranks.Added{Duplicate: 2})
	ok(s.Sync())
	equal(t, "matches while it is void", must(s.Overview()).Matches, 0)
}

func TestTheOldAnswersStandUntilTheRebuild(t *testing.T) {
	cut, whole := ctf(0, "a:Ann:5 z:Zed:1 y:Yan:1", ""), ctf(0, "a:Ann:7", "")
	cut.PlayedOut = false
	s := storeOf(t, rankAtOnce, cut)
	must(s.Add(whole))
	for deadline := time.Now().Add(longWait); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		m := must(s.Match(cut.ID))
		if got := fmt.Sprint(m.PlayedOut, m.Humans, len(m.Players), m.Players[0].Score); got == "true 1 1 7" {
			return
		} else if got != "false 3 3 5" {
			t.Fatalf("an answer that is neither reading: %s", got)
		}
	}
	t.Error("the store did not rebuild by itself")
}

func TestALateResultCountsAtOnce(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 30, Matches: 200, PerMatch: 4}))
	path := tempPath(t)
	s, inOrder := open(path, rankAtOnce), storeOf(t, rankAtOnce, results...)
	must(s.Add(slices.Delete(slices.Clone(results), 197, 198)...))
	must(s.Add(results[197]))
	equal(t, "totals", brief(everyone(s)), brief(everyone(inOrder)))
	equal(t, "its place", must(s.Latest(3))[2].ID, results[197].ID)
	var killed bytes.Buffer
	ok(s.Backup(&killed))
	ok(s.Close())
	closed := open(path, ranks.Options{ReadOnly: true})
	defer closed.Close()
	equal(t, "after Close", everyone(closed), everyone(inOrder))
	s = open(fileOf(t, killed.Bytes()), ranks.Options{})
	defer s.Close()
	ok(s.Sync()) // The file records that a rebuild is due.
	sameAnswers(t, "in order", everything(s, monday), everything(inOrder, monday))
}

func TestCachedAnswersFollowNewResults(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 40, Matches: 90, PerMatch: 6}))
	now, opts := results[89].Start, ranks.Options{Rules: &ranks.Rules{RankMinGames: 10, RankBy: ranks.RankByRating}}
	s := storeOf(t, opts)
	for batch := range slices.Chunk(results, 7) {
		everything(s, now)
		must(s.Add(batch...))
	}
	sameAnswers(t, "followed", everything(s, now), everything(storeOf(t, opts, results...), now))
}

func TestACachedLeaderboardShowsARenameInAMatchThatDoesNotCount(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "a:Ann:3", "b:Bob:1"))
	ok(s.Warm())
	short := ctf(1, "a:Anna:0", "b:Bob:1")
	short.Players[0].Counts = false
	must(s.Add(short))
	equal(t, "the leaderboard", brief(must(s.Top(0))), []string{"1 Anna 1 3", "2 Bob 2 2"})
}

// This is also the one history here that is long enough for a rebuild to write in several steps.
func TestALongImportEndsWithTheSameFigures(t *testing.T) {
	results := make([]ranks.Result, 21_000)
	for i := range results {
		results[i] = ctf(i, fmt.Sprintf("r%d:Red:%d", i%7, i%13), fmt.Sprintf("b%d:Blue%d:%d", i%5, i/9000, i%11))
	}
	s := storeOf(t, rankAtOnce)
	for batch := range slices.Chunk(results, 1000) {
		must(s.Add(batch...))
	}
	ok(s.Sync())
	want := map[ranks.PlayerID]float64{}
	for _, r := range results[:35] {
		for _, e := range r.Players {
			want[idOf(s, e.Key)] = 0
		}
	}
	ok(s.Each(func(r ranks.Result, ids []ranks.PlayerID) error {
		want[ids[0]] += r.Players[0].Score
		want[ids[1]] += r.Players[1].Score
		return nil
	}))
	got, games := map[ranks.PlayerID]float64{}, 0
	for _, row := range everyone(s) {
		got[row.ID], games = row.TotalScore, games+row.Games
	}
	equal(t, "scores", got, want)
	equal(t, "games", games, 2*len(results))
}

package ranks_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

func TestRanksGoBySkillThenGamesThenName(t *testing.T) {
	late := ctf(2, "e:Eve:90", "")
	late.Players[0].Counts = false
	late.Players = append(late.Players, ranks.Entry{Name: "Gorge", Bot: true, Counts: true, Score: 99})
	s := storeOf(t, rankAtOnce, ctf(0, "a:ann:10 b:Bob:10.1", "c:Cy:10 d:Dee:-2"), ctf(1, "b:Bob:9.9", "f:Fay:30"), late)
	equal(t, "top", brief(must(s.Top(0))), []string{"1 Fay 1 30", "2 Bob 2 20", "3 ann 1 10", "4 Cy 1 10", "5 Dee 1 -2"})
	equal(t, "top 2", brief(must(s.Top(2))), []string{"1 Fay 1 30", "2 Bob 2 20"})
	equal(t, "Cy's rank", standing(s, ranks.Who{Key: "c"}).Rank, 4)
}

func TestAMatchIsStoredOnceInItsFullestReading(t *testing.T) {
	warmUp, cut, whole := ctf(0, "a:Ann:1", "z:Zed:1"), ctf(0, "a:Ann:5", ""), ctf(0, "a:Ann:7", "")
	warmUp.PlayedOut, warmUp.Seconds, warmUp.Start = false, 700, monday.Add(-time.Hour)
	cut.PlayedOut, cut.Seconds = false, 800
	s := storeOf(t, rankAtOnce)
	for _, step := range []struct {
		result ranks.Result
		added  ranks.Added
		top    []string
	}{
		{warmUp, ranks.Added{New: 1}, []string{"1 Ann 1 1", "2 Zed 1 1"}},
		{cut, ranks.Added{Replaced: 1}, []string{"1 Ann 1 5"}},
		{warmUp, ranks.Added{Duplicate: 1}, []string{"1 Ann 1 5"}},
		{whole, ranks.Added{Replaced: 1}, []string{"1 Ann 1 7"}},
		{cut, ranks.Added{Duplicate: 1}, []string{"1 Ann 1 7"}},
		{whole, ranks.Added{Duplicate: 1}, []string{"1 Ann 1 7"}},
	} {
		equal(t, "added", must(s.Add(step.result)), step.added)
		ok(s.Sync())
		equal(t, "top", brief(must(s.Top(0))), step.top)
	}
}

func TestOneInvalidResultRefusesTheBatch(t *testing.T) {
	s := storeOf(t, rankAtOnce)
	for cause, spoil := range map[string]func(*ranks.Result){
		`player 1 ("Ann"): score is NaN`: func(r *ranks.Result) { r.Players[0].Score = math.NaN() },
		"team score is +Inf":             func(r *ranks.Result) { r.TeamScores[1] = math.Inf(1) },
		"seconds is -1":                  func(r *ranks.Result) { r.Seconds = -1 },
		"start is missing":               func(r *ranks.Result) { r.Start = time.Time{} },
		"winner is 3":                    func(r *ranks.Result) { r.Winner = 3 },
		"1025 players":                   func(r *ranks.Result) { r.Players = make([]ranks.Entry, 1025) },
		"key has 256 bytes":              func(r *ranks.Result) { r.Players[0].Key = strings.Repeat("k", 256) },
		"map is not UTF-8":               func(r *ranks.Result) { r.Map = "\xff" },
	} {
		bad := ctf(1, "a:Ann:1", "")
		spoil(&bad)
		if _, err := s.Add(ctf(0, "a:Ann:1", ""), bad); !errors.Is(err, ranks.ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	equal(t, "matches", must(s.Overview()).Matches, 0)
}

func TestRulesStayUntilOthersAreGiven(t *testing.T) {
	path := tempPath(t)
	for _, step := range []struct {
		opts   ranks.Options
		ranked int
	}{
		{ranks.Options{}, 0},
		{rankAtOnce, 1},
		{ranks.Options{}, 1},
		{ranks.Options{Rules: &ranks.Rules{RankMinGames: 2}, ReadOnly: true}, 0},
		{ranks.Options{ReadOnly: true}, 1},
	} {
		s := open(path, step.opts)
		if !step.opts.ReadOnly {
			must(s.Add(ctf(0, "a:Ann:1", "")))
		}
		equal(t, "ranked", len(must(s.Top(0))), step.ranked)
		ok(s.Close())
	}
	failsWith(t, failure(ranks.Open(path, ranks.Options{Rules: &ranks.Rules{InitialSkill: math.NaN()}})), "initial skill is NaN")
}

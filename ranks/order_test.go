package ranks_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// everything returns the answer to every query, keyed by a description of the query.
func everything(s *ranks.Store, now time.Time) map[string]any {
	overview := must(s.Overview())
	all := map[string]any{"overview": overview, "everyone": everyone(s), "latest": must(s.Latest(20))}
	for _, gameType := range append([]string{""}, overview.GameTypes...) {
		all["fairness "+gameType] = must(s.Fairness(gameType))
		all["matches "+gameType] = must(s.Matches(ranks.MatchQuery{GameType: gameType}))
		for _, period := range []string{"all", "week"} {
			for by := ranks.ByRank; by <= ranks.BySkill; by++ {
				for _, q := range []ranks.BoardQuery{{}, {Unranked: true}, {Search: "an", Reverse: true}} {
					q.GameType, q.Span, q.Sort = gameType, must(s.Period(period, now)), by
					all[fmt.Sprint("board ", q)] = must(s.Board(q))
				}
			}
		}
	}
	for _, row := range everyone(s) {
		all[fmt.Sprint("player ", row.ID)] = must(s.Player(row.ID))
		all[fmt.Sprint("games ", row.ID)] = must(s.Matches(ranks.MatchQuery{Player: row.ID}))
	}
	clans := must(s.SearchClans("", ranks.Page{}))
	all["clans"] = clans
	for _, c := range clans.Rows {
		all["clan "+c.Tag] = must(s.Clan(c.Tag, ranks.Page{}))
	}
	for _, m := range must(s.Latest(40)) {
		all[fmt.Sprint("match ", m.ID)] = must(s.Match(m.ID))
	}
	ok(s.Each(func(r ranks.Result, players []ranks.PlayerID) error {
		var who []ranks.Who
		for _, e := range r.Players {
			who = append(who, ranks.Who{Key: e.Key, Name: e.Name}, ranks.Who{Alias: e.Alias, Name: e.Name}, ranks.Who{Name: e.Name})
		}
		all[fmt.Sprint("result ", r.ID)] = []any{r, players, must(s.Lookup(who, r.GameType, now))}
		return nil
	}))
	return all
}

func sameAnswers(t *testing.T, what string, got, want map[string]any) {
	t.Helper()
	equal(t, what+": number of answers", len(got), len(want))
	for query := range want {
		if !reflect.DeepEqual(got[query], want[query]) {
			equal(t, what+": "+query, got[query], want[query])
		}
	}
}

// tangledResults makes up readings among a few people who share keys, swap names and clans, and play at the same hours.
// Some readings are of the same match.
func tangledResults(rng *rand.Rand) []ranks.Result {
	names := []string{"Ann", "ann", "[A]Dan", "[A]Eve", "[a]Fan", "-=BB=-Gus", "[BB]Hank", "[BB]Ian", "Jo", "Player", ""}
	var results []ranks.Result
	for range 40 {
		var sides [2]string
		for side := range sides {
			for range 1 + rng.IntN(3) {
				who := 2 + 3*side + rng.IntN(3)
				key, name := who, names[who]
				if rng.IntN(6) == 0 {
					key, name = rng.IntN(12), names[rng.IntN(len(names))]
				}
				sides[side] += fmt.Sprintf(" k%d:%s:%.2f:a%d", key, name, 20*rng.Float64()-2, key+rng.IntN(8)/7)
			}
		}
		r := ctf(12*rng.IntN(30), sides[0], sides[1])
		r.ID, r.Seconds, r.PlayedOut = ranks.MatchID(rng.IntN(50)), float64(600+rng.IntN(2)), rng.IntN(4) > 0
		r.GameType, r.Winner = []string{"CTF", "TDM"}[rng.IntN(2)], balancer.Team(rng.IntN(3))
		r.Players[0].Counts = rng.IntN(5) > 0
		results = append(results, r)
	}
	return results
}

func TestAnyOrderAndBatchingGivesWhatARebuildDoes(t *testing.T) {
	opts := ranks.Options{Rules: &ranks.Rules{RankMinGames: 4}, Clans: []ranks.ClanRule{{Tag: "BB", Members: []string{"Jo"}}}}
	now := monday.AddDate(0, 0, 9)
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 1))
		results := tangledResults(rng)
		rebuilt, followed := storeOf(t, opts, results...), storeOf(t, opts)
		results = append(results, results[:10]...)
		rng.Shuffle(len(results), func(i, j int) { results[i], results[j] = results[j], results[i] })
		for i, batch := range slices.Collect(slices.Chunk(results, 1+rng.IntN(4))) {
			if i%8 == 0 {
				everything(followed, now) // This fills the cache, which must then keep up with the new results.
			}
			must(followed.Add(batch...))
		}
		ok(followed.Sync())
		sameAnswers(t, fmt.Sprint("seed ", seed), everything(followed, now), everything(rebuilt, now))
	}
}

func TestVeryLateResultsEndUpInOrder(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 30, Matches: 700, PerMatch: 4}))
	now := results[len(results)-1].Start
	late := []int{690, 400, 187, 186, 3}
	s := storeOf(t, ranks.Options{})
	for i, chunk := range slices.Collect(slices.Chunk(results, 100)) {
		must(s.Add(slices.DeleteFunc(slices.Clone(chunk), func(r ranks.Result) bool {
			return slices.ContainsFunc(late, func(at int) bool { return results[at].ID == r.ID })
		})...))
		if i == 0 {
			ok(s.Warm())
		}
	}
	for _, at := range late {
		must(s.Add(results[at]))
		must(s.Top(1))
	}
	for i, latest := range must(s.Latest(12)) {
		equal(t, "one of the latest, before the rebuild", latest.ID, results[len(results)-1-i].ID)
	}
	ok(s.Sync())
	sameAnswers(t, "late", everything(s, now), everything(storeOf(t, ranks.Options{}, results...), now))
}

func TestWritersAndReadersAtOnce(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 40, Matches: 120, PerMatch: 6}))
	now := results[len(results)-1].Start
	s := storeOf(t, ranks.Options{})
	done := make(chan struct{}, 4)
	for server := range 4 {
		go func() {
			for i := server; i < len(results); i += 4 {
				must(s.Add(results[i]))
				if _, err := s.Match(results[i].ID); err != nil {
					t.Errorf("right after Add: %v", err)
				}
				must(s.Board(ranks.BoardQuery{Search: "e", Sort: ranks.ByRating}))
				ok(s.Backup(new(bytes.Buffer)))
			}
			done <- struct{}{}
		}()
	}
	for range 4 {
		select {
		case <-done:
		case <-time.After(longWait):
			t.Fatal("a writer did not finish")
		}
	}
	ok(s.Sync())
	sameAnswers(t, "concurrent", everything(s, now), everything(storeOf(t, ranks.Options{}, results...), now))
}

func TestPublicAnswersHoldNoKeyOrAlias(t *testing.T) {
	community := rankstest.Community{Players: 30, Matches: 40, PerMatch: 6}
	var public []byte
	for query, answer := range everything(rankstest.Open(t, community), monday) {
		if _, private := answer.([]any); !private {
			public = fmt.Appendf(public, "%s %s", query, must(json.Marshal(answer)))
		}
	}
	for _, e := range slices.Collect(rankstest.Results(community))[39].Players {
		if bytes.Contains(public, []byte(e.Key[:12])) || bytes.Contains(public, []byte(e.Alias[:12])) {
			t.Fatalf("part of the key or alias of %s is public", e.Name)
		}
	}
}

package ranks_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// BenchmarkImport times all that an import asks of the store, commits included: Open, Add and Close.
func BenchmarkImport(b *testing.B) {
	for _, c := range []struct {
		matches int
		order   string
	}{{2000, "in order"}, {2000, "shuffled"}, {100_000, "in order"}, {100_000, "shuffled"}} {
		b.Run(fmt.Sprint(c.matches, " ", c.order), func(b *testing.B) {
			matches := c.matches
			results := slices.Collect(rankstest.Results(rankstest.Community{Players: matches / 2, Matches: matches}))
			if c.order == "shuffled" {
				rand.New(rand.NewPCG(1, 1)).Shuffle(matches, func(i, j int) { results[i], results[j] = results[j], results[i] })
			}
			var adding time.Duration
			var path string
			for b.Loop() {
				path = tempPath(b)
				s, began := must(ranks.Open(path, ranks.Options{})), time.Now()
				for batch := range slices.Chunk(results, 2000) {
					must(s.Add(batch...))
				}
				adding += time.Since(began)
				ok(s.Close())
			}
			b.ReportMetric(float64(adding.Microseconds())/float64(b.N*matches), "add-µs/match")
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*matches), "all-µs/match")
			b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "file-MB")
		})
	}
}

// BenchmarkQueries times each query with random arguments, at two sizes.
func BenchmarkQueries(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) { benchmarkQueries(b, size) })
	}
}

func benchmarkQueries(b *testing.B, size int) {
	community := rankstest.Community{Players: size, Matches: size}
	path := tempPath(b)
	s := must(ranks.Open(path, ranks.Options{}))
	ok(rankstest.Fill(s, community))
	ok(s.Close())
	b.Run("top 10 in a fresh process", func(b *testing.B) {
		percentiles(b, nil, func() {
			s := must(ranks.Open(path, ranks.Options{ReadOnly: true}))
			must(s.Top(10))
			ok(s.Close())
		})
	})
	b.Run("warm", func(b *testing.B) {
		for b.Loop() {
			s := must(ranks.Open(path, ranks.Options{ReadOnly: true}))
			ok(s.Warm())
			ok(s.Close())
		}
	})

	s = open(path, ranks.Options{})
	defer s.Close()
	ok(s.Warm())
	runtime.GC()
	rng, overview := rand.New(rand.NewPCG(2, 2)), must(s.Overview())
	players, clans := must(s.Everyone()), must(s.Clans(ranks.Page{})).Rows
	matches := must(s.Matches(ranks.MatchQuery{})).Rows
	regular := must(s.Board(ranks.BoardQuery{Sort: ranks.ByGames, Page: ranks.Page{Limit: 1}})).Rows[0].ID
	page := func(of int) ranks.Page { return ranks.Page{Offset: rng.IntN(of), Limit: 50} }
	gameType := func() string { return append(overview.GameTypes, "")[rng.IntN(len(overview.GameTypes)+1)] }
	// Each added match starts a little before the one added last, as on several servers.
	community.Matches, community.End, community.Span = 2000, overview.Latest.Add(time.Hour), time.Hour
	next, added := slices.Collect(rankstest.Results(community)), 0
	add := func() {
		r := next[added%len(next)]
		r.ID, r.Start = ranks.MatchID(added), overview.Latest.Add(time.Duration(added+rng.IntN(10))*time.Minute)
		added++
		must(s.Add(r))
	}
	mutateRanks := func() {
		must(s.Top(10))
		must(s.Lookup([]ranks.Who{{ID: players[rng.IntN(len(players))].ID}}, "CTF", overview.Latest))
	}
	board := func() {
		q := ranks.BoardQuery{GameType: gameType(), Span: must(s.Period([]string{"all", "month", "week"}[rng.IntN(3)], overview.Latest)), Sort: ranks.Sort(rng.IntN(6))}
		q.Unranked, q.Limit = rng.IntN(2) == 0, 50
		must(s.Board(q))
	}
	for _, q := range []struct {
		name          string
		before, query func()
	}{
		{"mutate ranks", nil, mutateRanks},
		{"board", nil, board},
		{"deep page", nil, func() { must(s.Board(ranks.BoardQuery{Sort: ranks.Sort(rng.IntN(6)), Page: page(overview.Ranked)})) }},
		{"search", nil, func() {
			name := []rune(players[rng.IntN(len(players))].Name)
			must(s.Board(ranks.BoardQuery{Search: string(name[rng.IntN(len(name)):]), Page: ranks.Page{Limit: 50}}))
		}},
		{"player", nil, func() { must(s.Player(players[rng.IntN(len(players))].ID)) }},
		{"regular", nil, func() { must(s.Player(regular)) }},
		{"games of a regular", nil, func() { must(s.Matches(ranks.MatchQuery{Player: regular, GameType: gameType(), Page: page(50)})) }},
		{"matches", nil, func() { must(s.Matches(ranks.MatchQuery{Page: page(size)})) }},
		{"match", nil, func() { must(s.Match(matches[rng.IntN(size)].ID)) }},
		{"clans", nil, func() { must(s.Clans(page(len(clans)))) }},
		{"clan", nil, func() { must(s.Clan(clans[rng.IntN(len(clans))].Tag, ranks.Page{Limit: 50})) }},
		{"fairness", nil, func() { must(s.Fairness(gameType())) }},
		{"add without the wait for the disk", nil, add},
		{"mutate ranks after a match", add, mutateRanks},
		{"board after a match", add, board},
	} {
		b.Run(q.name, func(b *testing.B) { percentiles(b, q.before, q.query) })
	}
}

// percentiles times query, but not before.
func percentiles(b *testing.B, before, query func()) {
	var times []time.Duration
	for b.Loop() {
		if before != nil {
			before()
		}
		began := time.Now()
		query()
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2])/1e3, "p50-µs")
	b.ReportMetric(float64(times[len(times)*99/100])/1e3, "p99-µs")
}

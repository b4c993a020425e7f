package ranks_test

import (
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// BenchmarkRebuild times a whole rebuild, and the game's answers during it and just after.
func BenchmarkRebuild(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			path := tempPath(b)
			s := must(ranks.Open(path, ranks.Options{}))
			defer s.Close()
			ok(rankstest.Fill(s, rankstest.Community{Players: size / 5, Matches: size}))
			best, rating := must(s.Top(1))[0].ID, 1000.0
			ctf := ranks.BoardQuery{GameType: "CTF", Page: ranks.Page{Limit: 10}}
			must(s.Board(ctf))
			debug.FreeOSMemory()
			var worst time.Duration
			var peak uint64
			for b.Loop() {
				rating++
				done := make(chan error, 1)
				go func() { done <- s.Rate(best, rating) }()
				for last := false; !last; time.Sleep(5 * time.Millisecond) {
					last = len(done) > 0
					began := time.Now()
					must(s.Top(10))
					must(s.Board(ctf))
					must(s.Lookup([]ranks.Who{{ID: best}}, "CTF", began))
					worst, peak = max(worst, time.Since(began)), max(peak, heldMemory())
				}
				ok(<-done)
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-answer-ms")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
			b.ReportMetric(float64(must(os.Stat(path)).Size())/float64(size), "file-B/match")
		})
	}
}

// heldMemory returns how many bytes the runtime has taken from the system. The mapped file is not among them.
func heldMemory() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// BenchmarkQueries times each query with random arguments, at two sizes.
func BenchmarkQueries(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) { benchmarkQueries(b, size) })
	}
}

func benchmarkQueries(b *testing.B, size int) {
	community := rankstest.Community{Players: size / 5, Matches: size}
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

	s = open(path, ranks.Options{})
	defer s.Close()
	ok(s.Warm())
	runtime.GC()
	rng, overview := rand.New(rand.NewPCG(2, 2)), must(s.Overview())
	players, clans := everyone(s), must(s.SearchClans("", ranks.Page{})).Rows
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
		{"a year for the first time", nil, func() {
			span := must(s.Period("2025", overview.Latest))
			span.To = span.To.Add(time.Duration(rng.IntN(1e6)) * time.Second)
			must(s.Board(ranks.BoardQuery{Span: span, Page: ranks.Page{Limit: 50}}))
		}},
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
		{"clans", nil, func() { must(s.SearchClans("", page(len(clans)))) }},
		{"clan", nil, func() { must(s.Clan(clans[rng.IntN(len(clans))].Tag, ranks.Page{Limit: 50})) }},
		{"fairness", nil, func() { must(s.Fairness(gameType())) }},
		{"add, without waiting for the disk", nil, add},
		{"mutate ranks after a match", add, mutateRanks},
		{"board after a match", add, board},
	} {
		b.Run(q.name, func(b *testing.B) { percentiles(b, q.before, q.query) })
	}
}

// percentiles times query. It calls before ahead of each run, and does not time it.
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

package stats_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// BenchmarkQueries times each statistic at 100,000 matches among 20,000 players: the first answer, and the 99th percentile of the rest.
func BenchmarkQueries(b *testing.B) {
	s := rankstest.Open(b, rankstest.Community{Players: 20_000, Matches: 100_000})
	check(s.Warm())
	stats, rng, now := s.Statistics(), rand.New(rand.NewPCG(1, 1)), must(s.Overview()).Latest.In(time.FixedZone("", -5*3600))
	everyone := must(s.Board(ranks.BoardQuery{Sort: ranks.ByGames})).Rows
	anyone := func() ranks.PlayerID { return everyone[rng.IntN(len(everyone))].ID }
	during := func(period string) ranks.Scope { return ranks.Scope{Span: must(s.Period(period, now))} }
	season := ranks.Scope{Span: ranks.Span{From: now.AddDate(0, 0, -400), To: now.AddDate(0, 0, -31)}}
	for _, c := range []struct {
		name  string
		query func()
	}{
		{"records", func() { must(stats.Records(ranks.Scope{})) }},
		{"weapons", func() { must(stats.Weapons(ranks.Scope{})) }},
		{"maps", func() { must(stats.Maps(ranks.Scope{}, ranks.Page{Limit: 50})) }},
		{"records of a past week", func() { must(stats.Records(during("2025-W20"))) }},
		{"records of a past year", func() { must(stats.Records(during("2025"))) }},
		{"records of a past season", func() { must(stats.Records(season)) }},
		{"anyone's career", func() { must(stats.Career(anyone(), ranks.Scope{})) }},
		{"a regular's career", func() { must(stats.Career(everyone[0].ID, ranks.Scope{})) }},
		{"a regular's past year", func() { must(stats.Career(everyone[0].ID, during("2025"))) }},
		{"head to head", func() { _, _ = stats.HeadToHead(anyone(), anyone()) }}, // they may be one player
		{"two regulars head to head", func() { must(stats.HeadToHead(everyone[0].ID, everyone[1].ID)) }},
		{"any evening", func() { must(stats.Evening(ranks.EveningOf(now.AddDate(0, 0, -1-rng.IntN(700))), "")) }},
		{"recap", func() { must(stats.Recap(0, anyone())) }},
		{"fairness", func() { must(s.Fairness("")) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				c.query()
				times = append(times, time.Since(began))
			}
			b.ReportMetric(times[0].Seconds()*1000, "first-ms")
			slices.Sort(times)
			b.ReportMetric(times[(len(times)-1)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

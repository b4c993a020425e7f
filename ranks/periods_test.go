package ranks_test

import (
	"fmt"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/fairfrag/fairfrag/ranks"
)

var seasons = []ranks.Season{{Name: "Summer", From: monday.AddDate(0, 0, 14)}, {Name: "Spring Cup", From: monday.AddDate(0, 0, -30)}}

func TestNamesOfPeriods(t *testing.T) {
	s := storeOf(t, ranks.Options{Seasons: seasons})
	now := time.Date(2027, 1, 2, 0, 30, 0, 0, must(time.LoadLocation("America/Santiago"))) // where the clocks skip a midnight
	for name, want := range map[string]string{
		"":            "all 0001-01-01 00 0001-01-01 00",
		"Week":        "2026-W53 2026-12-28 00 2027-01-04 00",
		"month":       "2027-01 2027-01-01 00 2027-02-01 00",
		"2026":        "2026 2026-01-01 00 2027-01-01 00",
		" 2026-12 ":   "2026-12 2026-12-01 00 2027-01-01 00",
		"2026-w1":     "2026-W01 2025-12-29 00 2026-01-05 00",
		"2026-09-06":  "2026-09-06 2026-09-06 01 2026-09-07 00",
		"spring cup":  "Spring Cup 2026-01-31 20 2026-03-16 20",
		"season":      "Summer 2026-03-16 20 0001-01-01 00",
		"2025-W53":    "",
		"2026-13":     "",
		"1969":        "",
		"2026-W0":     "",
		"next season": "",
	} {
		span, err := s.Period(name, now)
		if want == "" {
			notFound(t, name, err)
			continue
		}
		equal(t, name, fmt.Sprint(span.Name, span.From.Format(" 2006-01-02 15"), span.To.Format(" 2006-01-02 15")), want)
		equal(t, "read again by its lasting name", must(s.Period(span.Name, now.AddDate(1, 0, 0))), span)
	}
	failsWith(t, s.Configure(ranks.Options{Seasons: []ranks.Season{{Name: "2027", From: now}}}), `"Season 2027"`)
	failsWith(t, s.Configure(ranks.Options{Seasons: append(seasons[:2:2], ranks.Season{Name: "SUMMER", From: now})}), "name or the start of another")
}

func TestPastWinners(t *testing.T) {
	const week = 7 * 24
	other := ctf(3, "z:Zed:90", "")
	other.Server = "Other"
	s := storeOf(t, ranks.Options{Rules: &ranks.Rules{RankMinGames: 6}, Seasons: seasons},
		ctf(0, "a:Ann:9 c:Cy:50", "b:Bob:1"), ctf(1, "a:Ann:9", "b:Bob:1"), other,
		ctf(2*week, "a:Ann:1", "b:Bob:9"), ctf(2*week+1, "a:Ann:1", "b:Bob:9"), ctf(3*week, "a:Ann:1", ""))
	now := monday.AddDate(0, 0, 22)
	winners := func(q ranks.WinnersQuery) (got []string) {
		q.Now = now
		for _, w := range must(s.Winners(q)).Rows {
			got = append(got, fmt.Sprint(w.Span.Name, brief(w.Rows)))
		}
		return got
	}
	equal(t, "weeks", winners(ranks.WinnersQuery{Kind: ranks.Week}), []string{"2026-W12[1 Bob 2 18 2 Ann 2 2]", "2026-W10[1 Ann 2 18 2 Bob 2 2]"})
	equal(t, "one server", winners(ranks.WinnersQuery{Kind: ranks.Day, Server: "Other"}), []string{"2026-03-02[1 Zed 1 90]"})
	equal(t, "seasons", winners(ranks.WinnersQuery{Kind: ranks.SeasonSpan}), []string{"Spring Cup[]"})
	equal(t, "months", len(must(s.Periods(ranks.Month, now, 12))), 1)
	equal(t, "matches up to a date", must(s.Matches(ranks.MatchQuery{Span: ranks.Span{To: monday.AddDate(0, 0, 1)}, Server: "Main"})).Total, 2)
}

func TestRankByRating(t *testing.T) {
	short := ctf(0, "a:Ann:20", "b:Bob:15")
	short.Players[1].Seconds, short.Players[1].TeamSeconds[1] = 150, 150
	short.TeamGame, short.GameType = false, "DM"
	s := storeOf(t, rankAtOnce, short)
	equal(t, "by skill", must(s.Top(1))[0].Name, "Ann")
	ok(s.Configure(ranks.Options{Rules: &ranks.Rules{RankMinGames: 1, RankBy: ranks.RankByRating}}))
	equal(t, "by rating", must(s.Top(1))[0].Name, "Bob")
	equal(t, "sorted by skill", brief(must(s.Board(ranks.BoardQuery{Sort: ranks.BySkill})).Rows), []string{"2 Ann 1 20", "1 Bob 1 15"})
	failsWith(t, s.Configure(ranks.Options{Rules: &ranks.Rules{RankBy: "elo"}}), "rank_by")
}

package web

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// benchSite is a site on loopback, and what a visitor could ask it for.
type benchSite struct {
	fixture
	*rand.Rand
	url     string
	players []ranks.Row // ranked, most games first
	matches []ranks.MatchID
	clans   []ranks.ClanRow
}

func newBenchSite(b *testing.B, players, matches int) *benchSite {
	s := &benchSite{Rand: rand.New(rand.NewPCG(7, 7))}
	s.fixture = newFixture(b, rankstest.Community{Seed: 7, Players: players, Matches: matches, End: fixtureNow.Add(-time.Hour)}, "")
	must(b, s.store.Warm())
	board, err := s.store.Board(ranks.BoardQuery{Sort: ranks.ByGames})
	must(b, err)
	list, err := s.store.Matches(ranks.MatchQuery{})
	must(b, err)
	clans, err := s.store.SearchClans("", ranks.Page{})
	must(b, err)
	s.url, s.players, s.clans = s.listen(), board.Rows, clans.Rows
	for _, match := range list.Rows {
		s.matches = append(s.matches, match.ID)
	}
	s.Publish(playingView(s.top(30)))
	return s
}

func (s *benchSite) oneOf(choices ...string) string { return choices[s.IntN(len(choices))] }

// page returns the parameter for a random full page of a list.
func (s *benchSite) page(rows, size int) string { return "page=" + strconv.Itoa(1+s.IntN(rows/size)) }

// scope returns the parameters of a random scope among those that the tabs link to.
func (s *benchSite) scope() string {
	return "period=" + s.oneOf("all", "month", "week") + "&type=" + s.oneOf("all", "CTF", "TDM", "ONS")
}

func (s *benchSite) pastDay() time.Time { return fixtureNow.AddDate(0, 0, -1-s.IntN(700)) }

// pastScope returns one of over a thousand scopes, so most are not cached. Read worst-ms for these.
func (s *benchSite) pastScope() string {
	day := s.pastDay()
	year, week := day.ISOWeek()
	period := s.oneOf(day.Format("2006"), day.Format("2006-01"), fmt.Sprintf("%d-W%02d", year, week))
	return "period=" + period + "&type=" + s.oneOf("all", "CTF", "TDM", "ONS") + "&server=" + s.oneOf("all", "Main", "Pro")
}

// namePart returns one to eight letters from anywhere in someone's name.
func (s *benchSite) namePart() string {
	name := []rune(s.players[s.IntN(len(s.players))].Name)
	from := s.IntN(len(name))
	return url.QueryEscape(string(name[from:min(len(name), from+1+s.IntN(8))]))
}

var benchClient = &http.Client{Timeout: testTimeout}

func (s *benchSite) fetch(path string) time.Duration {
	start := time.Now()
	response, err := benchClient.Get(s.url + path)
	must(s.t, err)
	defer response.Body.Close()
	if _, err = io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s: status %d, %v", path, response.StatusCode, err)
	}
	return time.Since(start)
}

// playMatch stores one more match, as happens every few minutes on a busy server.
func (s *benchSite) playMatch() {
	for r := range rankstest.Results(rankstest.Community{Seed: 7, Players: 1000, Matches: 1, End: fixtureNow}) {
		r.ID, r.Start = ranks.MatchID(s.Uint64()), r.Start.Add(time.Duration(s.store.Version())*time.Second)
		_, err := s.store.Add(r)
		must(s.t, err)
	}
}

func percentile(times []time.Duration, p int) float64 {
	slices.Sort(times)
	return times[(len(times)-1)*p/100].Seconds() * 1000
}

var sorts = []string{"skill", "name", "rating", "games", "wins", "trend"}

// benchRoutes make a random path for each page. The API has the same under /api.
var benchRoutes = []struct {
	name, apiPath string // apiPath is set if the path under /api differs
	path          func(s *benchSite, rows int) string
}{
	{"board", "/ranks", func(*benchSite, int) string { return "" }},
	{"deep", "/ranks", func(s *benchSite, rows int) string {
		return "?sort=" + s.oneOf(sorts...) + "&order=" + s.oneOf("asc", "desc") + "&" + s.page(len(s.players), rows)
	}},
	{"filtered", "/ranks", func(s *benchSite, _ int) string {
		return "?show=all&sort=" + s.oneOf(sorts...) + "&" + s.scope()
	}},
	{"search", "/ranks", func(s *benchSite, _ int) string { return "?q=" + s.namePart() }},
	{"afterMatch", "/ranks", func(s *benchSite, _ int) string { s.playMatch(); return "" }},
	{"player", "", func(s *benchSite, _ int) string { return "players/" + s.players[s.IntN(len(s.players))].ID.String() }},
	{"regular", "", func(s *benchSite, _ int) string { return "players/" + s.players[s.IntN(10)].ID.String() }},
	{"matches", "", func(s *benchSite, rows int) string { return "matches?" + s.page(len(s.matches), rows) }},
	{"playerMatches", "", func(s *benchSite, rows int) string {
		regular := s.players[s.IntN(10)]
		return "matches?player=" + regular.ID.String() + "&" + s.page(regular.Games, rows)
	}},
	{"match", "", func(s *benchSite, _ int) string { return "matches/" + s.matches[s.IntN(len(s.matches))].String() }},
	{"clans", "", func(s *benchSite, rows int) string { return "clans?" + s.page(len(s.clans), rows) }},
	{"clan", "", func(s *benchSite, _ int) string { return "clans/" + s.clans[s.IntN(len(s.clans))].Tag }},
	{"fairness", "", func(s *benchSite, _ int) string { return "fairness?type=" + s.oneOf("all", "CTF", "TDM") }},
	{"maps", "", func(s *benchSite, _ int) string { return "maps?" + s.scope() }},
	{"weapons", "", func(s *benchSite, _ int) string { return "weapons?" + s.scope() }},
	{"records", "", func(s *benchSite, _ int) string { return "records?" + s.scope() }},
	{"winners", "", func(s *benchSite, _ int) string { return "winners?every=" + s.oneOf("week", "month", "year") }},
	{"evening", "", func(s *benchSite, _ int) string {
		return "evenings/" + fixtureNow.AddDate(0, 0, -s.IntN(7)).Format(time.DateOnly)
	}},
	{"pastEvening", "", func(s *benchSite, _ int) string { return "evenings/" + s.pastDay().Format(time.DateOnly) }},
	{"versus", "", func(s *benchSite, _ int) string {
		return "players/" + s.players[s.IntN(10)].ID.String() + "/versus/" + s.players[10+s.IntN(100)].ID.String()
	}},
	{"date", "", func(s *benchSite, _ int) string { return "matches?date=" + s.pastDay().Format(time.DateOnly) }},
	{"pastBoard", "/ranks", func(s *benchSite, _ int) string { return "?" + s.pastScope() }},
	{"pastMaps", "", func(s *benchSite, _ int) string { return "maps?" + s.pastScope() }},
	{"pastWeapons", "", func(s *benchSite, _ int) string { return "weapons?" + s.pastScope() }},
	{"pastRecords", "", func(s *benchSite, _ int) string { return "records?" + s.pastScope() }},
	{"pastRegular", "", func(s *benchSite, _ int) string {
		return "players/" + s.players[s.IntN(10)].ID.String() + "?" + s.pastScope()
	}},
	{"live", "", func(*benchSite, int) string { return "live" }},
}

// BenchmarkRequests times every page and API call over loopback, with 100,000 matches among 20,000 players.
// first-ms is the worst of the first 40 requests, which fill the caches and are left out of the other figures.
func BenchmarkRequests(b *testing.B) {
	site := newBenchSite(b, 20_000, 100_000)
	measure := func(name string, path func(*benchSite) string) {
		b.Run(name, func(b *testing.B) {
			site.t = b
			var times []time.Duration
			if !strings.Contains(name, "past") { // the lists that tabs link to are asked for over and over
				for range 40 {
					times = append(times, site.fetch(path(site)))
				}
				defer b.ReportMetric(percentile(times, 100), "first-ms")
				times = nil
			}
			for b.Loop() {
				times = append(times, site.fetch(path(site)))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(times, 50), "p50-ms")
			b.ReportMetric(percentile(times, 99), "p99-ms")
			b.ReportMetric(percentile(times, 100), "worst-ms")
		})
	}
	for _, route := range benchRoutes {
		api := "/api/"
		if route.apiPath != "" {
			api = "/api" + route.apiPath
		}
		rows := pageRows
		if strings.Contains(strings.ToLower(route.name), "matches") {
			rows = matchRows
		}
		measure("page/"+route.name, func(s *benchSite) string { return "/" + route.path(s, rows) })
		measure("api/"+route.name, func(s *benchSite) string { return api + route.path(s, apiRows) })
	}
	measure("api/overview", func(*benchSite) string { return "/api/overview" })
	measure("api/longest", func(s *benchSite) string {
		return "/api/matches?per_page=500&" + s.page(len(s.matches), request.MaxRows)
	})
	measure("csv/unchanged", func(*benchSite) string { return "/ranks.csv?show=all" })
	measure("csv/afterMatch", func(s *benchSite) string { s.playMatch(); return "/ranks.csv?show=all" })
}

// BenchmarkLiveViewers times one update of a full server from Publish until the last of 1,000 viewers has read it.
// The viewers run in this process, and share its cores.
func BenchmarkLiveViewers(b *testing.B) {
	const viewers = 1000
	f := newFixture(b, smallCommunity, "")
	address, view := f.listen(), playingView(f.top(30))
	read := make(chan struct{}, viewers)
	waitForAll := func() {
		timeout := time.After(testTimeout)
		for range viewers {
			select {
			case <-read:
			case <-timeout:
				b.Fatal("a viewer did not get the update")
			}
		}
	}
	f.Publish(view)
	for range viewers {
		conn := dial(b, address+"/live/ws")
		go func() {
			for {
				_, message, err := conn.NextReader()
				if err != nil {
					return
				}
				_, _ = io.Copy(io.Discard, message) // a failure shows in the next NextReader
				read <- struct{}{}
			}
		}()
	}
	waitForAll()

	var updates, calls []time.Duration
	for b.Loop() {
		view.TeamScores[0]++
		start := time.Now()
		f.Publish(view)
		calls = append(calls, time.Since(start))
		waitForAll()
		updates = append(updates, time.Since(start))
	}
	b.ReportMetric(percentile(updates, 50), "p50-ms")
	b.ReportMetric(percentile(updates, 100), "worst-ms")
	b.ReportMetric(percentile(calls, 99), "publish-p99-ms")
}

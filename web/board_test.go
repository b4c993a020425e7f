package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

func rowNames(rows []ranks.Row) (names []string) {
	for _, row := range rows {
		names = append(names, row.Name)
	}
	return names
}

func TestTheLeaderboardShowsWhatItsParametersAskFor(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	may, err := f.store.Period("2026-05", fixtureNow)
	must(t, err)
	for parameters, q := range map[string]ranks.BoardQuery{
		"":                     {},
		"page=2":               {Page: ranks.Page{Offset: pageRows}},
		"sort=name":            {Sort: ranks.ByName},
		"sort=name&order=desc": {Sort: ranks.ByName, Reverse: true},
		"sort=wins&order=asc":  {Sort: ranks.ByWins, Reverse: true},
		"type=CTF&sort=rating": {GameType: "CTF", Sort: ranks.ByRating},
		"show=unranked":        {Unranked: true},
		"q=OR":                 {Search: "or"},
		"period=2026-05":       {Span: may},
		"server=late+night":    {Server: "Late Night"},
	} {
		q.Limit = pageRows
		want, err := f.store.Board(q)
		must(t, err)
		if got := f.texts("/?"+parameters, "#list tbody a bdi"); len(got) == 0 || !slices.Equal(got, rowNames(want.Rows)) {
			t.Errorf("?%s shows %q, want %q", parameters, got, rowNames(want.Rows))
		}
	}
	if got := f.texts("/", ".coming .note"); len(got) != 6 || got[0] != "1 game to go" {
		t.Errorf("those closest to a rank: %q", got)
	}
}

func TestAPIPagesAddUpToTheWholeLeaderboard(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	unranked, err := f.store.Board(ranks.BoardQuery{Unranked: true})
	must(t, err)
	all := slices.Concat(f.top(0), unranked.Rows)
	want, err := json.Marshal(all)
	must(t, err)
	overview, err := f.store.Overview()
	must(t, err)
	// One size ends a page exactly where the ranked end.
	for _, size := range []int{7, overview.Ranked, request.MaxRows} {
		var pages []string
		for next := "/api/ranks?show=all&per_page=" + strconv.Itoa(size); next != ""; {
			w := f.request(next)
			if total := w.Header().Get("X-Total-Count"); total != strconv.Itoa(len(all)) {
				t.Fatalf("%s: a total of %q, want %d", next, total, len(all))
			}
			pages = append(pages, strings.Trim(w.Body.String(), "[]\n"))
			next, _, _ = strings.Cut(strings.TrimPrefix(w.Header().Get("Link"), "<"), ">")
		}
		if got := "[" + strings.Join(pages, ",") + "]"; got != string(want) {
			t.Errorf("pages of %d do not add up to everyone", size)
		}
	}
}

func TestTheCSVIsWholeAndFollowsTheDatabase(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	before := f.request("/ranks.csv?show=all")
	if lines := strings.Count(before.Body.String(), "\r\n"); lines != 1+smallCommunity.Players {
		t.Errorf("%d lines for %d players", lines, smallCommunity.Players)
	}
	again := func() int {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/ranks.csv?show=all", nil)
		r.Header.Set("If-None-Match", before.Header().Get("ETag"))
		f.ServeHTTP(w, r)
		return w.Code
	}
	if status := again(); status != http.StatusNotModified {
		t.Errorf("unchanged: status %d", status)
	}
	f.addAwkward()
	if status := again(); status != http.StatusOK {
		t.Errorf("after a match: status %d", status)
	}
	f.csv.downloads.Store(maxDownloads)
	if status := again(); status != http.StatusServiceUnavailable {
		t.Errorf("one download too many: status %d", status)
	}
}

func TestSeasonsAndRanksByRating(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	rules := f.store.Rules()
	rules.RankBy = ranks.RankByRating
	must(t, f.store.Configure(ranks.Options{Rules: &rules, Seasons: []ranks.Season{
		{Name: "Winter 25/26", From: fixtureNow.AddDate(-1, 0, 0)}, {Name: "Summer", From: fixtureNow.AddDate(0, -1, 0)},
	}}))
	link := f.document("/winners").Find("#list tbody th a").AttrOr("href", "")
	f.says(link, ".intro", "Winter 25/26")
	f.says(link, "th[aria-sort]", "rating")
	f.says("/winners", "#list tbody td:nth-child(2)", f.texts(link, ".podium bdi")[0])
	f.says("/?period=summer", "#period", "This season")
	if slices.Equal(f.texts(link, "#list tbody bdi"), f.texts(link+"&sort=skill", "#list tbody bdi")) {
		t.Error("sorting by skill changes nothing")
	}
}

func TestFairnessHasNoTabForAFreeForAll(t *testing.T) {
	f := newFixture(t, tinyCommunity, "")
	const types = `[aria-label="Game type"] a`
	if fairness := f.texts("/fairness", types); !slices.Contains(f.texts("/", types), "DM") || slices.Contains(fairness, "DM") || !slices.Contains(fairness, "CTF") {
		t.Errorf("the tabs are %q", fairness)
	}
}

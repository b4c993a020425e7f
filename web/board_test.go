package web

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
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
	// One size ends a page exactly at the last ranked player.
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

func TestALinkToThisWeekKeepsItsListAfterMonday(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	link, _, _ := strings.Cut(f.document("/").Find(`a:contains("This week")`).AttrOr("href", ""), "#")
	before := f.texts(link, "#list tbody bdi")
	var week []ranks.MatchRow
	must(t, json.Unmarshal([]byte(f.get("/api/matches?period=week")), &week))
	f.says(link, ".intro", " · "+format.Plural(len(week), "match", "matches"))

	f.now = func() time.Time { return fixtureNow.AddDate(0, 0, 7) }
	if after := f.texts(link, "#list tbody bdi"); len(before) == 0 || !slices.Equal(before, after) {
		t.Errorf("%s listed %q, and a week later %q", link, before, after)
	}
	f.says("/winners?every=month", "#list tbody tr:first-child", f.texts("/?period=2026-05", ".podium bdi")[0])
}

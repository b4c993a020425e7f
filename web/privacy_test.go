package web

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// crawlWithAPI is like crawl, and adds the API's response for each page that has one.
func (f fixture) crawlWithAPI() map[string]string {
	bodies := f.crawl()
	for _, address := range slices.Collect(maps.Keys(bodies)) {
		if w := f.request("/api" + address); w.Code == http.StatusOK {
			bodies["/api"+address] = w.Body.String()
		}
	}
	for _, kind := range []string{"/players/", "/matches/", "/clans/", "/evenings/", "/maps", "/weapons", "/records", "/winners"} {
		for _, prefix := range []string{kind, "/api" + kind} {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(bodies)), func(address string) bool { return strings.HasPrefix(address, prefix) }) {
				f.t.Errorf("%s was not reached", prefix)
			}
		}
	}
	return bodies
}

func TestNothingPrivateIsServed(t *testing.T) {
	f := newFixture(t, tinyCommunity, "")
	secrets := map[string]bool{"192.0.2.1": true} // the address that httptest's requests come from
	results := slices.Collect(rankstest.Results(tinyCommunity))
	for _, r := range results {
		for _, e := range r.Players {
			if !e.Bot {
				secrets[e.Key[:12]], secrets[e.Alias[:12]] = true, true
			}
		}
	}
	// The player who will be hidden has the best score in a team game and in a free-for-all, under two names and a clan tag that nobody else has.
	for i, name := range []string{"[Shy]Wallflower", "[Shy]Recluse"} {
		r := results[slices.IndexFunc(results, func(r ranks.Result) bool { return r.TeamGame == (i == 0) })]
		r.ID, r.Players = ranks.MatchID(i+1), slices.Clone(r.Players)
		shy := &r.Players[0]
		shy.Key, shy.Alias, shy.Name, shy.Score, shy.Counts = "shykey", "shyalias", name, 900, true
		// They would hold every record and award, and be everyone's nemesis.
		shy.Kills, shy.Weapons, shy.Victims = 900, []ranks.WeaponUse{{Name: "Flak Cannon", Kills: 900}}, slices.Repeat([]int{100}, len(r.Players))
		_, err := f.store.Add(r)
		must(t, err)
	}
	found, err := f.store.Lookup([]ranks.Who{{Key: "shykey"}}, "", fixtureNow)
	must(t, err)
	id := found[0].ID
	if !strings.Contains(f.get("/ranks.csv?show=all"), found[0].Name) {
		t.Fatal("the player is not shown even before being hidden")
	}
	must(t, f.store.Hide(id))
	for _, secret := range []string{"shykey", "shyalias", "Wallflower", "Recluse", "Shy", id.String()} {
		secrets[secret] = true
	}

	bodies := map[string]string{"/ranks.csv?show=all": f.get("/ranks.csv?show=all"), "/api/ranks?q=flower": f.get("/api/ranks?q=flower")}
	for address, body := range f.crawlWithAPI() {
		bodies[address] = body
	}
	for address, body := range bodies {
		for secret := range secrets {
			if strings.Contains(address+body, secret) {
				t.Errorf("%s gives away %q", address, secret)
			}
		}
	}
	if !strings.Contains(bodies["/matches/0000000000000002"], "Hidden player") {
		t.Error("the hidden player's line is missing from the scoreboard")
	}
	for _, path := range []string{
		"/players/", "/api/players/", "/matches?player=", "/api/matches?player=",
		"/players/" + f.top(1)[0].ID.String() + "/versus/", "/api/players/" + f.top(1)[0].ID.String() + "/versus/",
	} {
		if status := f.request(path + id.String()).Code; status != http.StatusNotFound {
			t.Errorf("%s of a hidden player: status %d", path, status)
		}
	}
}

func TestNamesStayTextInPagesChartsAndPreviews(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "https://example.org")
	f.addAwkward()
	rows := f.top(len(awkwardNames))
	f.Publish(playingView(rows))

	bodies := f.crawl()
	for _, name := range awkwardNames {
		bodies["search for "+name] = f.get("/?q=" + url.QueryEscape(name))
		bodies["error for "+name] = f.request("/?sort=" + url.QueryEscape(name)).Body.String()
	}
	for address, body := range bodies {
		doc, err := goquery.NewDocumentFromReader(strings.NewReader(body))
		must(t, err)
		if strings.HasPrefix(body, "<!doctype") && doc.Find("#pwned, [onerror], i, script:not([src])").Length() > 0 {
			t.Errorf("%s has markup from a name", address)
		}
	}
	if _, ok := bodies["/clans/a%2Fb"]; !ok {
		t.Error("the clan with a slash in its tag was not reached")
	}
	if got := f.texts("/", "#list tbody bdi"); !slices.Equal(got, awkwardNames) {
		t.Errorf("the leaderboard shows %q", got)
	}
	if got := f.texts("/matches/0000000000000001", "figcaption bdi"); !slices.Equal(got, awkwardNames[:2]) {
		t.Errorf("the chart's legend shows %q", got)
	}
	for _, row := range rows {
		preview := f.document("/players/"+row.ID.String()).Find(`meta[property="og:title"]`).AttrOr("content", "")
		if want := strings.TrimPrefix(row.Name, "\u202e"); preview != want {
			t.Errorf("the preview's title is %q, want %q", preview, want)
		}
	}
}

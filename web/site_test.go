package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// variablePart matches what differs between the addresses of one kind of page.
var variablePart = regexp.MustCompile(`[0-9a-f]{16}|=[^&]*`)

// crawl follows the links from the front page, and returns the bodies by address.
// There are too many filtered lists and pairs of players to visit them all, so it takes a few of each kind.
func (f fixture) crawl() map[string]string {
	f.t.Helper()
	bodies, visits := map[string]string{}, map[string]int{}
	for queue := []string{f.link("/")}; len(queue) > 0; queue = queue[1:] {
		address := queue[0]
		if _, seen := bodies[address]; seen {
			continue
		}
		if kind := variablePart.ReplaceAllString(address, ""); strings.Contains(address, "?") || strings.Contains(address, "/versus") {
			if visits[kind]++; visits[kind] > 4 {
				continue
			}
		}
		body := f.get(address)
		if bodies[address] = body; !strings.HasPrefix(body, "<!doctype") {
			continue
		}
		doc, err := goquery.NewDocumentFromReader(strings.NewReader(body))
		must(f.t, err)
		for _, attribute := range []string{"href", "src", "action"} {
			doc.Find("[" + attribute + "]").Each(func(_ int, s *goquery.Selection) {
				switch link := s.AttrOr(attribute, ""); {
				case strings.HasPrefix(link, "#") || strings.HasPrefix(link, "ut2004://"):
				case !strings.HasPrefix(link, f.link("/")):
					f.t.Errorf("%s links to %q, outside %s", address, link, f.link("/"))
				case strings.Count(link, "&") < 2:
					path, _, _ := strings.Cut(link, "#")
					queue = append(queue, path)
				}
			})
		}
	}
	return bodies
}

var tinyCommunity = rankstest.Community{Seed: 2, Players: 24, Matches: 30, PerMatch: 9, End: smallCommunity.End}

func TestEveryLinkWorksUnderASubPathWhetherOrNotTheProxyStripsIt(t *testing.T) {
	// The second is also the name of a page.
	for _, base := range []string{"/ut/stats", "/clans"} {
		f := newFixture(t, tinyCommunity, "https://example.org"+base+"/")
		bodies := f.crawl()
		if len(bodies) < tinyCommunity.Players+tinyCommunity.Matches {
			t.Fatalf("only %d addresses were reached", len(bodies))
		}
		for address, body := range bodies {
			// Under /clans, /clans alone can be the front page or the list of clans.
			if stripped := strings.TrimPrefix(address, base); stripped != base && f.get(stripped) != body {
				t.Errorf("%s and %s differ", address, stripped)
			}
		}
		preview, _ := f.document("/matches").Find(`meta[property="og:url"]`).Attr("content")
		if want := "https://example.org" + base + "/matches"; preview != want {
			t.Errorf("og:url is %q, want %q", preview, want)
		}
	}
}

func TestAnEmptyDatabaseSaysWhatToDoNext(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	bodies := f.crawl()
	for path, want := range map[string]string{
		"/": "fairfrag import", "/matches": "fairfrag import", "/clans": "[[clan]]", "/live": "fairfrag doctor", "/fairness": "Play one",
		"/maps": "fairfrag import", "/weapons": "fairfrag import", "/records": "fairfrag import", "/help": "Commands",
	} {
		if !strings.Contains(bodies[path], want) {
			t.Errorf("%s does not say %q", path, want)
		}
	}
	for _, path := range []string{"/api/ranks", "/api/matches", "/api/clans", "/api/live", "/api/maps", "/api/weapons", "/api/records", "/api/winners"} {
		if bodies[path] != "[]\n" {
			t.Errorf("%s gives %q", path, bodies[path])
		}
	}
	f.says("/winners", "main", "fairfrag import")
	f.says("/evenings", "main", "fairfrag import")
	if strings.Contains(bodies["/api/fairness"]+bodies["/api/overview"], "null") {
		t.Errorf("an empty list is null: %s%s", bodies["/api/fairness"], bodies["/api/overview"])
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	f := newFixture(t, tinyCommunity, "")
	for _, c := range []struct {
		path   string
		status int
		says   string
	}{
		{"/nothing", 404, "nothing at this address"},
		{"/players/Ann", 404, "search for the name"},
		{"/players/0123456789abcdef", 404, "no such player"},
		{"/players/0000000000000000", 404, "no such player"},
		{"/matches/0123456789abcdef", 404, "no such match"},
		{"/matches?player=0123456789abcdef", 404, "no such player"},
		{"/matches?player=0000000000000000", 404, "no such player"},
		{"/clans/none", 404, "no such clan"},
		{"/matches?page=0", 400, "whole number from 1"},
		{"/matches?page=99999999999999999999", 400, "whole number from 1"},
		{"/clans?per_page=100000", 400, "from 1 to 500"},
		{"/fairness?type=chess", 400, "CTF"},
		{"/ranks?sort=height", 400, "name, rating"},
		{"/ranks?period=2026-13", 400, "all, month, week"},
		{"/maps?server=nowhere", 400, "Late Night"},
		{"/matches?date=4.12.2026", 400, "like 2026-12-04"},
		{"/evenings/friday", 400, "like 2026-12-04"},
		{"/evenings/1999-01-01", 404, "Nothing was played"},
		{"/players/0123456789abcdef/versus/0123456789abcdee", 404, "no such player"},
		{"/winners?per_page=11", 400, "from 1 to 10"},
		{"/ranks?q=" + strings.Repeat("x", request.MaxTextLength+1), 400, "at most 64"},
		{"/ranks?q=%ff", 400, "UTF-8"},
		{"/ranks?q=%zz", 400, "cannot be read"},
		{"/live/ws", 400, "WebSocket"},
	} {
		page := f.request(strings.Replace(c.path, "/ranks", "/", 1))
		if page.Code != c.status || !strings.Contains(page.Body.String(), c.says) {
			t.Errorf("%s: status %d, want %d and %q", c.path, page.Code, c.status, c.says)
		}
		var answer request.Error
		api := f.request("/api" + c.path)
		must(t, json.Unmarshal(api.Body.Bytes(), &answer))
		if api.Code != c.status || !strings.Contains(answer.Message, c.says) {
			t.Errorf("/api%s: status %d and %q, want %d and %q", c.path, api.Code, answer.Message, c.status, c.says)
		}
	}
	if w := f.request("/?page=9"); w.Code != 404 || !strings.Contains(w.Body.String(), "ends on page 1") {
		t.Errorf("a page past the end: status %d", w.Code)
	}
	if body := f.get("/api/ranks?page=9"); body != "[]\n" {
		t.Errorf("an API page past the end gives %q", body)
	}
}

func TestAddressesAreReadAsPeopleTypeThem(t *testing.T) {
	f := newFixture(t, tinyCommunity, "")
	if f.get("/api/matches/?type=ctf&fbclid=1") != f.get("/api/matches?type=CTF") {
		t.Error("a slash at the end, letter case or an unknown parameter changed the answer")
	}
}

func TestEveryResponseIsReadOnlyAndHasAContentSecurityPolicy(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	for _, path := range []string{"/", "/api/ranks", "/ranks.csv", "/static/icon.svg", "/nothing"} {
		if policy := f.request(path).Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
		w := httptest.NewRecorder()
		if f.ServeHTTP(w, httptest.NewRequest(http.MethodPost, path, nil)); w.Code != http.StatusMethodNotAllowed {
			t.Errorf("POST %s: status %d", path, w.Code)
		}
	}
}

func TestABadPublicURLIsRefused(t *testing.T) {
	for _, address := range []string{"example.org/ut", "ftp://example.org", "http://%zz"} {
		if _, err := New(Options{PublicURL: address}); err == nil || !strings.Contains(err.Error(), "public_url") {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestARunningSiteTakesANewTitleAndAddress(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	must(t, f.Configure("Elsewhere", "https://example.org/ut"))
	if f.Configure("Broken", "example.org") == nil {
		t.Error("a bad address was taken")
	}
	f.says("/ut/maps", `.brand[href="/ut/"]`, "Elsewhere")
}

func TestLinksSurviveARenameAndAMerge(t *testing.T) {
	f := newFixture(t, tinyCommunity, "")
	first := slices.Collect(rankstest.Results(tinyCommunity))[0]
	old := first.Players[0].Name
	link := f.document("/matches/"+first.ID.String()).Find("a.who").FilterFunction(func(_ int, s *goquery.Selection) bool {
		return s.Text() == old
	}).AttrOr("href", "")

	first.ID, first.Start, first.Players[0].Name = 1, fixtureNow, "Reborn"
	_, err := f.store.Add(first)
	must(t, err)
	if name, former := f.texts(link, "h1"), f.texts(link, ".former bdi"); name[0] != "Reborn" || !slices.Contains(former, old) {
		t.Errorf("after the rename of %q, %s shows %q, formerly %q", old, link, name, former)
	}

	f.says("/?q="+url.QueryEscape(old), "#list tbody", "Reborn formerly "+old)

	rows := f.top(2)
	must(t, f.store.Merge(rows[1].ID, rows[0].ID))
	for _, path := range []string{"/api/players/", "/api/matches?player="} {
		if f.get(path+rows[1].ID.String()) != f.get(path+rows[0].ID.String()) {
			t.Errorf("%s of a merged player does not lead to the player that they were merged into", path)
		}
	}
}

// FuzzAddresses checks that no address breaks a page or sends the visitor elsewhere.
func FuzzAddresses(f *testing.F) {
	site := newFixture(f, tinyCommunity, "https://example.org/ut")
	site.log = zerolog.Nop() // a fuzz target must not log to f
	for _, seed := range []string{
		"/ut/?q=or&sort=name&order=desc&page=2&per_page=3", "/api/ranks?show=all&period=week&type=dm&page=1000000&per_page=500",
		"//ut/../matches?player=0123456789abcdef", "/clans/%2F", "/ut/clans/%2e%2e/", "/ranks.csv?q=%00", "/static/..%2fsite.go",
		"/records?period=2026-W53&server=main", "/matches?date=0000-01-01&clan=x&versus=y&map=z", "/winners?every=week&page=2", "/evenings/9999-12-31",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		target, err := url.ParseRequestURI(address)
		if err != nil {
			return
		}
		w := httptest.NewRecorder()
		site.ServeHTTP(w, &http.Request{Method: http.MethodGet, URL: target, Header: http.Header{}})
		if w.Code != http.StatusOK && w.Code != http.StatusBadRequest && w.Code != http.StatusNotFound {
			t.Errorf("%q: status %d", address, w.Code)
		}
	})
}

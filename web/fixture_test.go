package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/gorilla/websocket"
	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/ut2k4"
)

// fixtureNow is a Wednesday evening, just after the last match of every fixture.
var fixtureNow = time.Date(2026, 6, 17, 22, 0, 0, 0, time.UTC)

// testTimeout only has to end a test that hangs.
const testTimeout = time.Minute

// The defaults of per_page.
const pageRows, matchRows, apiRows = 50, 25, 100

// smallCommunity fills three pages of the leaderboard and leaves some players without a rank.
var smallCommunity = rankstest.Community{Seed: 1, Players: 150, Matches: 190, PerMatch: 11, End: fixtureNow.Add(-time.Hour), Span: 200 * 24 * time.Hour}

// awkwardNames would break a page, a link or a spreadsheet if they were not escaped.
var awkwardNames = []string{
	`<script>alert(1)</script>`, `"><img src=x onerror=alert(1)>`, `</text></svg><b id=pwned>`, `=HYPERLINK("x")`,
	`a;=1+1`, `[a/b?]Ann`, `[a/b?]{{.Key}}`, "\u202eevil", `WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW`, `Zoë & 日本 'x'`,
}

type fixture struct {
	*Site
	t testing.TB
}

// newFixture serves the community's results, or an empty database for the zero Community.
func newFixture(t testing.TB, c rankstest.Community, publicURL string) fixture {
	t.Helper()
	store, err := ranks.Open(filepath.Join(t.TempDir(), "fairfrag.db"), ranks.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	if c.Matches > 0 {
		must(t, rankstest.Fill(store, c))
	}
	site, err := New(Options{
		Store: store, PublicURL: publicURL, Title: "Orbit Arena",
		Log: zerolog.New(zerolog.NewTestWriter(t)), Now: func() time.Time { return fixtureNow },
	})
	must(t, err)
	t.Cleanup(site.Close)
	return fixture{site, t}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// addAwkward stores twelve matches, with IDs from 1, that put awkwardNames at the top of the leaderboard. The odd ones are free-for-alls.
func (f fixture) addAwkward() {
	var results []ranks.Result
	for n := 1; n <= 12; n++ {
		r := ranks.Result{
			ID: ranks.MatchID(n), Server: "<i>Main</i>", Map: `DM-"><b id=pwned>`, GameType: "DM", Seconds: 600, PlayedOut: true,
			Start: fixtureNow.Add(time.Duration(n-20) * time.Minute), Timeline: []ranks.ScorePoint{{Seconds: 300, Scores: [2]float64{2, 1}}},
			Logged: []ranks.Stat{ranks.WeaponKills, ranks.Pickups}, Events: []ranks.Event{{Seconds: 300, Kind: ranks.ObjectiveDone, Detail: awkwardNames[2]}},
		}
		for i, name := range awkwardNames {
			e := ranks.Entry{Key: fmt.Sprint("secretkey", i), Alias: fmt.Sprint("secretalias", i), Name: name, Counts: true, Score: float64(500 - i), Seconds: 600}
			e.Weapons, e.Pickups = []ranks.WeaponUse{{Name: name, Mode: name, Kills: 9}}, map[string]int{name: 1}
			e.Victims = slices.Repeat([]int{1}, len(awkwardNames))
			if n%2 == 0 {
				r.TeamGame, r.GameType, r.Winner, r.TeamScores = true, "TDM", balancer.Red, [2]float64{2, 1}
				e.Team, e.TeamSeconds[i%2] = balancer.Red+balancer.Team(i%2), 600
			}
			r.Players = append(r.Players, e)
		}
		results = append(results, r)
	}
	f.add(results...)
}

func (f fixture) top(n int) []ranks.Row {
	rows, err := f.store.Top(n)
	must(f.t, err)
	return rows
}

func (f fixture) request(path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	f.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w
}

// get returns the body of a response, which must have status 200.
func (f fixture) get(path string) string {
	f.t.Helper()
	w := f.request(path)
	if w.Code != http.StatusOK {
		f.t.Fatalf("%s: status %d: %.2000s", path, w.Code, w.Body)
	}
	return w.Body.String()
}

func (f fixture) document(path string) *goquery.Document {
	f.t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(f.get(path)))
	must(f.t, err)
	return doc
}

func (f fixture) texts(path, selector string) []string {
	f.t.Helper()
	return f.document(path).Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.TrimSpace(s.Text()) })
}

// listen serves on loopback and returns the address.
func (f fixture) listen() string {
	server := httptest.NewUnstartedServer(nil)
	server.Config = Server(f.Site)
	server.Start()
	f.t.Cleanup(server.Close)
	return server.URL
}

func dial(t testing.TB, url string) *websocket.Conn {
	t.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(url, "http"), nil)
	must(t, err)
	response.Body.Close()
	t.Cleanup(func() { conn.Close() })
	return conn
}

// readUntil reads messages until one holds text.
func readUntil(conn *websocket.Conn, text string) error {
	_ = conn.SetReadDeadline(time.Now().Add(testTimeout))
	for {
		_, message, err := conn.ReadMessage()
		if err != nil || strings.Contains(string(message), text) {
			return err
		}
	}
}

// playingView returns a server in play. The rows are on red and blue in turn, and there is also a bot, a hidden player and a spectator.
func playingView(rows []ranks.Row) ut2k4.View {
	v := ut2k4.View{
		Name: "Main", Address: "ut.example.org:7777", Phase: ut2k4.Playing, Map: "CTF-Orbit", GameType: "CTF",
		TeamGame: true, TeamScores: [2]float64{2, 1}, HasScores: true, RedChance: 0.53,
		TeamSkill: [2]float64{187.3, 176.4}, TeamRating: [2]float64{6234, 6105}, TimeLeft: 390 * time.Second,
	}
	for i, row := range rows {
		v.Players = append(v.Players, ut2k4.Seat{
			Name: row.Name, Player: row.ID, Team: balancer.Red + balancer.Team(i%2),
			Score: float64(i * 7 % 23), Skill: row.Skill, Rating: row.Rating, Rank: int(row.Rank),
		})
	}
	v.Players = append(v.Players,
		ut2k4.Seat{Name: "Gorge", Bot: true, Difficulty: 4, Team: balancer.Blue, Skill: 20, Rating: 1000},
		ut2k4.Seat{Team: balancer.Red}, ut2k4.Seat{Name: "Onlooker", Spectator: true})
	return v
}

func (f fixture) add(results ...ranks.Result) {
	f.t.Helper()
	_, err := f.store.Add(results...)
	must(f.t, err)
}

// id returns the ID of a player of war.
func (f fixture) id(name string) string {
	found, err := f.store.Lookup([]ranks.Who{{Key: "key of " + name}}, "", fixtureNow)
	must(f.t, err)
	return found[0].ID.String()
}

// says checks that the elements that match selector contain want. It puts a space between the texts of cells and similar elements.
func (f fixture) says(path, selector, want string) {
	f.t.Helper()
	doc := f.document(path)
	doc.Find(".unseen").Remove()
	doc.Find("td, th, dt, dd, li, p, small, time, b").BeforeHtml(" ").AfterHtml(" ")
	if got := strings.Join(strings.Fields(doc.Find(selector).Text()), " "); !strings.Contains(got, want) {
		f.t.Errorf("%s: %s says %q, want %q", path, selector, got, want)
	}
}

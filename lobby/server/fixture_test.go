package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/web"
)

// waitLimit only has to end a test that hangs.
const waitLimit = time.Minute

// fixture is a site with a lobby on a loopback port. It is also the lobby's one game server, and its clock.
type fixture struct {
	*Server
	tb       testing.TB
	store    *ranks.Store
	url      string
	stopped  atomic.Pointer[time.Time] // if set, only advanceClock moves the clock
	game     atomic.Pointer[lobby.Server]
	skipped  atomic.Int64 // time, in nanoseconds
	reserved chan map[ranks.PlayerID]balancer.Team
	warnings warnings
	close    func()
}

// missingMap is a map that the game server does not load.
const missingMap = "DM-Missing"

// warnings is a log that keeps its latest line.
type warnings struct{ atomic.Value }

func (w *warnings) Write(line []byte) (int, error) {
	w.Store(string(line))
	return len(line), nil
}

func newFixture(tb testing.TB) *fixture {
	return newFixtureOn(tb, rankstest.Open(tb, rankstest.Community{Seed: 1, Players: 20, Matches: 30}))
}

func newFixtureOn(tb testing.TB, store *ranks.Store) *fixture { return newFixtureWith(tb, store, 0) }

func newFixtureWith(tb testing.TB, store *ranks.Store, capacity int) *fixture {
	f := &fixture{tb: tb, store: store, reserved: make(chan map[ranks.PlayerID]balancer.Team, 100)}
	f.game.Store(&lobby.Server{Name: "Main", Address: "ut.example.org:7777", Watched: true})
	site, err := web.New(web.Options{Store: store})
	f.check(err)
	f.Server, err = New(Options{
		Settings: balancer.DefaultSettings(), Ranking: store, Accounts: store.Bucket("lobby"), Servers: f,
		Now: f.now, Capacity: capacity, Log: zerolog.New(&f.warnings).Level(zerolog.WarnLevel),
	})
	f.check(err)
	site.MountLobby(f.Server)
	server := httptest.NewServer(site)
	f.url = server.URL
	f.close = sync.OnceFunc(func() {
		f.check(f.Close())
		server.Close()
	})
	tb.Cleanup(f.close)
	return f
}

func (f *fixture) now() time.Time {
	return cmp.Or(f.stopped.Load(), new(time.Now())).Add(time.Duration(f.skipped.Load()))
}

func (f *fixture) List() []lobby.Server { return []lobby.Server{*f.game.Load()} }

func (f *fixture) ChangeMap(_ context.Context, change lobby.MapChange) error {
	if change.Map == missingMap {
		return nil
	}
	f.setGame(func(s *lobby.Server) {
		s.Running, s.Pregame = lobby.Choice{GameType: change.Game.Type, Map: change.Map}, true
	})
	return nil
}

// setGame changes the game server, and tells the lobby at once.
func (f *fixture) setGame(change func(*lobby.Server)) {
	f.withLobby(func() {
		s := *f.game.Load()
		change(&s)
		f.game.Store(&s)
		f.lobby.Servers.Set(f.List())
	})
}

func (f *fixture) setBusy(busy bool) { f.setGame(func(s *lobby.Server) { s.Down = busy }) }

func (f *fixture) Reserve(_ string, teams map[ranks.PlayerID]balancer.Team, _ time.Time) {
	f.reserved <- teams
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(waitLimit); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("never happened: " + what)
		}
	}
}

func (f *fixture) advanceClock(d time.Duration) { f.skipped.Add(int64(d)) }

func (f *fixture) check(err error) {
	f.tb.Helper()
	if err != nil {
		f.tb.Fatal(err)
	}
}

// peer is a client that knows the protocol only as JSON.
type peer struct {
	tb        testing.TB
	conn      *websocket.Conn
	id, token string
}

type person struct {
	ID, Name string
	Rank     int
}

// serverMessage has the fields of all the server's messages that the tests look at.
type serverMessage struct {
	Type, ID, Token, Match, Controller, From, Code, Message, Key, Name, For string

	GameName  string  `json:"game_name"`
	ExpiresIn float64 `json:"expires_in_s"`
	Together  []string
	Rank      int
	Away      bool
	Players   []person
	Friends   []person
	Matches   []struct{ Match, Controller string }
	Teams     [][]person
	JoinURL   *string `json:"join_url"`
	Data      json.RawMessage
}

// dial returns no peer if it is refused.
func dial(tb testing.TB, url string, header http.Header) (*peer, int) {
	tb.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(url, "http")+"/lobby/ws", header)
	if response == nil {
		tb.Fatal(err)
	}
	defer response.Body.Close()
	if err != nil {
		return nil, response.StatusCode
	}
	tb.Cleanup(func() { conn.Close() })
	return &peer{tb: tb, conn: conn}, response.StatusCode
}

func hello(tb testing.TB, url, field, value string) *peer {
	tb.Helper()
	p, status := dial(tb, url, nil)
	if p == nil {
		tb.Fatalf("status %d", status)
	}
	p.send(`{"type":"hello",%q:%q}`, field, value)
	welcome := p.expect("welcome")
	p.id, p.token = welcome.ID, welcome.Token
	return p
}

func (f *fixture) guest(name string) *peer { return hello(f.tb, f.url, "name", name) }

func (f *fixture) reconnect(p *peer) *peer {
	return hello(f.tb, f.url, "token", p.token)
}

// play puts the peers in a started match.
func (f *fixture) play(peers ...*peer) (started serverMessage) {
	f.tb.Helper()
	for _, p := range peers {
		p.send(`{"type":"random","min":%d,"max":%[1]d,"timeout_s":60}`, len(peers))
	}
	for _, p := range peers {
		started = p.expect("started")
	}
	return started
}

func (p *peer) send(format string, args ...any) {
	p.tb.Helper()
	_ = p.conn.SetWriteDeadline(time.Now().Add(waitLimit)) // only stores the time
	if err := p.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		p.tb.Fatal(err)
	}
}

func (p *peer) read() (m serverMessage, err error) {
	if err := p.conn.SetReadDeadline(time.Now().Add(waitLimit)); err != nil {
		return m, err
	}
	err = p.conn.ReadJSON(&m)
	return m, err
}

// expect skips to the next message of one of these types. An error on the way fails the test.
func (p *peer) expect(types ...string) serverMessage {
	p.tb.Helper()
	for {
		m, err := p.read()
		if slices.Contains(types, m.Type) {
			return m
		}
		if err != nil || m.Type == "error" {
			p.tb.Fatalf("waiting for %s: %v %s %s", types, err, m.Code, m.Message)
		}
	}
}

func (p *peer) expectRoster(want string) (m serverMessage) {
	p.tb.Helper()
	for names(m.Players) != want {
		m = p.expect("roster")
	}
	return m
}

func (p *peer) expectError(code string) {
	p.tb.Helper()
	if m := p.expect("error"); m.Code != code || m.Message == "" {
		p.tb.Fatalf("got error %q (%s), want %q", m.Code, m.Message, code)
	}
}

// expectClose skips to the end of the connection.
func (p *peer) expectClose(code int) {
	p.tb.Helper()
	for {
		if _, err := p.read(); websocket.IsCloseError(err, code) {
			return
		} else if err != nil {
			p.tb.Fatalf("got %v, want close code %d", err, code)
		}
	}
}

func names(people []person) string {
	var names []string
	for _, p := range people {
		names = append(names, p.Name)
	}
	return strings.Join(names, " ")
}

func (f *fixture) waitOnline(n int) {
	f.tb.Helper()
	eventually(f.tb, fmt.Sprint(n, " are online"), func() (ok bool) {
		f.withLobby(func() { ok = f.lobby.Census().Online == n })
		return ok
	})
}

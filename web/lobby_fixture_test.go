package web

import (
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

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// lobbyPatience only has to end a test that hangs.
const lobbyPatience = time.Minute

// lobbyFixture is a site with a lobby on a loopback port. It is also the lobby's one game server, and its clock.
type lobbyFixture struct {
	*Lobby
	tb       testing.TB
	url      string
	skipped  atomic.Int64 // time, in nanoseconds
	busy     atomic.Bool
	reserved chan map[ranks.PlayerID]balancer.Team
	close    func()
}

func newLobbyFixture(tb testing.TB) *lobbyFixture {
	return newLobbyFixtureOn(tb, rankstest.Open(tb, rankstest.Community{Seed: 1, Players: 20, Matches: 30}))
}

func newLobbyFixtureOn(tb testing.TB, store *ranks.Store) *lobbyFixture {
	f := &lobbyFixture{tb: tb, reserved: make(chan map[ranks.PlayerID]balancer.Team, 100)}
	site, err := New(Options{Store: store, Now: func() time.Time { return time.Now().Add(time.Duration(f.skipped.Load())) }})
	f.check(err)
	f.Lobby, err = site.MountLobby(balancer.DefaultSettings(), f)
	f.check(err)
	server := httptest.NewServer(site)
	f.url = server.URL
	f.close = sync.OnceFunc(func() {
		f.check(f.Close())
		server.Close()
	})
	tb.Cleanup(f.close)
	return f
}

func (f *lobbyFixture) List() []lobby.Server {
	return []lobby.Server{{Name: "Main", Address: "ut.example.org:7777", Down: f.busy.Load()}}
}

func (f *lobbyFixture) Reserve(_ string, teams map[ranks.PlayerID]balancer.Team, _ time.Time) {
	f.reserved <- teams
}

// occupy makes the server busy, and returns once the lobby knows.
func (f *lobbyFixture) occupy() {
	f.busy.Store(true)
	eventually(f.tb, "the server is busy", func() (busy bool) {
		f.event(func() { busy = f.core.Census().FreeServers == 0 })
		return busy
	})
}

func (f *lobbyFixture) skip(d time.Duration) { f.skipped.Add(int64(d)) }

func (f *lobbyFixture) check(err error) {
	f.tb.Helper()
	if err != nil {
		f.tb.Fatal(err)
	}
}

// lobbyPeer is a client that knows the protocol only as JSON.
type lobbyPeer struct {
	tb        testing.TB
	conn      *websocket.Conn
	id, token string
}

type lobbyName struct {
	ID, Name string
	Rank     int
}

// lobbyHeard has the fields of the server's messages.
type lobbyHeard struct {
	Type, ID, Token, Match, Controller, From, Code, Message, Key, Name, For string

	Rank    int
	Away    bool
	Players []lobbyName
	Friends []lobbyName
	Matches []struct{ Match, Controller string }
	Teams   [][]lobbyName
	JoinURL *string `json:"join_url"`
	Data    json.RawMessage
}

// dialLobby returns no peer if it is refused.
func dialLobby(tb testing.TB, url string, header http.Header) (*lobbyPeer, int) {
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
	return &lobbyPeer{tb: tb, conn: conn}, response.StatusCode
}

func lobbyHello(tb testing.TB, url, field, value string) *lobbyPeer {
	tb.Helper()
	p, status := dialLobby(tb, url, nil)
	if p == nil {
		tb.Fatalf("status %d", status)
	}
	p.say(`{"type":"hello",%q:%q}`, field, value)
	welcome := p.hear("welcome")
	p.id, p.token = welcome.ID, welcome.Token
	return p
}

func (f *lobbyFixture) guest(name string) *lobbyPeer { return lobbyHello(f.tb, f.url, "name", name) }

func (f *lobbyFixture) back(p *lobbyPeer) *lobbyPeer {
	return lobbyHello(f.tb, f.url, "token", p.token)
}

// play puts the peers in a started match.
func (f *lobbyFixture) play(peers ...*lobbyPeer) (started lobbyHeard) {
	f.tb.Helper()
	for _, p := range peers {
		p.say(`{"type":"random","min":%d,"max":%[1]d,"timeout_s":60}`, len(peers))
	}
	for _, p := range peers {
		started = p.hear("started")
	}
	return started
}

func (p *lobbyPeer) say(format string, args ...any) {
	p.tb.Helper()
	if err := p.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		p.tb.Fatal(err)
	}
}

func (p *lobbyPeer) read() (m lobbyHeard, err error) {
	if err := p.conn.SetReadDeadline(time.Now().Add(lobbyPatience)); err != nil {
		return m, err
	}
	err = p.conn.ReadJSON(&m)
	return m, err
}

// hear skips to the next message of one of these types. An error on the way fails the test.
func (p *lobbyPeer) hear(types ...string) lobbyHeard {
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

func (p *lobbyPeer) hearRoster(want string) (m lobbyHeard) {
	p.tb.Helper()
	for lobbyNames(m.Players) != want {
		m = p.hear("roster")
	}
	return m
}

func (p *lobbyPeer) hearError(code string) {
	p.tb.Helper()
	if m := p.hear("error"); m.Code != code || m.Message == "" {
		p.tb.Fatalf("got error %q (%s), want %q", m.Code, m.Message, code)
	}
}

// hearClose skips to the end of the connection.
func (p *lobbyPeer) hearClose(code int) {
	p.tb.Helper()
	for {
		if _, err := p.read(); websocket.IsCloseError(err, code) {
			return
		} else if err != nil {
			p.tb.Fatalf("got %v, want close code %d", err, code)
		}
	}
}

func lobbyNames(people []lobbyName) string {
	var names []string
	for _, p := range people {
		names = append(names, p.Name)
	}
	return strings.Join(names, " ")
}

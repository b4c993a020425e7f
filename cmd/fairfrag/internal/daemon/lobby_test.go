package daemon_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// pickup is a clan's only server, with the bridge, and its lobby.
type pickup struct {
	*testing.T
	daemon *daemon.Daemon
	game   *sim.Server
}

// lobbyClient is a player with the lobby open, under another name than in the game.
type lobbyClient struct {
	sim.Person
	conn  *websocket.Conn
	inbox chan lobbyMessage
}

type lobbyMessage struct {
	Type, Code, Message string
	Teams               [][]struct{ Name string }
	JoinURL             string `json:"join_url"`
	Result              struct{ ID string }
}

func newPickup(t *testing.T) pickup {
	logs := t.TempDir()
	d := start(t, configure(t, config.Server{Name: "Main", Address: "ut.example.org:7777", LogDir: logs, BridgeListen: "127.0.0.1:0", BridgeSecret: "secret"}))
	game := sim.New(sim.Config{
		Peaceful: true, HoldStart: true, Rules: sim.Rules{TimeLimit: 10_000}, Logs: sim.Logs{LogDir: logs},
		Bridge: sim.Bridge{Secret: "secret", Dial: sim.DialTCP(d.BridgeAddr(0).String())},
	})
	t.Cleanup(func() { game.Close() })
	p := pickup{t, d, game}
	p.playUntil("the bridge is up", func() bool { return game.State().Linked })
	return p
}

// waitUntil leaves the game's clock alone, so that no stall of this machine can time the link out or let a latecomer spawn.
func (p pickup) waitUntil(what string, done func() bool) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("never: %s\n%+v", what, p.game.State())
		}
	}
}

func (p pickup) playUntil(what string, done func() bool) {
	p.Helper()
	p.waitUntil(what, func() bool { p.game.Advance(100 * time.Millisecond); return done() })
}

func (p pickup) connect(name string) lobbyClient {
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+p.daemon.PagesAddr().String()+"/lobby/ws", nil)
	if err != nil {
		p.Fatal(err)
	}
	response.Body.Close()
	p.Cleanup(func() { conn.Close() })
	m := lobbyClient{sim.Named("[X]" + name), conn, make(chan lobbyMessage, 1000)}
	go func() {
		for {
			var message lobbyMessage
			if conn.ReadJSON(&message) != nil {
				return
			}
			m.inbox <- message
		}
	}()
	p.send(m, `{"type":"hello","name":%q}`, name)
	return m
}

func (p pickup) send(m lobbyClient, format string, args ...any) {
	if err := m.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		p.Fatal(err)
	}
}

// receive returns the next message of a type that has the text in its message or its link.
func (p pickup) receive(m lobbyClient, kind, text string) (message lobbyMessage) {
	p.Helper()
	p.playUntil(fmt.Sprintf("%s receives %s %q", m.Name, kind, text), func() bool {
		select {
		case message = <-m.inbox:
			return message.Type == kind && strings.Contains(message.Message+message.JoinURL, text)
		default:
			return false
		}
	})
	return message
}

// claim joins the server, types the lobby's code there, and stays.
func (p pickup) claim(m lobbyClient) {
	p.Helper()
	p.send(m, `{"type":"claim"}`)
	code := p.receive(m, "claim_code", "").Code
	p.game.Join(m.Person, sim.NoTeam)
	await(p.T, p.daemon, "/live", m.Name, func() {})
	p.game.Mutate(m.Name, "claim "+code)
	p.receive(m, "self", "")
}

func (p pickup) search(mates ...lobbyClient) {
	for _, m := range mates {
		p.send(m, `{"type":"random","min":%d,"max":%[1]d}`, len(mates))
	}
}

func (m lobbyClient) teamIn(started lobbyMessage) sim.Team {
	if slices.Contains(started.Teams[0], struct{ Name string }{strings.TrimPrefix(m.Name, "[X]")}) {
		return sim.Red
	}
	return sim.Blue
}

func (p pickup) awaitTeams(started lobbyMessage, mates ...lobbyClient) {
	p.Helper()
	p.waitUntil(fmt.Sprint("the teams are ", started.Teams), func() bool {
		return !slices.ContainsFunc(mates, func(m lobbyClient) bool {
			seat, _ := p.game.State().Seat(m.Name)
			return seat.Team != m.teamIn(started)
		})
	})
}

func TestPickupGameOnTheOnlyServer(t *testing.T) {
	t.Parallel()
	p := newPickup(t)
	ann, bob, cy, di := p.connect("Ann"), p.connect("Bob"), p.connect("Cy"), p.connect("Di")
	p.game.Join(sim.Named("Stranger"), sim.NoTeam)
	for _, m := range []lobbyClient{ann, bob, cy} {
		p.claim(m)
	}
	p.game.Leave(cy.Name)
	p.search(ann, bob, cy, di)
	p.receive(di, "waiting", "Main has 1 other player on it")

	p.game.Leave("Stranger")
	started := p.receive(di, "started", "ut2004://ut.example.org:7777")
	p.game.Join(cy.Person, sim.Red+sim.Blue-cy.teamIn(started))
	p.claim(di) // only now, having followed the link
	p.awaitTeams(started, ann, bob, cy, di)
}

func TestPickupPlayersWhoHaveSpawnedAreToldAndNotMoved(t *testing.T) {
	t.Parallel()
	p := newPickup(t)
	mates := []lobbyClient{p.connect("Ann"), p.connect("Bob"), p.connect("Cy"), p.connect("Di")}
	for _, m := range mates {
		p.claim(m)
	}
	p.game.StartMatch()
	await(t, p.daemon, "/api/live", `"playing"`, func() {})

	// The lobby varies its teams from one match to the next, so the first or the second differs from the server's.
	var started lobbyMessage
	var misplaced []lobbyClient
	for tries := 0; len(misplaced) == 0; tries++ {
		if tries == 20 {
			t.Fatal("the lobby always drew the server's teams")
		}
		p.search(mates...)
		for _, m := range mates {
			started = p.receive(m, "started", "ut2004://")
			if seat, _ := p.game.State().Seat(m.Name); seat.Team != m.teamIn(started) {
				misplaced = append(misplaced, m)
			}
		}
	}
	told := map[string]string{}
	for _, m := range misplaced {
		p.waitUntil(m.Name+" is told", func() bool {
			for _, e := range p.game.TakeEvents() {
				told[e.Name] += e.Text
			}
			return strings.Contains(told[m.Name], "The lobby has you on "+m.teamIn(started).String())
		})
		p.game.Spectate(m.Name)
		p.game.Return(m.Name, sim.Red+sim.Blue-m.teamIn(started))
	}
	p.awaitTeams(started, mates...)
	if moved := p.game.Stats().MovedMidMatch; moved > 0 {
		t.Errorf("%d were moved while playing", moved)
	}
}

func TestPickupGetsItsMapAndItsResult(t *testing.T) {
	for _, link := range []string{"bridge", "WebAdmin"} {
		t.Run(link, func(t *testing.T) {
			t.Parallel()
			server := config.Server{Name: "Main", Address: "ut.example.org:7777", LogDir: t.TempDir(), Games: lobby.Games{
				{Type: "CTF", Maps: []string{"CTF-Citadel"}}, {Type: "TDM", Maps: []string{"DM-Rankin", "DM-Antalus"}},
			}}
			game := sim.Config{HoldStart: true, AdminPassword: "pw", Rules: sim.Rules{TimeLimit: 6}, Logs: sim.Logs{LogDir: server.LogDir}}
			p := pickup{T: t}
			if link == "bridge" {
				server.BridgeListen, server.BridgeSecret = "127.0.0.1:0", "secret"
				p.daemon = start(t, configure(t, server))
				game.Bridge = sim.Bridge{Secret: "secret", Dial: sim.DialTCP(p.daemon.BridgeAddr(0).String())}
				p.game = sim.New(game)
			} else {
				p.game = sim.New(game)
				admin := httptest.NewServer(p.game)
				t.Cleanup(admin.Close)
				server.WebAdminURL, server.WebAdminUser, server.WebAdminPassword = admin.URL, "admin", "pw"
				p.daemon = start(t, configure(t, server))
			}
			t.Cleanup(func() { p.game.Close() })

			ann, bob := p.connect("Ann"), p.connect("Bob")
			p.receive(ann, "games", "")
			p.send(ann, `{"type":"vote","game_type":"TDM","map":"DM-Antalus"}`)
			p.search(ann, bob)
			p.receive(bob, "started", "ut2004://")
			if state := p.game.State(); state.Map.Name != "DM-Antalus" {
				t.Fatalf("the link came with the server at %+v", state)
			}
			if note := p.receive(bob, "progress", "").Message; note != "" {
				t.Errorf("the players are told %q", note)
			}
			p.game.Join(ann.Person, sim.Red)
			p.game.Join(bob.Person, sim.Blue)
			await(t, p.daemon, "/live", bob.Name, func() { p.game.Advance(100 * time.Millisecond) })
			p.game.StartMatch()
			p.playUntil("the match is stored", func() bool {
				p.game.Advance(time.Second)
				select {
				case m := <-bob.inbox:
					return m.Result.ID != "" && await(t, p.daemon, "/matches/"+m.Result.ID, "DM-Antalus", func() {}) == http.StatusOK
				default:
					return false
				}
			})
		})
	}
}

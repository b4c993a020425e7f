package server_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/server"
	"github.com/fairfrag/fairfrag/ranks"
)

// findDuel waits at a lobby, such as ws://localhost:8080/lobby/ws, for one opponent, and returns the link to join.
func findDuel(address, name string) (string, error) {
	conn, response, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	defer conn.Close()

	err = conn.WriteJSON(map[string]any{"type": "hello", "name": name})
	for err == nil {
		var m struct {
			Type    string `json:"type"`
			Message string `json:"message"`
			JoinURL string `json:"join_url"`
		}
		switch err = conn.ReadJSON(&m); {
		case m.Type == "welcome":
			err = conn.WriteJSON(map[string]any{"type": "random", "min": 2, "max": 2, "timeout_s": 30})
		case m.Type == "started" && m.JoinURL != "": // it comes again if no server was free
			return m.JoinURL, nil
		case m.Type == "error" || m.Type == "left":
			err = fmt.Errorf("the lobby says: %s", m.Message)
		}
	}
	return "", err
}

type emptyServer struct{}

func (emptyServer) List() []lobby.Server {
	return []lobby.Server{{Name: "Main", Address: "ut.example.org:7777"}}
}

func (emptyServer) Reserve(string, map[ranks.PlayerID]balancer.Team, time.Time) {}

func (emptyServer) ChangeMap(context.Context, lobby.MapChange) error { return errors.ErrUnsupported }

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	dir := orExit(os.MkdirTemp("", "lobby"))
	defer os.RemoveAll(dir)
	store := orExit(ranks.Open(filepath.Join(dir, "fairfrag.db"), ranks.Options{}))
	defer store.Close()
	pickups := orExit(server.New(server.Options{Settings: balancer.DefaultSettings(), Ranking: store, Accounts: store.Bucket("lobby"), Servers: emptyServer{}}))
	defer pickups.Close()
	site := httptest.NewServer(pickups)
	defer site.Close()

	defer time.AfterFunc(time.Minute, func() { log.Fatal("no link came for a minute") }).Stop()
	links := make(chan string)
	for _, name := range []string{"Ann", "Bob"} {
		go func() { links <- orExit(findDuel("ws://"+site.Listener.Addr().String()+"/lobby/ws", name)) }()
	}
	fmt.Println(<-links)
	fmt.Println(<-links)
	// Output:
	// ut2004://ut.example.org:7777
	// ut2004://ut.example.org:7777
}

func TestManualShowsTheClientThatIsTested(t *testing.T) {
	_, shown, _ := strings.Cut(string(orExit(os.ReadFile("../../docs/lobby.md"))), "```go\n")
	shown, _, found := strings.Cut(shown, "```")
	if !found || !strings.Contains(string(orExit(os.ReadFile("example_test.go"))), shown) {
		t.Errorf("docs/lobby.md shows a client that is not findDuel:\n%s", shown)
	}
}

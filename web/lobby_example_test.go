package web_test

import (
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
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web"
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

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleSite_MountLobby() {
	dir := orExit(os.MkdirTemp("", "lobby"))
	defer os.RemoveAll(dir)
	store := orExit(ranks.Open(filepath.Join(dir, "fairfrag.db"), ranks.Options{}))
	defer store.Close()
	site := orExit(web.New(web.Options{Store: store}))
	defer orExit(site.MountLobby(balancer.DefaultSettings(), emptyServer{})).Close()
	server := httptest.NewServer(site)
	defer server.Close()

	links := make(chan string)
	for _, name := range []string{"Ann", "Bob"} {
		go func() { links <- orExit(findDuel("ws://"+server.Listener.Addr().String()+"/lobby/ws", name)) }()
	}
	fmt.Println(<-links)
	fmt.Println(<-links)
	// Output:
	// ut2004://ut.example.org:7777
	// ut2004://ut.example.org:7777
}

func TestLobbyManualShowsTheClientThatIsTested(t *testing.T) {
	_, shown, _ := strings.Cut(string(orExit(os.ReadFile("../docs/lobby.md"))), "```go\n")
	shown, _, found := strings.Cut(shown, "```")
	if !found || !strings.Contains(string(orExit(os.ReadFile("lobby_example_test.go"))), shown) {
		t.Errorf("docs/lobby.md shows a client that is not findDuel:\n%s", shown)
	}
}

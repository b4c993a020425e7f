package live

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/fairfrag/fairfrag/ut2k4"
)

// timeout only has to end a test that hangs.
const timeout = time.Minute

func newTestHub(t *testing.T) *Hub {
	h := NewHub(Options{RenderHTML: func(s Server) ([]byte, error) { return []byte(s.Map), nil }})
	t.Cleanup(h.Close)
	return h
}

func connect(t *testing.T, feed http.Handler) *websocket.Conn {
	t.Helper()
	server := httptest.NewServer(feed)
	t.Cleanup(server.Close)
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http"), nil)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	t.Cleanup(func() { conn.Close() })
	return conn
}

func read(t *testing.T, conn *websocket.Conn) string {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(timeout))
	_, message, err := conn.ReadMessage()
	if err != nil {
		t.Fatal(err)
	}
	return string(message)
}

func waitForViewers(t *testing.T, h *Hub, n int) {
	t.Helper()
	for deadline := time.Now().Add(timeout); h.pool.Len() != n; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d viewers are connected, want %d", h.pool.Len(), n)
		}
	}
}

func TestAViewerWhoStopsReadingIsDroppedAndDelaysNobody(t *testing.T) {
	h := newTestHub(t)
	connect(t, h.JSONFeed())
	reader := connect(t, h.JSONFeed())
	waitForViewers(t, h, 2)
	publishAndRead := func(mapName string) {
		h.Publish(ut2k4.View{Name: "Main", Map: mapName})
		if got := read(t, reader); !strings.Contains(got, mapName) {
			t.Fatalf("got %.100q, want the map %.20q", got, mapName)
		}
	}
	for n := 0; h.pool.Len() == 2; n++ {
		if n == 2000 {
			t.Fatal("the stalled viewer is still connected after 128 MB")
		}
		publishAndRead("#" + strconv.Itoa(n) + strings.Repeat("x", 64<<10))
	}
	publishAndRead("still here")
}

func TestThePageGetsHeartbeatsUntilTheHubCloses(t *testing.T) {
	h := newTestHub(t)
	h.html.heartbeat = time.Millisecond
	conn := connect(t, h.HTMLFeed())
	for range 3 {
		if got := read(t, conn); got != "" {
			t.Fatalf("got %q, want an empty message", got)
		}
	}
	h.Close()
	waitForViewers(t, h, 0)
}

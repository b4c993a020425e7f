package socket

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// listen serves a Pool that ignores what its clients say.
func listen(t *testing.T, opts Options) (pool *Pool, host string) {
	opts.Connections, opts.MessageBytes = 3, 128
	pool = NewPool(opts)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pool.Serve(w, r, func(c *Conn) { c.Read(func([]byte) {}) })
	}))
	t.Cleanup(func() { pool.Close(); server.Close() })
	return pool, server.Listener.Addr().String()
}

func dial(t *testing.T, host, origin string) (*websocket.Conn, int) {
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+host, http.Header{"Origin": {origin}})
	if response == nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if err == nil {
		t.Cleanup(func() { conn.Close() })
		_ = conn.SetReadDeadline(time.Now().Add(time.Minute)) // a failure shows in the read
	}
	return conn, response.StatusCode
}

func waitEmpty(t *testing.T, pool *Pool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); pool.Len() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a connection is still counted")
		}
	}
}

func TestOriginAndNumberAreChecked(t *testing.T) {
	pool, host := listen(t, Options{PublicHost: func() string { return "example.org" }})
	for _, c := range []struct {
		origin string
		status int
	}{{"https://elsewhere.example", 403}, {"null", 403}, {"https://example.org", 101}, {"http://" + host, 101}, {"", 101}, {"", 503}} {
		if _, status := dial(t, host, c.origin); status != c.status {
			t.Errorf("origin %q: status %d, want %d", c.origin, status, c.status)
		}
		if c.status == 403 {
			waitEmpty(t, pool)
		}
	}
}

func TestConnectionsEnd(t *testing.T) {
	t.Run("when pings go unanswered", func(t *testing.T) {
		pool, host := listen(t, Options{PingEvery: 5 * time.Millisecond})
		dial(t, host, "")
		waitEmpty(t, pool)
	})
	t.Run("when the pool closes", func(t *testing.T) {
		pool, host := listen(t, Options{PingEvery: time.Hour})
		dial(t, host, "")
		pool.Close()
		waitEmpty(t, pool)
	})
	t.Run("on a long message", func(t *testing.T) {
		pool, host := listen(t, Options{PingEvery: time.Hour})
		conn, _ := dial(t, host, "")
		if err := conn.WriteMessage(websocket.TextMessage, make([]byte, 129)); err != nil {
			t.Fatal(err)
		}
		waitEmpty(t, pool)
		if _, _, err := conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseMessageTooBig) {
			t.Errorf("the connection ended with %v", err)
		}
	})
}

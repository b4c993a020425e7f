package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/ut2k4"
)

func (p *socketPool) size() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.open)
}

func TestAViewerGetsEveryServerAndThenEachChange(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	view := playingView([]ranks.Row{{ID: 1, Name: "Ann", Rank: 3, Skill: 21.5, Rating: 1100}})
	f.Publish(view)
	f.Publish(ut2k4.View{Name: "Spare"})
	const first = `{"name":"Main","join_url":"ut2004://ut.example.org:7777","phase":"playing","map":"CTF-Orbit","game_type":"CTF",` +
		`"team_game":true,"team_scores":[2,1],"red_chance":0.53,"players":[` +
		`{"id":"0000000000000001","name":"Ann","team":"red","spectator":false,"bot":false,"score":0,"skill":21.5,"rating":1100,"rank":3},` +
		`{"name":"Gorge","team":"blue","spectator":false,"bot":true,"difficulty":"Adept",`
	if got := f.get("/api/live"); !strings.HasPrefix(got, "["+first) {
		t.Errorf("/api/live gives %s", got)
	}
	if link := f.document("/live").Find("#server-0 .button").AttrOr("href", ""); link != "ut2004://ut.example.org:7777" {
		t.Errorf("the join link is %q", link)
	}

	conn := dial(t, f.listen()+"/api/live/ws")
	for _, want := range []string{first, `"name":"Spare","join_url":"","phase":"offline"`} {
		must(t, readUntil(conn, want))
	}
	view.Map = "CTF-Next"
	f.Publish(view)
	must(t, readUntil(conn, "CTF-Next"))
}

func TestAViewerWhoStopsReadingIsDroppedAndHoldsUpNobody(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	address, pool := f.listen()+"/api/live/ws", f.live.objects.pool
	dial(t, address)
	reader := dial(t, address)
	for n := 0; pool.size() == 2; n++ {
		if n == 2000 {
			t.Fatal("the stalled viewer is still connected after 128 MB")
		}
		mark := "#" + strconv.Itoa(n) + "#"
		f.Publish(ut2k4.View{Name: "Main", Map: mark + strings.Repeat("x", 64<<10)})
		must(t, readUntil(reader, mark))
	}
	f.Publish(ut2k4.View{Name: "Main", Map: "still here"})
	must(t, readUntil(reader, "still here"))
}

func TestSocketsCheckTheOriginAndTheirNumber(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "https://example.org/ut")
	f.live.fragments.pool.limits.connections = 3
	address := f.listen()
	for _, c := range []struct {
		origin string
		status int
	}{{"https://elsewhere.example", 403}, {"null", 403}, {"https://example.org", 101}, {address, 101}, {"", 101}, {"", 503}} {
		conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(address, "http")+"/ut/live/ws", http.Header{"Origin": {c.origin}})
		if response == nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if err == nil {
			t.Cleanup(func() { conn.Close() })
		}
		if response.StatusCode != c.status {
			t.Errorf("origin %q: status %d, want %d", c.origin, response.StatusCode, c.status)
		}
		if c.status == 403 {
			eventually(t, "a refused socket gives up its place", func() bool { return f.live.fragments.pool.size() == 0 })
		}
	}
}

func TestSocketsEnd(t *testing.T) {
	start := func(t *testing.T, pingEvery time.Duration) (fixture, *websocket.Conn) {
		f := newFixture(t, rankstest.Community{}, "")
		f.live.fragments.pool.pingEvery = pingEvery
		return f, dial(t, f.listen()+"/live/ws")
	}
	gone := func(f fixture) {
		eventually(f.t, "the viewer is let go", func() bool { return f.live.fragments.pool.size() == 0 })
	}
	t.Run("when pings go unanswered", func(t *testing.T) {
		f, _ := start(t, 5*time.Millisecond)
		gone(f)
	})
	t.Run("when the site closes", func(t *testing.T) {
		f, _ := start(t, time.Hour)
		f.Close()
		gone(f)
	})
	t.Run("on a long message", func(t *testing.T) {
		f, conn := start(t, time.Hour)
		must(t, conn.WriteMessage(websocket.TextMessage, make([]byte, viewerLimits.messageBytes+1)))
		if err := readUntil(conn, "anything"); !websocket.IsCloseError(err, websocket.CloseMessageTooBig) {
			t.Errorf("the connection ended with %v", err)
		}
		gone(f)
	})
}

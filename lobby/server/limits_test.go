package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

func TestBadMessagesGetACodeAndChangeNothing(t *testing.T) {
	f := newFixture(t)
	stranger, _ := dial(t, f.url, nil)
	for message, code := range map[string]string{
		`{"type":"start"}`:                  "hello_first",
		`{"type":"hello"}`:                  "bad_request",
		`{"type":"hello","token":"forged"}`: "bad_token",
	} {
		stranger.send("%s", message)
		stranger.expectError(code)
	}

	host, ann := f.guest("Host"), f.guest("Ann")
	host.send(`{"type":"private","how":"create"}`)
	secret := host.expect("invitees").Match
	ann.send(`{"type":"friend","how":"lurk"}`)
	ann.expect("waiting")
	for message, code := range map[string]string{
		`{"type":`:                                         "bad_message",
		`{"type":"random","min":2.5,"max":4}`:              "bad_message",
		`{"type":"dance"}`:                                 "unknown_type",
		`{"type":"hello","name":"Again"}`:                  "bad_request",
		`{"type":"rename","name":""}`:                      "bad_request",
		`{"type":"random","min":4,"max":2}`:                "bad_request",
		`{"type":"tank","vehicle":"Trabant"}`:              "bad_request",
		`{"type":"private","invite":["x"]}`:                "no_such_player",
		`{"type":"befriend"}`:                              "no_such_player",
		`{"type":"enter","match":"` + secret + `"}`:        "no_such_match",
		`{"type":"start"}`:                                 "not_controller",
		`{"type":"boot","player":"` + host.id + `"}`:       "not_controller",
		`{"type":"relay","data":1,"to":"` + host.id + `"}`: "not_started",
		strings.Repeat(" ", messageBytes+1):                "too_large",
	} {
		ann.send("%s", message)
		if m, err := ann.read(); err != nil || m.Type != "error" || m.Code != code {
			t.Errorf("%.50s: got %+v, %v; want %s", message, m, err, code)
		}
	}
	host.send(`{"type":"census"}`)
	if m, _ := host.read(); m.Type != "census" {
		t.Errorf("the host heard %+v", m)
	}
	ann.send(`{"type":"cancel"}`)
	ann.expect("left") // so she was still lurking

	ann.send("%s", strings.Repeat(" ", int(readLimit)+1))
	ann.expectClose(websocket.CloseMessageTooBig)
}

func TestChecksTheOrigin(t *testing.T) {
	f := newFixture(t)
	for origin, want := range map[string]int{f.url: http.StatusSwitchingProtocols, "https://evil.example": http.StatusForbidden, "null": http.StatusForbidden} {
		if _, status := dial(t, f.url, http.Header{"Origin": {origin}}); status != want {
			t.Errorf("origin %s: status %d, want %d", origin, status, want)
		}
	}
}

func TestFloodIsRefusedAndThenCutOff(t *testing.T) {
	f := newFixture(t)
	ann := f.guest("Ann")
	for range 2 * messageBurst {
		ann.send(`{"type":"census"}`)
	}
	ann.expectError("too_fast")
	for range 2 * maxTooFast {
		if ann.conn.WriteMessage(websocket.TextMessage, []byte(`{}`)) != nil {
			break
		}
	}
	ann.expectClose(websocket.ClosePolicyViolation)
}

func TestDropsAClientThatStopsReading(t *testing.T) {
	f := newFixture(t)
	talker, listener, stalled := f.guest("Talker"), f.guest("Listener"), f.guest("Stalled")
	f.play(talker, listener, stalled)
	data := strings.Repeat("x", messageBytes-100)
	for range 10_000 { // 80 MB, which is more than the kernel buffers
		f.advanceClock(time.Second / messageRate)
		talker.send(`{"type":"relay","data":%q}`, data)
		if m := listener.expect("relay", "presence"); m.Away {
			listener.expect("relay")
			return
		}
	}
	t.Error("the stalled client is still connected")
}

func TestLimitsEachAddress(t *testing.T) {
	f := newFixture(t)
	from := func(peer, forwarded string) *http.Request {
		return &http.Request{RemoteAddr: peer, Header: http.Header{"X-Forwarded-For": {forwarded}}}
	}
	var party *address
	for i := range connectionsPerAddress {
		var ok bool
		if party, ok = f.addresses.admit(from("[2001:db8::1]:1", ""), connectionsPerAddress); !ok || !party.newGuests.Allow() {
			t.Fatalf("player %d of a LAN party is refused", i)
		}
		f.addresses.addConnections(party, +1)
	}
	for why, c := range map[string]struct {
		r  *http.Request
		ok bool
	}{
		"the same network":       {from("[2001:db8::2]:1", ""), false},
		"a forged header":        {from("[2001:db8::1]:1", "192.0.2.1"), false},
		"through a local proxy":  {from("127.0.0.1:1", "192.0.2.1, 2001:db8::1"), false},
		"another, by that proxy": {from("127.0.0.1:1", "2001:db8::1, 192.0.2.1"), true},
		"this machine":           {from("127.0.0.1:1", ""), true},
	} {
		if _, ok := f.addresses.admit(c.r, connectionsPerAddress); ok != c.ok {
			t.Errorf("%s: let in is %v", why, ok)
		}
	}
	refused := httptest.NewRecorder()
	r := httptest.NewRequest(http.MethodGet, "/lobby/ws", nil)
	r.RemoteAddr = "[2001:db8::1]:1"
	if f.ServeHTTP(refused, r); refused.Code != http.StatusTooManyRequests {
		t.Errorf("status %d", refused.Code)
	}

	f.addresses.addConnections(party, -1)
	party.newGuests.ReserveN(time.Now(), 500) // whatever has come back while this test ran
	late, _ := dial(t, f.url, http.Header{"X-Forwarded-For": {"2001:db8::1"}})
	late.send(`{"type":"hello","name":"Late"}`)
	late.expectError("limit_reached")
}

func TestForgetsAnAddressOnlyOnceItsAllowanceIsBack(t *testing.T) {
	vs, now := newAddressTable(), time.Now()
	v, _ := vs.admit(&http.Request{RemoteAddr: "192.0.2.1:1"}, connectionsPerAddress)
	v.newGuests.AllowN(now, 10)
	if vs.prune(now.Add(9 * time.Second)); len(vs.byNetwork) != 1 {
		t.Error("forgotten too early")
	}
	if vs.prune(now.Add(11 * time.Second)); len(vs.byNetwork) != 0 {
		t.Error("never forgotten")
	}
}

package sim

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const formType = "application/x-www-form-urlencoded"

// request sends one request without a socket, as a POST if there is a body. It returns status 0 if the request fails.
func request(s *Server, password, page, contentType, body string) (status int, content string) {
	r, _ := http.NewRequest(http.MethodGet, "http://game.invalid/ServerAdmin/"+page, strings.NewReader(body))
	if body != "" {
		r.Method = http.MethodPost
		r.Header.Set("Content-Type", contentType)
	}
	r.SetBasicAuth("anyone", password)
	response, err := (&http.Client{Transport: s, Timeout: time.Minute}).Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func page(s *Server, name string) string {
	_, content := request(s, "secret", name, "", "")
	return content
}

func contains(t *testing.T, content string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(content, part) {
			t.Errorf("no %q in:\n%s", part, content)
		}
	}
}

func TestReplyHasNoLength(t *testing.T) {
	web := httptest.NewServer(idleServer(t, Config{}, "Zoë"))
	defer web.Close()
	conn, err := net.Dial("tcp", web.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(conn, "GET /ServerAdmin/current_players HTTP/1.1\r\nHost: game\r\nAuthorization: Basic YTpzZWNyZXQ=\r\n\r\n")
	raw, err := io.ReadAll(conn)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, string(raw), "200 OK", "Zo\xeb", "</html>")
	if strings.Contains(string(raw), "Content-Length") || strings.Contains(string(raw), "Transfer-Encoding") {
		t.Errorf("the reply has a length or chunks:\n%s", raw)
	}
}

func TestRefusals(t *testing.T) {
	s := idleServer(t, Config{})
	status, _ := request(s, "wrong", "current_players", "", "")
	expect(t, "wrong password", status, http.StatusUnauthorized)
	status, _ = request(s, "secret", "current_console", formType+"; charset=utf-8", "SendText=say+hi")
	expect(t, "a charset", status, http.StatusBadRequest)
	status, content := request(s, "secret", "nowhere", "", "")
	expect(t, "unknown page", status, http.StatusOK)
	contains(t, content, "Page not found!")
	s.SetWebFault(Denied)
	contains(t, page(s, "current_players"), "Access Denied")
	s.SetWebFault(CutOff)
	if content := page(s, "current_players"); strings.Contains(content, "</html>") {
		t.Errorf("the page is whole: %s", content)
	}
}

func TestPlayersPageShowsEachKindOfSpectator(t *testing.T) {
	s := idleServer(t, Config{}, "<b>&Co", "Bo")
	s.StartMatch()
	s.Spectate("Bo")
	s.Watch(Named("Cy"))
	s.Join(Named("Late"), Blue)
	s.Console("addnamedbot Gorge")
	contains(t, page(s, "current_players"),
		"&lt;b&gt;&amp;Co</td><td><span style='background-color: Red'>",
		"<td>Bo</td><td>Bo</td>",
		"Cy&nbsp;(Spectator)&nbsp;</td><td>&nbsp;&nbsp;</td>",
		"Late&nbsp;(Spectator)&nbsp;</td><td><span style='background-color: Blue'>",
		"Gorge&nbsp;(Bot)&nbsp;", Named("Bo").GlobalID)
	page(s, "current_players?Kick1=True")
	expect(t, "humans kicked by a GET", s.Stats().HumansKicked, 1)
}

func TestConsoleLogKeeps31Messages(t *testing.T) {
	s := idleServer(t, Config{}, "Ann")
	s.StartMatch()
	for i := range 30 {
		s.Say("Ann", fmt.Sprint(i))
	}
	request(s, "secret", "current_console", formType, "SendText=say+%E9+%7C+x")
	request(s, "secret", "current_console", formType, "SendText=getall+GameInfo+NumPlayers")
	s.EndMatch()
	log := page(s, "current_console_log")
	expect(t, "messages", strings.Count(log, "<br>"), 31)
	contains(t, log, "\n&gt; Ann:&nbsp;2<br>", "&gt; \xe9&nbsp;|&nbsp;x<br>", "NumPlayers&nbsp;=&nbsp;1<br>", "WebAdmin:&nbsp;GAME&nbsp;HAS&nbsp;ENDED")
}

func TestMapChangeShowsPleaseWaitAndThenHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := idleServer(t, Config{}, "Ann")
		s.Say("Ann", "gg")
		s.ChangeMap()
		contains(t, page(s, "current_players"), "Please Wait")
		s.Advance(4 * time.Second)
		contains(t, page(s, "current_players"), "deadline exceeded")
		s.Advance(8 * time.Second)
		expect(t, "messages on the new map", strings.Count(page(s, "current_console_log"), "<br>"), 0)
	})
}

func TestRequestsInFlightAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := idleServer(t, Config{Latency: 100 * time.Millisecond})
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() { page(s, "current_players") })
		}
		wg.Wait()
		expect(t, "stats", s.Stats(), Stats{Requests: 3, MaxInFlight: 3})
	})
}

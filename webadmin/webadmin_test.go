package webadmin_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"pgregory.net/rapid"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/webadmin"
)

func newClient(t testing.TB, handler http.Handler, password string) *webadmin.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := webadmin.New(webadmin.Options{URL: server.URL, User: "admin", Password: password, Pause: time.Microsecond, Timeout: 20 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func newServer(t testing.TB, cfg sim.Config) (*sim.Server, *webadmin.Client) {
	t.Helper()
	cfg.AdminPassword, cfg.Peaceful, cfg.HoldStart = "pass:word", true, true
	server := sim.New(cfg)
	t.Cleanup(func() { server.Close() })
	return server, newClient(t, server, cfg.AdminPassword)
}

func TestStockSkins(t *testing.T) {
	skins, _ := filepath.Glob("../../shared/data/webadmin/*")
	if len(skins) == 0 {
		t.Skip("the stock skins' pages are not here")
	}
	for _, skin := range skins {
		page := func(name string) string {
			saved, err := os.ReadFile(filepath.Join(skin, name))
			if err != nil {
				t.Fatal(err)
			}
			decoded, _ := charmap.ISO8859_1.NewDecoder().Bytes(saved)
			return string(decoded)
		}
		roster, err := webadmin.ParsePlayers(page("players.html"))
		if err != nil || roster.Game != "Capture the Flag" || roster.Map != "Facing Worlds" || !roster.TeamGame || roster.MinPlayers != 4 {
			t.Fatalf("%s: %+v, %v", skin, roster, err)
		}
		var got []string
		for _, p := range roster.Players {
			got = append(got, fmt.Sprint(p.ID, " ", p.Name, " ", p.Team, p.Score, p.Bot, p.Spectator, len(p.GlobalID)))
		}
		want := []string{
			"4 <b>&Co 2 -2 false false 32", "7 Gorge 2 3 true false 0", "5 Red 0 0 false true 32",
			"1 René 1 17 false false 32", "9 Watcher 0 0 false true 32", "2 x(Bot) 1 5 false false 32",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", skin, diff)
		}
		if empty, err := webadmin.ParsePlayers(page("players_empty.html")); err != nil || len(empty.Players) != 0 {
			t.Errorf("%s: empty server: %+v, %v", skin, empty, err)
		}
		if _, err := webadmin.ParsePlayers(page("map_changing.html")); !errors.Is(err, webadmin.ErrMapChanging) {
			t.Errorf("%s: map change: %v", skin, err)
		}
		log, err := webadmin.ParseMessages(page("console_log.html"))
		wantLog := []webadmin.Message{
			{"René", "gg"}, {"René", "gg"}, {"<b>&Co", "!ranks 50"}, {"", "Next map in a minute"}, {webadmin.Console, webadmin.GameEnded},
		}
		if diff := cmp.Diff(wantLog, log); diff != "" || err != nil {
			t.Errorf("%s: %v %s", skin, err, diff)
		}
	}
}

// withEachQuirk runs a test against a stock server, and against each way in which real ones differ from it.
func withEachQuirk(t *testing.T, test func(*testing.T, *sim.Server, *webadmin.Client)) {
	for name, quirks := range map[string]sim.Quirks{
		"stock": {}, "POST fails": {IgnoresPost: true}, "translated": {Translated: true},
		"short log": {ConsoleLines: 9}, "long log": {ConsoleLines: 60},
	} {
		t.Run(name, func(t *testing.T) {
			server, client := newServer(t, sim.Config{Quirks: quirks})
			test(t, server, client)
		})
	}
}

func TestPlayersThroughAMatch(t *testing.T) { withEachQuirk(t, playersThroughAMatch) }

func playersThroughAMatch(t *testing.T, server *sim.Server, client *webadmin.Client) {
	const fake = "x\u00a0(Bot)\u00a0"
	server.Join(sim.Named("Zoë"), sim.Red)
	server.Join(sim.Named(fake), sim.Blue)
	server.Watch(sim.Named("Eye"))
	states := func() map[string]string {
		roster, err := client.Players(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		states := map[string]string{}
		for _, p := range roster.Players {
			states[p.Name] = fmt.Sprintf("team %d bot %t spectator %t waiting %t", p.Team, p.Bot, p.Spectator, p.Waiting)
		}
		return states
	}
	want := map[string]string{
		"Zoë": "team 1 bot false spectator false waiting true",
		fake:  "team 2 bot false spectator false waiting true",
		"Eye": "team 0 bot false spectator true waiting false",
	}
	if diff := cmp.Diff(want, states()); diff != "" {
		t.Errorf("before the start: %s", diff)
	}
	server.StartMatch()
	server.Spectate("Zoë")
	want["Zoë"], want[fake] = want["Eye"], "team 2 bot false spectator false waiting false"
	if diff := cmp.Diff(want, states()); diff != "" {
		t.Errorf("in the match: %s", diff)
	}
}

func TestOddRows(t *testing.T) {
	row := func(name, colour string) string {
		return `<tr><td><input name="Kick1"></td><td></td><td nowrap>` + name + `</td><td nowrap><span style='background-color: ` + colour +
			`'>&nbsp;&nbsp;</span>Team</td><td>64</td><td>3</td><td>&nbsp;192.0.2.1</td></tr>`
	}
	roster, err := webadmin.ParsePlayers(`<html><form action="current_players"><table>` + row("\t", "Red") + row("Ann", "Gold") + `</table></form></html>`)
	want := []webadmin.Player{{ID: 1, Name: "\t", Team: webadmin.Red, Ping: 64, Score: 3}, {ID: 1, Name: "Ann", Ping: 64, Score: 3}}
	if diff := cmp.Diff(want, roster.Players); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestTextStaysText(t *testing.T) {
	server, client := newServer(t, sim.Config{})
	server.Join(sim.Named("Ann"), sim.Red)
	if err := client.Say(t.Context(), "é <b> a&b=c?d+e%41 |kick Ann\r\n世"); err != nil {
		t.Fatal(err)
	}
	log, err := client.Messages(t.Context())
	if want := (webadmin.Message{Text: "é <b> a&b=c?d+e%41 |kick Ann?"}); err != nil || !slices.Contains(log, want) {
		t.Errorf("log %q, %v", log, err)
	}
	if client.Command(t.Context(), "addnamedbot x|kick Ann") == nil || client.Say(t.Context(), strings.Repeat("é", 300)) == nil {
		t.Error("a second command, or text that the game would cut, was sent")
	}
	if server.Stats().HumansKicked > 0 {
		t.Error("Ann was kicked")
	}
}

func TestAskFindsItsAnswerInAFullLog(t *testing.T) {
	withEachQuirk(t, func(t *testing.T, _ *sim.Server, client *webadmin.Client) {
		for range 65 {
			if got, err := client.Ask(t.Context(), "get UnrealGame.TeamGame bPlayersBalanceTeams"); got != "True" || err != nil {
				t.Fatalf("got %q, %v", got, err)
			}
		}
	})
}

func TestChangeMap(t *testing.T) {
	withEachQuirk(t, func(t *testing.T, server *sim.Server, client *webadmin.Client) {
		if client.ChangeMap(t.Context(), "XGame.xTeamGame", "DM-Deck17?Mutator=") == nil {
			t.Error("a map's name could set an option")
		}
		if err := client.ChangeMap(t.Context(), "XGame.xTeamGame", "DM-Deck17"); err != nil {
			t.Fatal(err)
		}
		server.Advance(15 * time.Second)
		if got := server.State(); got.Phase != sim.Pending || got.Map.Name != "DM-Deck17" || got.Map.Type != sim.TeamDeathmatch {
			t.Errorf("got %+v", got)
		}
	})
}

func TestFaults(t *testing.T) { withEachQuirk(t, faults) }

func faults(t *testing.T, server *sim.Server, client *webadmin.Client) {
	expect := func(want error, client *webadmin.Client) {
		t.Helper()
		if _, err := client.Players(t.Context()); !errors.Is(err, want) {
			t.Errorf("players: got %v, want %v", err, want)
		}
		if err := client.Say(t.Context(), "hi"); !errors.Is(err, want) && !errors.Is(want, webadmin.ErrCutOff) {
			t.Errorf("say: got %v, want %v", err, want)
		}
	}
	expect(webadmin.ErrPassword, newClient(t, server, "wrong"))
	expect(webadmin.ErrUnknownPage, newClient(t, http.NotFoundHandler(), ""))
	expect(webadmin.ErrTooLarge, newClient(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	}), ""))
	server.SetWebFault(sim.CutOff)
	expect(webadmin.ErrCutOff, client)
	server.SetWebFault(sim.Denied)
	expect(webadmin.ErrDenied, client)
	server.SetWebFault(sim.Healthy)
	server.ChangeMap()
	expect(webadmin.ErrMapChanging, client)
}

func TestOneRequestInFlight(t *testing.T) {
	server, client := newServer(t, sim.Config{Latency: 2 * time.Millisecond})
	var callers sync.WaitGroup
	for range 10 {
		callers.Go(func() {
			if _, err := client.Players(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if stats := server.Stats(); stats.MaxInFlight != 1 || stats.Requests != 10 {
		t.Errorf("%+v", stats)
	}
}

func TestCursorGivesEachMessageOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var cursor webadmin.Cursor
		var all, got []webadmin.Message
		length := rapid.IntRange(9, 254).Draw(t, "length")
		for _, burst := range rapid.SliceOf(rapid.IntRange(0, length-5)).Draw(t, "bursts") {
			for range burst {
				// Repeats are common in chat. The cursor only fails if the whole log is one repeated line.
				text := "gg"
				if len(all)%5 == 0 {
					text = fmt.Sprint(len(all))
				}
				all = append(all, webadmin.Message{Speaker: "Ann", Text: text})
			}
			got = append(got, cursor.Advance(all[max(0, len(all)-length):])...)
		}
		if !slices.Equal(got, all) {
			t.Fatalf("got %d messages of %d", len(got), len(all))
		}
	})
}

func FuzzPages(f *testing.F) {
	server := sim.New(sim.Config{AdminPassword: "pw"})
	defer server.Close()
	server.Join(sim.Named("Ann"), sim.Red)
	server.Say("Ann", "!ranks")
	for _, page := range []string{"current_players", "current_console_log"} {
		request, reply := httptest.NewRequest(http.MethodGet, "/ServerAdmin/"+page, nil), httptest.NewRecorder()
		request.SetBasicAuth("admin", "pw")
		server.ServeHTTP(reply, request)
		f.Add(reply.Body.String())
	}
	f.Fuzz(func(t *testing.T, page string) {
		roster, err := webadmin.ParsePlayers(page)
		log, logErr := webadmin.ParseMessages(page)
		if (err != nil && len(roster.Players) > 0) || (logErr != nil && len(log) > 0) {
			t.Error("half a page was returned with an error")
		}
	})
}

func Example() {
	server := sim.New(sim.Config{AdminPassword: "secret"})
	defer server.Close()
	server.Join(sim.Named("Ann"), sim.Red)

	client, _ := webadmin.New(webadmin.Options{URL: "http://127.0.0.1:8075/ServerAdmin", User: "admin", Password: "secret", Transport: server})
	roster, err := client.Players(context.Background())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(roster.Game, roster.Players[0].Name, roster.Players[0].Team == webadmin.Red)
	// Output: Capture the Flag Ann true
}

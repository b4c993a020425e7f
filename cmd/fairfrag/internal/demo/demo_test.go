package demo

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// transcript is a screen's output, which a test can wait on.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *transcript) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(b)
}

func (o *transcript) await(t *testing.T, pattern string) string {
	t.Helper()
	for re, deadline := regexp.MustCompile(pattern), time.Now().Add(2*time.Minute); ; time.Sleep(20 * time.Millisecond) {
		o.mu.Lock()
		text := o.text.String()
		o.mu.Unlock()
		if found := re.FindString(text); found != "" {
			return found
		}
		if time.Now().After(deadline) {
			t.Fatalf("no %s in:\n%s", pattern, text)
		}
	}
}

type row struct{ Rank, Wins int }

func rows(t *testing.T, url string) (list []row) {
	t.Helper()
	response, err := (&http.Client{Timeout: time.Minute}).Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&list); err != nil {
		t.Fatal(err)
	}
	return list
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// expectPortHeld checks that the address is open as soon as the demo has made its folder in temp, before the daemon starts.
func expectPortHeld(t *testing.T, temp, address string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if made, _ := os.ReadDir(temp); len(made) > 0 {
			break
		}
	}
	conn, err := net.DialTimeout("tcp", address, time.Minute)
	if err != nil {
		t.Errorf("another program could take the port while the history is played: %v", err)
		return
	}
	conn.Close()
}

func TestDemoAnswersServesAndCleansUp(t *testing.T) {
	for name, c := range map[string]struct {
		opts   Options
		answer string
	}{
		"bridge":   {Options{}, `Guest types mutate help\s+answer +mutate teams`},
		"webadmin": {Options{WebAdminOnly: true}, `(?s)Guest: mutate help.*fairfrag  [^\n]*skills`},
	} {
		t.Run(name, func(t *testing.T) {
			temp := t.TempDir()
			for _, variable := range []string{"TMPDIR", "TMP"} {
				t.Setenv(variable, temp)
			}
			c.opts.Listen = freeAddress(t)
			var out transcript
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			done := make(chan error, 1)
			// The input ends at once. It asks several times, as a stalled machine can make the connection time out and lose an answer.
			input := strings.NewReader(strings.Repeat("mutate help\n", 15))
			go func() { done <- Run(ctx, c.opts, plainScreen(input, &out)) }()

			expectPortHeld(t, temp, c.opts.Listen)
			pages := out.await(t, `http://127\.0\.0\.1:\d+`)
			if players := rows(t, pages+"/api/ranks"); len(players) < 10 || players[9].Rank != 10 {
				t.Errorf("ranks at the start: %v", players)
			}
			if clans := rows(t, pages+"/api/clans"); len(clans) < 2 || clans[0].Wins+clans[1].Wins == 0 {
				t.Errorf("clans at the start: %v", clans)
			}
			out.await(t, `The match begins\.\s+red  \S`)
			out.await(t, c.answer)

			stop()
			select {
			case err := <-done:
				if err != nil {
					t.Error(err)
				}
			case <-time.After(2 * time.Minute):
				t.Fatal("Run did not return")
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestHistoryShowsWhatTheBalancerChanged(t *testing.T) {
	cfg := configure(t.TempDir(), &net.TCPAddr{}, &net.TCPAddr{}, Options{})
	if err := playHistory(cfg, sim.NewPeople(seed, 48)); err != nil {
		t.Fatal(err)
	}
	store, err := ranks.Open(cfg.Database, cfg.RankOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	fairness, err := store.Fairness("")
	if err != nil || fairness.Step != "week" {
		t.Fatalf("by %s: %v", fairness.Step, err)
	}
	// Compare whole weeks without and with fairfrag, once the ratings have settled.
	for _, before := range fairness.Periods[3:weeksBefore] {
		for _, with := range fairness.Periods[weeksBefore+1 : weeksBefore+weeksWith] {
			if with.MeanChance >= before.MeanChance {
				t.Errorf("the favourite's chance went from %v to %v", before.MeanChance, with.MeanChance)
			}
		}
	}

	matches, err := store.Matches(ranks.MatchQuery{})
	if err != nil {
		t.Fatal(err)
	}
	before, with := map[string]int{}, map[string]int{}
	for _, row := range matches.Rows {
		m, err := store.Match(row.ID)
		if err != nil {
			t.Fatal(err)
		}
		counts := before
		if time.Since(m.Start) < weeksWith*7*24*time.Hour {
			counts = with
		}
		for _, c := range m.Changes {
			if c.Player.Bot {
				counts["bot "+string(c.Kind)]++
			} else {
				counts[string(c.Kind)]++
			}
		}
	}
	for _, change := range []string{"joined", "left", "bot joined"} {
		if before[change] < 100 || with[change] < 100 {
			t.Errorf("too few %q: %v before, and %v with fairfrag", change, before, with)
		}
	}
	if with["helped"] < 50 || with["bot retuned"] == 0 {
		t.Errorf("with fairfrag: %v", with)
	}
}

func TestTakenAddressIsNamed(t *testing.T) {
	taken, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	err = Run(t.Context(), Options{Listen: taken.Addr().String()}, plainScreen(strings.NewReader(""), io.Discard))
	if err == nil || !strings.Contains(err.Error(), taken.Addr().String()) || !strings.Contains(err.Error(), "--listen") {
		t.Errorf("error: %v", err)
	}
}

func TestNarratorSumsUpMovesBeforeTheStartAndStripsControls(t *testing.T) {
	n := narrator{formatter: formatter{width: 50}, pagesURL: "http://pages"}
	got := n.describeAll([]sim.Event{
		{Kind: sim.MapLoaded, Map: sim.MapsOf(sim.CTF)[0]},
		{Kind: sim.Joined, Name: "Ann", Team: sim.Red},
		{Kind: sim.Moved, Name: "Ann", Team: sim.Blue},
		{Kind: sim.Told, Name: "Ann", Text: "You play for blue."},
		{Kind: sim.Moved, Name: "Bo", Team: sim.Blue},
		{Kind: sim.Moved, Name: "Bo", Team: sim.Red},
		{Kind: sim.Moved, Name: "Björnsdóttir", Team: sim.Red},
		{Kind: sim.MatchBegan, Roster: []sim.Seat{{Name: "Ann", Team: sim.Blue}, {Name: "Bo", Team: sim.Red}, {Name: "Björnsdóttir", Team: sim.Red}}},
		{Kind: sim.Joined, Name: "Gorge", Team: sim.Blue, Bot: true, Difficulty: 4},
		{Kind: sim.Joined, Name: "Cy"},
		{Kind: sim.Said, Name: "Bo", Text: "\x1b[2Jhi\a"},
		{Kind: sim.Said, Name: "Ann", Text: "hello"},
		{Kind: sim.Mutated, Name: "Ann", Text: "rank"},
		{Kind: sim.Told, Name: "Ann", Text: "You are 1st."},
		{Kind: sim.Told, Name: "Ann", Text: "[fairfrag] To all."},
		{Kind: sim.Told, Name: guestName, Text: "[fairfrag] To all."},
	})
	want := `
== Capture the Flag on CTF-FaceClassic ==  http://pages
 fairfrag  picks fair teams, which moves Ann,
             Björnsdóttir
     game  The match begins.
      red  Bo, Björnsdóttir
     blue  Ann
     bots  Gorge (Adept) fills in on blue
     game  Cy joins as a spectator
     chat  Bo: hi
           Ann: hello
  console  Ann types mutate rank
   answer  You are 1st.
           To all.
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestBotsThatComeAndGoAtOnceAreNotShown(t *testing.T) {
	var bots botFilter
	human, stays := sim.Event{Kind: sim.Left, Name: "Ann"}, sim.Event{Kind: sim.Joined, Name: "Diva", Bot: true}
	got := bots.filter(0, []sim.Event{human, {Kind: sim.Joined, Name: "Gorge", Bot: true}, stays})
	got = append(got, bots.filter(time.Second, []sim.Event{{Kind: sim.Left, Name: "Gorge", Bot: true}})...)
	got = append(got, bots.filter(time.Minute, nil)...)
	if diff := cmp.Diff([]sim.Event{human, stays}, got); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkStart is the time until the welcome is shown, history included, and the time to stop.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		ctx, stop := context.WithCancel(b.Context())
		stop()
		if err := Run(ctx, Options{Listen: anyPort}, plainScreen(strings.NewReader(""), io.Discard)); err != nil {
			b.Fatal(err)
		}
	}
}

package bridge

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fairfrag/fairfrag/balancer"
)

const state = "STATE\t0\tplaying\tCTF-Face\tXGame.xCTFGame\tTS\t2\t1\n" +
	"P\t4\t1\tAM\t-2\t0\tabc\tdef\tRen%00E9%0025\n" +
	"P\t7\t0\tFB\t3\t5\t\t\tGorge\r\n" +
	"END\n"

// greet plays a mutator that sends script over a real socket and then stops writing.
func greet(t *testing.T, script string) (*Conn, *bufio.Reader, error) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	mutator, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	raw, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { mutator.Close(); raw.Close() })
	_ = mutator.SetDeadline(time.Now().Add(time.Minute))
	go func() {
		_, _ = io.WriteString(mutator, script)
		_ = mutator.(*net.TCPConn).CloseWrite()
	}()
	conn, err := Greet(raw, "s3cret", []string{"ranks", "help"})
	return conn, bufio.NewReader(mutator), err
}

func TestConversation(t *testing.T) {
	conn, heard, err := greet(t, "HELLO\t1\ts3cret\n"+state+"MUTATE\t4\t1\tranks 50\n"+state+strings.Replace(state, "\t0\t", "\t1\t", 1))
	if err != nil {
		t.Fatal(err)
	}
	read := func() Message {
		m, err := conn.Read()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	want := &State{
		Phase: "playing", Map: "CTF-Face", GameClass: "XGame.xCTFGame", TeamGame: true, FreeSwitch: true, TeamScores: [2]int{2, 1},
		Players: []Player{
			{ID: 4, Name: "René%", Key: "abc", GlobalID: "def", Team: balancer.Blue, Score: -2, Admin: true, Movable: true},
			{ID: 7, Name: "Gorge", Team: balancer.Red, Score: 3, Difficulty: 5, Bot: true, Carrier: true},
		},
	}
	if diff := cmp.Diff(want, read().State); diff != "" {
		t.Error(diff)
	}
	if got := *read().Mutate; got != (Mutate{4, true, "ranks 50", false}) {
		t.Errorf("got %+v", got)
	}
	if err := conn.Change(Move(4, balancer.Red), Tell(4, "a\tb\nDROPBOT")); err != nil {
		t.Fatal(err)
	}
	if !conn.Stale(read()) || conn.Stale(read()) {
		t.Error("only the state from before the change should be stale")
	}
	conn.Close()
	sent, _ := io.ReadAll(heard)
	if want := "WELCOME\tranks help\nOK\nOK\nMOVE\t4\t0\nTELL\t4\ta%0009b%000ADROPBOT\nSYNC\t1\nOK\nOK\n"; string(sent) != want {
		t.Errorf("sent %q", sent)
	}
}

func TestBadGreetingsAreRefused(t *testing.T) {
	for hello, want := range map[string]error{
		"HELLO\t1\tguess\n":  ErrWrongSecret,
		"HELLO\t1\t\n":       ErrWrongSecret,
		"HELLO\t2\ts3cret\n": ErrWrongVersion,
		"GET / HTTP/1.1\r\n": ErrMalformed,
	} {
		if _, _, err := greet(t, hello); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", hello, err, want)
		}
	}
}

func TestMalformedStatesAreRefused(t *testing.T) {
	head, _, _ := strings.Cut(state, "P\t")
	for name, input := range map[string]string{
		"cut off":       strings.TrimSuffix(state, "END\n"),
		"bad number":    strings.Replace(state, "-2", "x", 1),
		"bad escape":    strings.Replace(state, "%0025", "%00", 1),
		"unknown phase": strings.Replace(state, "playing", "dancing", 1),
		"endless line":  head + strings.Repeat("P", 1<<20),
		"endless state": head + strings.Repeat("P\t1\t0\t\t0\t0\t\t\tx\n", 1000) + "END\n",
	} {
		if _, err := ParseState(input); err == nil {
			t.Errorf("%s: was accepted", name)
		}
	}
}

func TestAnyTextCrossesTheWire(t *testing.T) {
	printable := regexp.MustCompile(`^[ -~]*$`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		if got, err := unescape(escape(text)); got != text || err != nil || !printable.MatchString(escape(text)) {
			t.Fatalf("%q became %q, then %q, %v", text, escape(text), got, err)
		}
	})
}

// The script cannot be run here, but an order that it does not know would be ignored in silence.
func TestScriptKnowsEveryOrder(t *testing.T) {
	dir, err := WriteSource(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	script, err := os.ReadFile(filepath.Join(dir, "FairFragLink.uc"))
	if err != nil {
		t.Fatal(err)
	}
	for _, order := range []Order{
		Move(1, balancer.Red), Hold(1), OwnBots, AddBot(balancer.Red, 1), SetBot(1, 1), DropBot(1), Tell(1, ""),
		FreeBots, Show(1, ""), HearChat(), Ask(1, 0, ""), Switch(1, balancer.Red), Cancel(1), Travel("", ""),
		"SYNC", "OK", "WELCOME", "DENIED",
	} {
		if tag, _, _ := strings.Cut(string(order), "\t"); !strings.Contains(string(script), `Order == "`+tag+`"`) {
			t.Errorf("the script does not handle %s", tag)
		}
	}
	if !strings.Contains(string(script), `const PROTOCOL = "`+protocolVersion+`";`+"\r\n") ||
		!strings.Contains(string(script), fmt.Sprintf(`const REVISION = "%d";`, Revision)) {
		t.Error("the script speaks another version")
	}
}

func FuzzReader(f *testing.F) {
	f.Add(state + "MUTATE\t4\t0\thelp\n")
	f.Fuzz(func(t *testing.T, input string) {
		r := newReader(strings.NewReader(input))
		for m, err := r.message(); err == nil; m, err = r.message() {
			if (m.State == nil) == (m.Mutate == nil) || (m.State != nil && len(m.State.Players) > maxPlayers) {
				t.Fatalf("got %+v", m)
			}
		}
	})
}

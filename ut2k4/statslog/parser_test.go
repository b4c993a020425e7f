package statslog

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const nul = "\x00"

var encodings = map[string]encoding.Encoding{
	"Latin-1":        charmap.ISO8859_1,
	"UTF-8":          unicode.UTF8,
	"UTF-8 with BOM": unicode.UTF8BOM,
	"UTF-16":         unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
}

func TestEncodingsAndLineEnds(t *testing.T) {
	log := "OLStats v3.09\n" + strings.Replace(header(dm), "Arena", "Café \x1bÿ\x01\u0080Arena", 1) +
		script(duel+strings.Repeat("20 S 1 1 frag;", 100)+"30 G NameChange 2 René; 610 EG timelimit") + "\n"
	want := mustRead(t, log)
	if got := want.Server + ": " + board(want); got != "Café Arena: Ann 100 in 600; René 0 in 600" {
		t.Fatal(got)
	}
	for name, enc := range encodings {
		for _, lineEnd := range []string{"\n", "\r\n", " \r\r\n", "\r"} {
			saved, _ := enc.NewEncoder().String(strings.ReplaceAll(log, "\n", lineEnd))
			got, err := Read(iotest.OneByteReader(strings.NewReader(saved)), time.UTC, usual)
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%s, %q: %v\n%s", name, lineEnd, err, diff)
			}
		}
	}
}

func TestColourCodesHoldAnyBytes(t *testing.T) {
	plain := header(dm) + script(duel+"15 V 1 hello; 20 S 1 1 frag; 610 EG timelimit")
	want := mustRead(t, plain)
	// Â and Ã are left out: in Latin-1, before a byte from 128 to 191, only other text tells them from UTF-8.
	char := rapid.OneOf(rapid.SampledFrom([]rune("\t\n\r\x1b\\|5")), rapid.Int32Range(0, 0xC1), rapid.Int32Range(0xC4, 0xFF))
	rapid.Check(t, func(t *rapid.T) {
		log := plain
		for _, word := range []string{"Arena", "DM-Deck", "Epic", "dedicated", "Ann", "hello"} {
			code := "\x1b" + string(rapid.SliceOfN(char, 3, 3).Draw(t, "colour"))
			at := strings.Index(log, word) + rapid.SampledFrom([]int{0, 2, len(word)}).Draw(t, "place")
			log = log[:at] + code + log[at:]
		}
		for name, enc := range encodings {
			saved, _ := enc.NewEncoder().String(log)
			got, err := Read(iotest.OneByteReader(strings.NewReader(saved)), time.UTC, usual)
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Fatalf("%s: %v\n%s", name, err, diff)
			}
		}
	})
}

func TestLatin1ColourThatLooksLikeUTF8(t *testing.T) {
	const code = "\x1b\xc3\x80@"
	plain := header(dm) + script(duel+"610 EG timelimit")
	for _, log := range []string{
		strings.Replace(plain, "Epic", "Epic"+code, 1),
		strings.Replace(plain, "Arena", "Arena"+code, 1),
		strings.NewReplacer("dedicated", "dedicated"+code, "Ann", code+"Ann").Replace(plain),
		strings.NewReplacer("Epic", "\xc9pic", "Ann", code+"Ann").Replace(plain),
	} {
		if diff := cmp.Diff(mustRead(t, plain), mustRead(t, log)); diff != "" {
			t.Errorf("%q:\n%s", log, diff)
		}
	}
}

func TestHalfAColourCodeSwallowsNoLine(t *testing.T) {
	r := mustRead(t, header(dm)+script(duel)+"15\tV\t1\thello\x1b\n"+script("20 S 1 1 frag; 610 EG timelimit"))
	if r.Players[0].Score != 1 {
		t.Error(board(r))
	}
}

func TestLastLineWithoutItsEnd(t *testing.T) {
	for last, want := range map[string]string{
		"500\tS\t1\t1":          "Ann 1 in 400 false",
		"500\tEG\tfragl":        "Ann 1 in 490 true",
		"500\tEG\tfraglimit\t1": "Ann 1 in 490 true",
		"500\tEG\tmapchange":    "Ann 1 in 490 false",

		strings.Repeat(nul, 3*MaxLine):                               "Ann 1 in 400 false",
		"500\tS\t1\t1\tcritical_" + strings.Repeat(nul, 99) + "\r\n": "Ann 1 in 400 false",
		"500\tEG\tfraglimit" + strings.Repeat(nul, 99):               "Ann 1 in 490 true",
	} {
		r := mustRead(t, header(dm)+script("1 login 1 #a Ann; 10 SG; 410 S 1 1 frag")+last)
		if got := fmt.Sprint(board(r), " ", r.PlayedOut); got != want {
			t.Errorf("%q: got %s, want %s", last, got, want)
		}
	}
}

func TestBadFilesAreNamedWithLineAndCause(t *testing.T) {
	start := header(dm) + script("1 login 1 #a Ann; 10 SG")
	for _, c := range []struct {
		log  string
		is   error
		want string
	}{
		{"", ErrEmpty, "the file is empty"},
		{"\r\n\n", ErrEmpty, "the file is empty"},
		{"Log: opened\nInit: hello\n", ErrForeign, "line 1: not a UT2004 stats log: it does not start with an NG line"},
		{strings.Repeat("a,b\n", 100), ErrForeign, "line 1: not a UT2004 stats log: it does not start with an NG line"},
		{start[:20], ErrDamaged, "line 1: damaged: the file ends in the middle of its NG line"},
		{"0\tNG\tyesterday\t0\n", ErrDamaged, `line 1: damaged: this NG line has "yesterday" where a date and time should be`},
		{strings.Repeat(nul, 2*MaxLine), ErrEmpty, "the file is empty"},
		{start + strings.Repeat("garbage\n", 2000), ErrDamaged, "line 1006: damaged: over 1000 lines cannot be read"},
		{start + "610\tEG\ttimelimit\n" + strings.Replace(start, "20:5:7", "20:25:0", 1), ErrDamaged, "line 7: damaged: a second match starts here; give each a file of its own"},
	} {
		if _, err := read(c.log); !errors.Is(err, c.is) || err.Error() != c.want {
			t.Errorf("%q:\ngot  %v\nwant %s", c.log, err, c.want)
		}
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(b []byte) (int, error) {
	return copy(b, strings.Repeat(string(e), len(b)/len(e))), nil
}

func TestLimits(t *testing.T) {
	logins := func(n int, keyOf func(int) string) io.Reader {
		var log strings.Builder
		for i := range n {
			fmt.Fprintf(&log, "1\tC\t%d\t%s\n", i, keyOf(i))
		}
		return strings.NewReader(log.String())
	}
	for want, body := range map[string]io.Reader{
		"line 3: over the limit of 64 KB for a line":                   endless("x"),
		"over the limit of 64 MB for a log":                            endless("1\tV\t1\t" + strings.Repeat("x", 1000) + "\n"),
		"line 1000001: over the limit of 1000000 lines in a log":       endless("1\tV\n"),
		"line 10003: over the limit of 10000 connections in a log":     logins(MaxConnections+1, func(int) string { return "Gorge" }),
		"line 68: over the limit of 64 connections at once on one key": logins(99, func(int) string { return key("a") }),
	} {
		_, err := Read(io.MultiReader(strings.NewReader(header(dm)), body), time.UTC, usual)
		if !errors.Is(err, ErrLimit) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzRead checks that Read does not panic, and gives the same outcome however the bytes are split.
func FuzzRead(f *testing.F) {
	f.Add(header(tdm)+script(duel+"20 TK 1 Rocket 2 Gun; 20 T 0 1 team_frag; 30 D 2; 40 C 2 #b; 45 K -1 Fell 2 Gun; 45 T 0 1 team_frag; 50 G TeamChange 2 255; 610 EG teamscorelimit"), 7)
	f.Add("OLStats\r\n"+header(dm)+script(duel+"11 C 6 Gorge; 11 BI 6; 12 login 3 #a Player; 13 PS 3 x 1 #c; 20 S 3 1.5 frag; 21 S 1 1 frag; 400 V 1 \x1b"), 100)
	f.Add(header("UT2k4Assault.ASGameInfo")+script(duel+"20 EG endwarmup; 30 SG; 40 G AS_BeginRound -1 1; 90 EG roundlimit"), 1)
	f.Add(strings.ReplaceAll(header(dm)+script(duel+"15 G NameChange 1 \x1b\xc3\x80@Ann; 400 S 1 1 frag"), "\n", "\r")+"410\tP\x00\x00\x00\x00\x00\r", 50)
	f.Add(header(utcompCTF)+script(four+"10 SG; 20 G flag_taken 1 1; 30 K 2 Rocket 1 Gun; 30 G flag_dropped 1 1; 35 G flag_pickup 3 1; 40 T 0 1 flag_cap; 30 K 2 Rocket 1 Gun; 610 EG timelimit 1 2"), 300)
	f.Add(header(tam)+script(four+"20 K 1 Rocket 3 Gun; 21 D 3; 22 C 3 #c; 30 S 1 0 ObjectiveScore; 30 T 1 1 tdm_frag; 31 G NewRound -1 2; 90 P 1 spree_2; 610 EG teamscorelimit"), 9)
	f.Add(header(with("WS3SPN.ArenaMaster", "OLStats.MutOLGameStats"))+script(four+"20 I 1 ShieldPack; 610 S 1 0 ObjectiveScore; 610 EG LastMan; 610 PA 1 Minigun 3 2 1"), 9)
	f.Add(header("UTComp.UTComp_ClanArena")+script(four+"10 SG; 20 T 0 1 tdm_frag; 28 SG; 30 FF bot 7 1 0.00 join 3 Gorge; 40 FF player 1 1 2.00 left; 610 FF teams 1 2 end; 610 EG fraglimit"), 9)
	f.Fuzz(func(t *testing.T, log string, cut int) {
		want, wantErr := read(log)
		cut = int(uint(cut) % uint(len(log)+1))
		got, err := Read(io.MultiReader(strings.NewReader(log[:cut]), strings.NewReader(log[cut:])), time.UTC, usual)
		if diff := cmp.Diff(want, got); diff != "" || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("cut at %d: %v, not %v\n%s", cut, err, wantErr, diff)
		}
		for _, e := range got.Players {
			if e.Seconds < 0 || e.Seconds > got.Seconds+0.011 {
				t.Errorf("%v s of a match of %v s", e.Seconds, got.Seconds)
			}
		}
	})
}

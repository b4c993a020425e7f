package statslog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func sameFigures(a, b ranks.Result) bool {
	a.DamagedLines, b.DamagedLines = nil, nil
	return reflect.DeepEqual(a, b)
}

func TestDamagedLogsGiveTheIntactResult(t *testing.T) {
	_, want, _ := readTestdata(t, "good.log")
	if got := board(want); got != "Bob blue 4 in 1200; Dee blue 4 in 1200; Ann red 3 in 1200; Cy red 1 in 1200; 4:8 blue" || want.DamagedLines != nil {
		t.Fatal(got, want.DamagedLines)
	}
	for name, named := range map[string]string{
		"garbage-line.log":   "[line 31: damaged: the line does not start with a time, a tab and a tag]",
		"block-repeated.log": "[line 41: damaged: the 19 lines from here on repeat earlier ones]",
		"lines-joined.log":   "[line 31: damaged: two lines are joined]",
	} {
		l, got, err := readTestdata(t, name)
		if err != nil || !sameFigures(want, got) || got.DamagedLines == nil || fmt.Sprint(l.Damage()) != named {
			t.Errorf("%s: %v, %v\n%s", name, err, l.Damage(), cmp.Diff(want, got))
		}
	}
}

func TestKindsOfDamage(t *testing.T) {
	var kills string
	for at := 100; at < 600; at += 100 {
		kills += fmt.Sprintf("%d K 1 Rocket 2 Gun; %[1]d S 1 1 frag; %[1]d T 0 1 tdm_frag;", at)
	}
	intact := header(tdm) + script(duel+kills+"610 EG timelimit 1 2")
	const frag, whole = "300\tS\t1\t1\tfrag\n", "Ann 5, 5:0 in 600"
	for _, c := range []struct{ old, new, named, want string }{
		{frag, "300\tS\t1\tNaN\tfrag\n", `17: damaged: this S line has "NaN" where the points should be`, "Ann 4, 5:0 in 600"},
		{frag, "300\tS\t1\t1\tfr" + strings.Repeat(nul, 4096) + "ag\n", "17: damaged: NUL bytes stand where a part of the log was lost", "Ann 4, 5:0 in 600"},
		{frag, frag + strings.Repeat(nul, 9) + "\n", "18: damaged: NUL bytes stand where a part of the log was lost", whole},
		{frag, "300\tS\t1\t7\tfrag\n", "17: damaged: frag is worth 1 elsewhere in this log, not 7", whole},
		{frag, "300\tS\t2\t1\tfrag\n", "16: damaged: this line and the next do not agree on a kill", "Ann 4, 5:0 in 600"},
		{frag, "", "16: damaged: this line and the next do not agree on a kill", "Ann 4, 5:0 in 600"},
		{frag, frag + frag, "18: damaged: it gives a second point for one kill", "Ann 6, 5:0 in 600"},
		{frag, frag + "300\tS\t1\t1\tcritical_fr\n", `18: damaged: "critical_fr" looks garbled`, "Ann 6, 5:0 in 600"},
		{frag, strings.Repeat(nul, 4096) + frag, "17: damaged: NUL bytes stand where a part of the log was lost", whole},
		{"0\tNG", strings.Repeat(nul, 4096) + "0\tNG", "", whole},
		{"\n0\tSI", "0\tSI", "1: damaged: two lines are joined", whole},
		{frag, frag + "300\tS\t7\t2\tbonus\n", "18: damaged: player 7 has not connected", whole},
		{frag, frag + "300\tG\tflag_taken\t1\tx\n", `18: damaged: flag_taken has "x" where a number should be`, whole},
		{"300\tT\t0", "300\tT\t5", "18: damaged: TDM has no team 5", "Ann 5, 4:0 in 600"},
		{frag, "9" + frag, "17: damaged: its time jumps ahead", whole},
		{frag, frag[1:], "17: damaged: its time goes back", whole},
		{"610\tEG", "61000\tEG", "25: damaged: its time jumps ahead", "Ann 5, 5:0 in 490"},
		{"\n610\tEG", "610\tEG", "24: damaged: two lines are joined", whole},
		{"SG\n", "??\n", "9: damaged: the line does not start with a time, a tab and a tag", "Ann 5, 5:0 in 608"},
		{"SG\n", "SG", "9: damaged: two lines are joined", whole},
		{"timelimit", "timelinit", `25: damaged: "timelinit" is no reason for a match to end`, whole},
		{frag, frag + "300\tV\t2\tha300\tS\t1\t99\tfrag\n", "18: damaged: two lines are joined", whole},
		{"610\tEG\ttimelimit\t1\t2\n", "61" + intact, `25: damaged: it is made of parts of two lines`, whole},
		{"610\tEG\ttimelimit\t1\t2\n", "61" + intact[strings.Index(intact, frag)+2:], `25: damaged: it is made of parts of two lines`, whole},
		{"\t1\t2\n", "\t1\t2\n" + intact, "26: damaged: the 25 lines from here on repeat earlier ones", whole},
	} {
		l := mustParse(t, strings.Replace(intact, c.old, c.new, 1))
		r, err := l.Result(usual)
		if err != nil {
			t.Fatalf("%.40q: %v", c.new, err)
		}
		var named string
		if damage := l.Damage(); len(damage) > 0 && errors.Is(damage[0], ErrDamaged) {
			named = strings.TrimPrefix(damage[0].Error(), "line ")
		}
		if got := fmt.Sprint("Ann ", r.Players[0].Score, ", ", r.TeamScores[0], ":", r.TeamScores[1], " in ", r.Seconds); got != c.want || named != c.named {
			t.Errorf("%.40q: got %s, %v", c.new, got, l.Damage())
		}
	}
}

func TestDamageCostsNoMoreThanItsLine(t *testing.T) {
	const warmUp = "1 login 1 #a Ann 0; 2 login 2 #b Bob 1; 3 SG; 5 K 2 Rocket 1 Gun; 5 S 2 1 frag; 10 K 2 DamageType 2 Gun; 10 S 2 -1 self_frag; 10 X; 11 SG;"
	intact := header(utcompCTF) + script(warmUp+"20 K 1 Rocket 2 Gun; 20 S 1 1 frag; 30 G flag_taken 1 1; 40 T 0 1 flag_cap; 610 EG timelimit 1 2")
	for _, c := range [][2]string{
		{"timelimit", "timelinit"},
		{"timelimit\t1\t2\n", "timel"},
		{"secret\n1\tG", "secret1\tG"},
		{"11\tSG", "??"},
		{"1\tC\t1", "??"},
		{"\n610\tEG", "\n50\tP\t1\t610\tEG"},
		{"30\tG\tflag_taken\t1\t1\n", "30\tG\tflag_taken\t1\t1\n30\tG\tflag_taken\t1\t1\n"},
		{"10\tX", "??"},
		{"5\tS\t2\t1\tfrag", "??"},
	} {
		r := mustRead(t, strings.Replace(intact, c[0], c[1], 1))
		if got := strings.ReplaceAll(board(r), "600", "599"); got != "Ann red 13 in 599; Bob blue 0 in 599; 1:0 red" || r.DamagedLines == nil {
			t.Errorf("%q: %s, %v", c, got, r.DamagedLines)
		}
	}
}

func TestADamagedReconnectKeepsItsPlayer(t *testing.T) {
	intact := header(dm) + script(duel+"20 S 1 1 frag; 100 D 1; 110 login 3 #a Ann; 120 S 3 1 frag; 610 EG timelimit")
	if got := mustRead(t, strings.Replace(intact, "110\tC", "??", 1)); !sameFigures(mustRead(t, intact), got) {
		t.Error(board(got))
	}
}

func TestAnUploadThatBreaksOffAnywhereAndStartsAgain(t *testing.T) {
	intact := header(tdm) + script(duel+"20 K 1 Rocket 2 Gun; 20 S 1 1 frag; 20 T 0 1 tdm_frag; 610 EG timelimit 1 2")
	want := mustRead(t, intact)
	for n := strings.IndexByte(intact, '\n'); n < len(intact); n++ {
		for _, before := range []string{"", "\n", nul + "\n"} {
			if got := mustRead(t, before+intact[:n]+intact); !sameFigures(want, got) {
				t.Errorf("%q first, cut after %q: %s", before, intact[n-12:n], board(got))
			}
		}
	}
}

func TestJoinedEndLineKeepsItsTime(t *testing.T) {
	if r := mustRead(t, header(dm)+script(duel+"20 S 1 1 frag1610 EG timelimit")); board(r) != "Ann 1 in 1600; Bob 0 in 1600" {
		t.Error(board(r))
	}
}

func TestUnusualLogsAreNoDamage(t *testing.T) {
	for _, log := range []string{
		"9000 EG mapchange 1 2",
		"9000 K 1 Suicided 1 Gun; 9000 S 1 -1 self_frag; 9000 D 1; 9010 EG mapchange 2",
		"9000 G TeamChange 1 1; 9010 EG timelimit",
		"9000 SG; 9600 EG timelimit",
		"20 D 7; 610 EG timelimit",
	} {
		if r := mustRead(t, header(ctf)+script(duel+log)); r.DamagedLines != nil {
			t.Errorf("%s: %v", log, r.DamagedLines)
		}
	}
	kills := ""
	for at := 100; at < 600; at += 100 {
		kills += fmt.Sprintf("%d K 1 Rocket 2 Gun; %[1]d S 1 1 frag;", at)
	}
	if r := mustRead(t, header(ctf)+script(duel+kills+"600 S 1 1 hurt_vehicle; 600 S 1 1 hurt_vehicle; 610 EG timelimit")); r.DamagedLines != nil {
		t.Errorf("a mod's award twice in a second: %v", r.DamagedLines)
	}
}

func TestWhatAModAlwaysDoesIsNoDamage(t *testing.T) {
	var bigFrags, noFrags string
	for at := 100; at < 600; at += 100 {
		bigFrags += fmt.Sprintf("%d K 1 DamTypeRocke 2 Gun; %[1]d S 1 10 frag;", at)
		noFrags += fmt.Sprintf("%d K 1 DamTypeBanana 2 Gun; %[1]d XY 1 2; %[1]d S 1 2 bonus!;", at)
	}
	for _, log := range []string{bigFrags, noFrags, "20 S 1 10 frag;", "20 K 1 Rocket 2 Gun;"} {
		if r := mustRead(t, header(dm)+script(duel+log+"610 EG timelimit")); r.DamagedLines != nil {
			t.Errorf("%s: %v", log, r.DamagedLines)
		}
	}
}

func TestAClockThatJumpsAndStaysThere(t *testing.T) {
	for _, jump := range []int{-900, 90_000} {
		log := duel
		for i := range 200 {
			log += fmt.Sprint(100+10*i+jump*(i/100), " S 1 1 frag; ", 100+10*i+jump*(i/100), " P 1 combo", i, ";")
		}
		log = strings.ReplaceAll(log, " S 1 1 frag", " S 1 0.5 heal")
		if r := mustRead(t, header(dm)+script(log)); !slices.Contains(r.DamagedLines, 210) || r.Seconds < 2000 || r.Seconds > 2080 {
			t.Errorf("%d: %s, %v", jump, board(r), r.DamagedLines)
		}
	}
}

// simulatedLogs are those of every game type, logger and mod that count. Their server's name has no line end in it.
func simulatedLogs(t *testing.T) (logs []string) {
	dir := t.TempDir()
	maps := append(sim.MapsOf(), sim.MapsOf(sim.TAM, sim.Freon)...)
	if _, err := (sim.History{Seed: 3, Matches: 60, Name: "Arena", Maps: maps, UTComp: true}).Write(dir); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if r, err := read(string(text)); err == nil && r.PlayedOut {
			logs = append(logs, string(text))
		}
	}
	return logs
}

func TestAnyOneFaultAfterTheStartIsNamed(t *testing.T) {
	logs := simulatedLogs(t)
	junk := rapid.SliceOfN(rapid.OneOf(rapid.ByteRange(0x80, 0xFF), rapid.ByteRange(0, 8)), 1, 20)
	rapid.Check(t, func(t *rapid.T) {
		intact := logs[rapid.IntRange(0, len(logs)-1).Draw(t, "log")]
		want, _ := read(intact)
		lines := strings.SplitAfter(intact, "\n")
		start := strings.Count(intact[:strings.LastIndex(intact, "\tSG")], "\n") + 1
		last := len(lines) - 2
		i := rapid.OneOf(rapid.IntRange(start, last), rapid.Map(rapid.IntRange(0, 9), func(n int) int { return last - n })).Draw(t, "line")
		line := strings.TrimRight(lines[i], "\r\n")
		lineEnd := lines[i][len(line):]
		repairable := false
		switch at := rapid.IntRange(0, len(line)-1).Draw(t, "at"); rapid.IntRange(0, 4).Draw(t, "fault") {
		case 0:
			lines[i] = rapid.StringMatching(`[a-z#][ -~]{0,30}`).Draw(t, "text") + lineEnd
		case 1:
			garbage := junk.Draw(t, "garbage")
			lines[i] = line[:at] + string(garbage) + line[min(len(line), at+len(garbage)):] + lineEnd
			if strings.Contains(line, "NameChange") || strings.Contains(line, "Trophy") || strings.Contains(line, "\tC\t") || strings.Contains(line, "\tBI\t") {
				lines[i] = string(garbage) + lines[i] // any bytes can be a name
			}
		case 2:
			lines[i], repairable = line, !strings.Contains(line, "\tC\t") && i < last
		case 3:
			block := lines[i-rapid.IntRange(4, min(i, 200)).Draw(t, "lines") : i+1]
			lines[i] += strings.Join(block, "")
			i++
		case 4: // an upload stops in the middle of a line, and goes on from some earlier byte
			before := strings.Join(lines[:i], "")
			lines[i] = line[:at] + before[len(before)-rapid.IntRange(300, min(len(before), 5000)).Draw(t, "bytes"):] + lines[i]
		}
		got, err := read(strings.Join(lines, ""))
		named := slices.ContainsFunc(got.DamagedLines, func(n int) bool { return n >= i && n <= i+2 })
		if same := sameFigures(want, got); err != nil || got.ID != want.ID || !same && (repairable || !named) {
			t.Fatalf("line %d is %.300q: %v; named are %v\n%s", i+1, lines[min(i, last)], err, got.DamagedLines, cmp.Diff(want, got))
		}
	})
}

func TestDatedInTheFuture(t *testing.T) {
	l, _, err := readTestdata(t, "year-2036.log")
	if _, notCounted := errors.AsType[NotCounted](err); !notCounted || !errors.Is(err, ErrFuture) || !strings.Contains(err.Error(), "2036-12-01 20:00:00") {
		t.Error(err)
	}
	// It is 20:00 on that day in Kiribati.
	if now := time.Date(2036, 12, 1, 6, 0, 0, 0, time.UTC); l.InFuture(now) || !l.InFuture(now.Add(-2*time.Hour)) {
		t.Error("the margin is not that of the time zones")
	}
}

func TestWithdrawalIsForWhatTheFirstReleaseCounted(t *testing.T) {
	for starts, want := range map[string]float64{"": 0, "60 SG;": 0, "60 SG; 100 SG;": 800} {
		l := mustParse(t, header(utcompCTF)+script(four+starts+"900 EG mapchange"))
		_, err := l.Result(usual)
		if r := l.Withdrawal(err); r.Withdrawn != (want > 0) || r.Seconds != want {
			t.Errorf("%q: %+v", starts, r)
		}
	}
	l, _, err := readTestdata(t, "year-2036.log")
	if r := l.Withdrawal(err); !r.Withdrawn || r.ID.String() != "4f0500517c6a98da" || r.Seconds != 1200 {
		t.Errorf("%+v", r)
	}
}

func TestACorrectedLogIsReadAsItStands(t *testing.T) {
	text, err := os.ReadFile("testdata/good.log")
	if err != nil {
		t.Fatal(err)
	}
	l := NewCorrectedLog(time.UTC)
	if _, err := l.ReadFrom(strings.NewReader(strings.Replace(string(text), "1106\tS\t2\t1", "1106\tS\t2\t3", 1))); err != nil {
		t.Fatal(err)
	}
	if r, err := l.Result(usual); err != nil || r.Players[0].Score != 6 || !r.Corrected || r.DamagedLines != nil {
		t.Error(board(r), r.Reading, err)
	}
}

package replay_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
	"github.com/fairfrag/fairfrag/wotmm/replay"
	"github.com/fairfrag/fairfrag/wotmm/simulate"
)

var rules = wotmm.DefaultRules()

const header = "time,player,tier,class,vehicle,platoon,modes\n"

// evening returns at least so many rows of a peak evening, with times to so many decimals.
func evening(count, decimals int) (rows []string) {
	peak := simulate.Scenario{Rate: simulate.PeakRate, Length: 24 * time.Hour, Mix: simulate.Realistic()}
	for a := range peak.Arrivals(rules, 1) {
		platoon := ""
		if len(a.Players) > 1 {
			platoon = "with " + a.Players[0].ID
		}
		for _, p := range a.Players {
			modes := []string{"", "standard assault", "standard encounter", "standard"}[p.Modes/wotmm.NoEncounter]
			rows = append(rows, fmt.Sprintf("%.*f,%s,%d,%s,%s,%s,%s\n", decimals, a.At.Seconds(), p.ID, p.Vehicle.Tier, p.Vehicle.Class, p.Vehicle.Name, platoon, modes))
		}
		if len(rows) >= count {
			break
		}
	}
	return rows
}

func match(csv string, report replay.Report, out io.Writer) error {
	file, err := replay.Read(strings.NewReader(csv), rules)
	if err != nil {
		return err
	}
	if err := replay.Play(context.Background(), wotmm.New(rules, 1), file.Arrivals(), report); err != nil {
		return err
	}
	return report.Print(out)
}

type output struct {
	Battles []struct {
		Time  float64
		Teams [2][]struct {
			Player string
			Weight float64
		}
	}
	TimedOut []string `json:"timed_out"`
}

func matchJSON(t *testing.T, csv string) (text string, parsed output) {
	t.Helper()
	var out bytes.Buffer
	if err := match(csv, replay.NewJSON(), &out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	return out.String(), parsed
}

func TestAnUntidyFileGivesTheSameBattles(t *testing.T) {
	rows := evening(2000, 1)
	want, parsed := matchJSON(t, header+strings.Join(rows, ""))
	if placed := len(parsed.Battles); placed < 60 {
		t.Fatalf("only %d battles", placed)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	spreadsheet := strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n", "heavy", " Heavy", "spg", "SPG", "standard", "Standard")
	if got, _ := matchJSON(t, "\ufeffFriday's queue\r\n\r\n"+spreadsheet.Replace(strings.ToUpper(header)+strings.Join(rows, ""))); got != want {
		t.Error("the battles differ")
	}
}

func TestAPlatoonEntersWithItsLastMemberAndMayComeBack(t *testing.T) {
	_, got := matchJSON(t, `time,player,vehicle,platoon
		1700000000.25,a,IS-3,A
		1700000030.25,b,IS-3,a
		1700000040,c,IS-3,
		1700000040,d,IS-3,alone
		1700001000,c,IS-3,
		1700001000,e,IS-3,
		1700001000,b,IS-3,A
		1700001000,a,IS-3,A`)
	if len(got.Battles) != 2 || got.Battles[0].Time < 1700000150.25 || got.Battles[0].Time > 1700000150.26 {
		t.Fatalf("got %v, want two battles, the first two minutes after b came", got)
	}
	for _, b := range got.Battles {
		if first := b.Teams[0][0].Player + b.Teams[0][1].Player; first != "ab" && strings.ContainsAny(first, "ab") {
			t.Errorf("the platoon was split: %v", b)
		}
	}
}

func TestBadRowsAreRefusedWithTheirLine(t *testing.T) {
	for rows, want := range map[string]string{
		"0,b,5,boat,,,":              `line 3: unknown class "boat"`,
		"0,b,,,Maus,,":               `line 3: unknown vehicle "Maus"`,
		"0,b,11,td,,,":               "line 3: tier 11 is out of range",
		"0,b,0,,IS-3,,":              "line 3: tier 0 is out of range",
		"0,b,5.5,td,,,":              `line 3: tier "5.5" is not a whole number`,
		"0,b,,td,,,":                 "line 3: no tier",
		"0,,5,td,,,":                 "line 3: player is missing",
		"soon,b,5,td,,,":             `line 3: time "soon" is not a number`,
		"-1,b,5,td,,,":               "line 3: time -1 is out of range",
		"1e30,b,5,td,,,":             "line 3: time 1e30 is out of range",
		"0,b,5,td,,,ctf":             `line 3: unknown mode "ctf"`,
		"7,a,5,td,,,":                `line 3: player "a" is already queued`,
		"299,a,5,td,,,":              `line 3: player "a" is already queued, since time 7`,
		"0,b,5,td,,x,\n0,b,5,td,,x,": `line 4: player "b" is queued twice, here and on line 3`,
		"0,b,5,td,,x,\n9,b,5,td,,x,": `line 4: player "b" is already queued`,
		"0,e,5,td,,x,\n0,d,5,td,,x,\n0,c,5,td,,X,\n0,b,5,td,,x,": `line 6: platoon "x" has a fourth player, "b"`,
	} {
		if err := match(header+"7,a,9,td,,,\n"+rows, replay.NewJSON(), io.Discard); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rows, err, want)
		}
	}
}

// Any file is either refused or gives JSON that names each of its players.
func FuzzMatch(f *testing.F) {
	f.Add(header + strings.Join(evening(40, 2), ""))
	f.Add("player;vehicle;platoon\n\"a\"\"<\x01\";T14;1\nb\xff;t-14;1\n")
	f.Add("time,player,tier,class\n0,a,1,td\n0,b,1,td\n9000000000,a,1,td\n")
	f.Fuzz(func(t *testing.T, csv string) {
		if match(csv, replay.NewRosters(rules), io.Discard) != nil {
			return
		}
		file, _ := replay.Read(strings.NewReader(csv), rules)
		left := map[string]int{}
		for a := range file.Arrivals() {
			for _, p := range a.Players {
				left[string([]rune(p.ID))]++
			}
		}
		_, got := matchJSON(t, csv)
		for _, b := range got.Battles {
			for _, p := range append(b.Teams[0], b.Teams[1]...) {
				left[p.Player]--
			}
		}
		for _, player := range got.TimedOut {
			left[player]--
		}
		for player, n := range left {
			if n != 0 {
				t.Errorf("%q queued %d times more than they left", player, n)
			}
		}
	})
}

// BenchmarkMillionRows is all that `wot match` does, but for opening files.
func BenchmarkMillionRows(b *testing.B) {
	csv := header + strings.Join(evening(1_000_000, 2), "")
	for _, c := range []struct {
		name   string
		report func() replay.Report
	}{{"json", replay.NewJSON}, {"rosters", func() replay.Report { return replay.NewRosters(rules) }}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if err := match(csv, c.report(), io.Discard); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(1e6*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}

package backtest_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/ranks/backtest"
)

const header = "match,time,mode,player,team,score,seconds,won\n"

type row struct {
	match        int
	start        time.Time
	player, team int
	score        float64
	won          float64
}

// league is matches of three against three among 30 players, whose number is their skill.
func league(matches int) (rows []row) {
	random := rand.New(rand.NewPCG(1, 2))
	start := time.Date(2024, 3, 9, 9, 0, 0, 0, time.UTC)
	for match := range matches {
		players, lead := random.Perm(30)[:6], 0
		for i, p := range players {
			lead += p * (1 - i%2*2)
		}
		won := 0.0
		if random.Float64() < 1/(1+math.Exp(-float64(lead)/20)) {
			won = 1
		}
		for i, p := range players {
			score := math.Round(2*(float64(10+p)+8*random.NormFloat64())) / 2
			rows = append(rows, row{match + 1, start.Add(time.Duration(match/2) * 7 * time.Hour), p, i % 2, score, math.Abs(won - float64(i%2))})
		}
	}
	return rows
}

func plain(r row) string {
	return fmt.Sprintf("%d,%s,CTF,p%d,%d,%g,600,%g\n", r.match, r.start.Format(time.RFC3339), r.player, r.team, r.score, r.won)
}

func file(head string, rows []row, format func(row) string) string {
	var b strings.Builder
	b.WriteString(head)
	for _, r := range rows {
		b.WriteString(format(r))
	}
	return b.String()
}

func scores(t testing.TB, csv string) []backtest.Score {
	t.Helper()
	comparison := backtest.New()
	if err := comparison.AddCSV(strings.NewReader(csv)); err != nil {
		t.Fatal(err)
	}
	return comparison.Scores()
}

func TestEveryModelBeatsACoinAndIsCalibrated(t *testing.T) {
	for _, s := range scores(t, file(header, league(4000), plain)) {
		if s.Matches != 2000 || s.LogLoss > 0.66 || s.Accuracy < 0.6 {
			t.Errorf("%+v", s)
		}
		checkCalibration(t, s)
	}
}

func checkCalibration(t *testing.T, s backtest.Score) {
	t.Helper()
	for _, b := range s.Calibration {
		if luck := 3 * math.Sqrt(b.Given*(1-b.Given)/float64(b.Matches)); b.Matches >= 30 && math.Abs(b.Given-b.Won) > luck {
			t.Errorf("%s is not calibrated: %+v", s.Model, b)
		}
	}
}

// Winners are picked by a coin, and then score far more and stay longer. A model that saw either would beat the coin.
func TestNoModelSeesTheMatchItPredicts(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	winners := make([]int, 2001)
	for i := range winners {
		winners[i] = random.IntN(2)
	}
	csv := file(header, league(2000), func(r row) string {
		result := "5,300,0"
		if r.team == winners[r.match] {
			result = "50,600,1"
		}
		return fmt.Sprintf("%d,%d,CTF,p%d,%d,%s\n", r.match, r.start.Unix(), r.player, r.team, result)
	})
	for _, s := range scores(t, csv) {
		if math.Abs(s.LogLoss-math.Ln2) > 0.01 {
			t.Errorf("%s has a log loss of %v on coin tosses", s.Model, s.LogLoss)
		}
	}
}

func TestRealMatches(t *testing.T) {
	for name, limit := range map[string]func(average float64) float64{
		"cwl":     func(float64) float64 { return 0.665 },
		"soldat2": func(average float64) float64 { return average - 0.018 },
	} {
		t.Run(name, func(t *testing.T) {
			csv, err := os.ReadFile("../../../shared/data/matches/" + name + ".csv")
			if errors.Is(err, fs.ErrNotExist) {
				t.Skip("the data set is not beside the checkout")
			}
			all := scores(t, string(csv))
			if average, rated := all[0], all[2]; rated.LogLoss > limit(average.LogLoss) {
				t.Errorf("log loss %v, want at most %v", rated.LogLoss, limit(average.LogLoss))
			}
			checkCalibration(t, all[2])
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	rows := league(120)
	want := scores(t, file(header, rows, plain))
	shuffled := slices.Clone(rows)
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(rows), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	dated := func(format func(time.Time) string) string {
		return file(header, rows, func(r row) string {
			return strings.Replace(plain(r), r.start.Format(time.RFC3339), `"`+format(r.start)+`"`, 1)
		})
	}
	files := map[string]string{
		"shuffled": file(header, shuffled, plain),
		"European": "\ufeffOur league\r\n\r\n" + strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(file(strings.ToUpper(header), rows, plain)),
		"words": file(header, rows, func(r row) string {
			return fmt.Sprintf("%d,%d,ctf,p%d,%s,%g,600,%v\n", r.match, r.start.UnixMilli(), r.player, [...]string{"Blue", "RED"}[r.team], r.score, r.won == 1)
		}),
		"a row for each spell": file(header, rows, func(r row) string {
			rest := r
			rest.score = 0
			return strings.Replace(plain(r), ",600,", ",400,", 1) + strings.Replace(plain(rest), ",600,", ",200,", 1)
		}),
		"no-break spaces in some names": file(header, rows, func(r row) string {
			return strings.Replace(plain(r), ",p", []string{",the p", ",the\u00a0p"}[r.match%2], 1)
		}),
		"spreadsheet days": dated(func(t time.Time) string { return fmt.Sprintf("%.6f", 25569+float64(t.Unix())/86400) }),
		"mixed zones": dated(func(t time.Time) string {
			return t.In(time.FixedZone("", t.Day()%3*3600)).Format("2006-01-02 15:04:05 -0700")
		}),
	}
	for _, layout := range []string{
		time.DateTime, time.RFC1123, "2006-01-02T15:04", "2006/1/2 15:04:05.000", "02.01.2006 15:04", "02/01/2006 15:04",
		"1/2/2006 3:04 PM", "1/2/06 3:04pm", "2 Jan 2006 15:04", "January 2, 2006, 3:04:05 PM", "02-Jan-06 15:04",
	} {
		files[layout] = dated(func(t time.Time) string { return t.Format(layout) })
	}
	for name, csv := range files {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, scores(t, csv)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBadFilesAreRefusedByLine(t *testing.T) {
	const first = "1,2024-03-04,CTF,Ana,red,5,600,1\n"
	for rows, want := range map[string]string{
		"":                                         "no matches",
		"1,soon,CTF,Ana,red,5,600,1":               `line 2: time "soon" is not understood`,
		"1,2024-03-04 25:00,CTF,Ana,red,5,600,1":   "line 2: time",
		"1,03/04/2024,CTF,Ana,red,5,600,1":         `line 2: time "03/04/2024" could have the day or the month first`,
		"1,2024-03-04,CTF,,red,5,600,1":            "line 2: player is missing",
		"1,2024-03-04,CTF,Ana,red,five,600,1":      "line 2: score",
		"1,2024-03-04,CTF,Ana,red,5,-1,1":          "line 2: seconds is -1",
		"1,2024-03-04,CTF,Ana,red,5,600,2":         `line 2: won is "2"`,
		first + first:                              `line 3: match "1" repeats line 2 for "Ana"`,
		first + "1,2024-03-05,CTF,Bo,blue,5,600,0": `line 3: match "1" is at "2024-03-05" here`,
		first + "1,2024-03-04,DOM,Bo,blue,5,600,0": `line 3: match "1" has the mode "dom" here`,
		first + "1,2024-03-04,CTF,Bo,blue,5,600,1": `line 3: match "1" has won 1 for team "blue" here and 1 for team "red" on line 2`,
		first + "1,2024-03-04,CTF,Bo,red,5,600,0":  `line 3: match "1" has won 0`,
		first + "1,2024-03-04,CTF,Bo,,5,600,0":     `line 3: match "1" has a team on only one`,
		first + "1,2024-03-04,CTF,Bo,blue,5,600,0\n1,2024-03-04,CTF,Cy,bleu,5,600,0": `line 4: match "1" has a third team, "bleu"`,
		"1,13/04/2024,CTF,Ana,red,5,600,1\n2,04/13/2024,CTF,Ana,red,5,600,1":         `line 2: time "13/04/2024" has the day first, but "04/13/2024" on line 3`,
	} {
		comparison := backtest.New()
		if err := comparison.AddCSV(strings.NewReader(header + rows)); err == nil || !strings.Contains(err.Error(), want) || comparison.Matches() != 0 {
			t.Errorf("%q: %d matches and error %v, want none and %q", rows, comparison.Matches(), err, want)
		}
	}
}

func TestOnlyDecidedTeamGamesArePredicted(t *testing.T) {
	const undecided = "1,2030-01-01,DM,Ana,,5,600,\n1,2030-01-01,DM,Bo,,9,600,\n" +
		"2,2030-01-02,CTF,Ana,0,5,600,0.5\n2,2030-01-02,CTF,Bo,1,9,600,0.5\n" +
		"3,2030-01-03,CTF,Ana,0,5,600,1\n"
	if got := scores(t, header+undecided); len(got) != 0 {
		t.Errorf("scored %+v", got)
	}
	got := scores(t, header+undecided+"4,2030-01-04,CTF,Ana,0,5,600,0\n4,2030-01-04,CTF,Bo,1,9,600,1\n")
	if rated := got[2]; rated.Matches != 1 || rated.Accuracy != 1 {
		t.Errorf("Bo outscored Ana twice and then won, but the rating got %+v", rated)
	}
}

func FuzzAddCSV(f *testing.F) {
	f.Add([]byte(file("", league(4), plain)))
	f.Add([]byte("1,3/14/24 1:05 pm +01,DM,Ana,,-5,0,\n1,3/14/24 1:05 pm +01,DM,Bo,,1e9,1e-9,\n"))
	f.Fuzz(func(t *testing.T, rows []byte) {
		comparison := backtest.New()
		if comparison.AddCSV(bytes.NewReader(append([]byte(header), rows...))) != nil {
			return
		}
		for _, s := range comparison.Scores() {
			if !(s.LogLoss > 0 && s.LogLoss < 6) {
				t.Errorf("%+v", s)
			}
		}
	})
}

func BenchmarkAddCSV(b *testing.B) {
	csv := file(header, league(20000), plain)
	b.SetBytes(int64(len(csv)))
	for b.Loop() {
		scores(b, csv)
	}
}

package statslog_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// The simulator takes its scoreboard from its own game, not from the log that it writes.
func TestThousandSimulatedMatchesEqualTheScoreboard(t *testing.T) {
	dir := t.TempDir()
	matches, err := sim.History{Seed: 1, Matches: 1000}.Write(dir)
	if err != nil {
		t.Fatal(err)
	}
	got, ids, gameTypes := map[string]sim.Total{}, map[ranks.MatchID]bool{}, map[string]bool{}
	for _, match := range matches {
		r, err := readSimulated(filepath.Join(dir, match.Log))
		if _, sound := errors.AsType[statslog.NotCounted](err); sound {
			continue
		} else if err != nil {
			t.Fatalf("%s: %v", match.Log, err)
		}
		if ids[r.ID] || r.PlayedOut != match.PlayedOut || r.Winner != balancer.Team(match.Winner) || math.Abs(r.Seconds-match.Seconds) > 0.011 {
			t.Errorf("%s: %s %s in %v s, %v; the simulator has %s in %v s, %v", match.Log, r.GameType, r.Winner, r.Seconds, r.TeamScores, balancer.Team(match.Winner), match.Seconds, match.TeamScores)
		}
		if r.GameType != "TDM" && r.TeamScores != match.TeamScores { // unlogged bots blur those of team deathmatch
			t.Errorf("%s: team scores %v, want %v", match.Log, r.TeamScores, match.TeamScores)
		}
		ids[r.ID], gameTypes[r.GameType] = true, true
		for _, e := range r.Players {
			if e.Bot {
				continue
			}
			i := slices.IndexFunc(match.Players, func(s sim.Score) bool { return s.Key == e.Key })
			if want := match.Players[i]; math.Abs(e.Score-want.Points) > want.Rounding+1e-6 || math.Abs(e.Seconds-want.Seconds) > 0.011 {
				t.Errorf("%s: %s has %v in %v s, want %v in %v s", match.Log, e.Name, e.Score, e.Seconds, want.Points, want.Seconds)
			}
			if total := got[e.Key]; e.Counts {
				got[e.Key] = sim.Total{Games: total.Games + 1, Points: total.Points + e.Score}
			}
		}
	}
	want := sim.Totals(matches, 60, 300)
	if len(got) != len(want) || len(gameTypes) != 10 {
		t.Errorf("%d players, want %d; game types %v", len(got), len(want), gameTypes)
	}
	for key, w := range want {
		if g := got[key]; g.Games != w.Games || math.Abs(g.Points-w.Points) > w.Rounding+1e-6 {
			t.Errorf("%s has %v in %d games, want %v in %d", w.Name, g.Points, g.Games, w.Points, w.Games)
		}
	}
}

func readSimulated(path string) (ranks.Result, error) {
	file, err := os.Open(path)
	if err != nil {
		if file, err = os.Open(path + ".tmp"); err != nil {
			return ranks.Result{}, err
		}
	}
	defer file.Close()
	return statslog.Read(file, time.UTC, statslog.Rules{MinPlaySeconds: 60, MinMatchSeconds: 300})
}

func BenchmarkRead(b *testing.B) {
	dir := b.TempDir()
	if _, err := (sim.History{Seed: 2, Matches: 100}).Write(dir); err != nil {
		b.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	var logs [][]byte
	size := 0
	for _, path := range paths {
		log, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		logs, size = append(logs, log), size+len(log)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, log := range logs {
			if _, err := statslog.Read(bytes.NewReader(log), time.UTC, statslog.Rules{}); errors.Is(err, statslog.ErrDamaged) {
				b.Fatal(err)
			}
		}
	}
}

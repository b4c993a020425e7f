package sim

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func writeHistory(t *testing.T, h History) (dir string, matches []Match) {
	t.Helper()
	dir = t.TempDir()
	matches, err := h.Write(dir)
	if err != nil {
		t.Fatal(err)
	}
	return dir, matches
}

func readLog(t *testing.T, dir string, m Match) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, m.Log+"*"))
	if len(paths) != 1 {
		t.Fatalf("%s: found %q", m.Log, paths)
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestHistoryIsRepeatableAndEndsInTime(t *testing.T) {
	h := History{Seed: 3, Matches: 20, End: time.Date(2025, 6, 1, 12, 0, 0, 0, time.UTC)}
	firstDir, first := writeHistory(t, h)
	secondDir, second := writeHistory(t, h)
	expect(t, "matches", second, first)
	for _, m := range first {
		if readLog(t, firstDir, m) != readLog(t, secondDir, m) {
			t.Errorf("%s differs", m.Log)
		}
		if end := m.Start.Add(time.Duration(m.Seconds / 1.1 * float64(time.Second))); end.After(h.End) {
			t.Errorf("%s ends at %v", m.Log, end)
		}
	}
}

// The sum of the S lines must differ from the scoreboard in exactly those game types whose script logs other points than it gives.
func TestLogMisleadsWhereTheScriptDoes(t *testing.T) {
	dir, matches := writeHistory(t, History{Seed: 1, Matches: 200})
	misleads := map[GameType]bool{}
	for _, m := range matches {
		log := readLog(t, dir, m)
		humans, excess, rounding := map[string]bool{}, 0.0, 1e-6
		for line := range strings.Lines(log) {
			switch f := append(strings.Split(strings.TrimRight(line, "\r\n"), "\t"), ""); {
			case f[1] == "C":
				humans[f[2]] = len(f[3]) == 32
			case f[1] == "SG":
				excess = 0
			case f[1] == "S" && humans[f[2]]:
				points, _ := strconv.ParseFloat(f[3], 64)
				excess += points
			}
		}
		for _, p := range m.Players {
			excess, rounding = excess-p.Points, rounding+p.Rounding
		}
		misleads[m.Map.Type] = misleads[m.Map.Type] || math.Abs(excess) > rounding
	}
	expect(t, "misleading types", misleads, map[GameType]bool{
		CTF: true, InstagibCTF: true, VehicleCTF: true, BombingRun: true, DoubleDomination: true, TeamDeathmatch: true,
		Onslaught: false, Assault: false, Deathmatch: false, LastManStanding: false,
	})
}

func TestHiddenSkillShowsInScoresAndWins(t *testing.T) {
	s := New(Config{Maps: MapsOf(CTF, TeamDeathmatch, Onslaught, BombingRun, DoubleDomination)})
	for _, p := range []Person{{Name: "Ace", Skill: 3}, {Name: "Ann"}, {Name: "Bo"}, {Name: "Cy"}} {
		s.Join(p, NoTeam)
	}
	s.Advance(24 * time.Hour)
	matches, won := s.TakeMatches(), 0
	for _, m := range matches {
		for _, p := range m.Players {
			if p.Name == "Ace" && p.Team == m.Winner {
				won++
			}
		}
	}
	totals := Totals(matches, 60, 300)
	if ace, ann := totals[Named("Ace").Key], totals[Named("Ann").Key]; ace.Points < 1.5*ann.Points || 4*won < 3*len(matches) {
		t.Errorf("the best player won %d of %d, with %+v against %+v", won, len(matches), ace, ann)
	}
}

func TestCrowdKeepsItsSizeAndTheCountsAddUp(t *testing.T) {
	s := New(Config{Seed: 2, Crowd: 12, Maps: MapsOf(), Mishaps: true, Rules: Rules{MinPlayers: 14, Warmup: 40}})
	const minutes = 48 * 60
	humans := 0
	for range minutes {
		s.Advance(time.Minute)
		humans += len(s.engine.Arriving)
		if g := s.engine.Game; g != nil {
			humans += len(g.Players) - g.NumBots
			redHumans, redBots := State{Roster: g.Roster()}.Count(Red)
			if redHumans+redBots != g.TeamSize[Red] || g.NumSpectators() < 0 {
				t.Fatalf("red's size is %d with %+v", g.TeamSize[Red], g.Roster())
			}
		}
	}
	if mean := float64(humans) / minutes; mean < 10 || mean > 14 {
		t.Errorf("%.1f humans on average, want about 12", mean)
	}
	if played := len(s.TakeMatches()); played < 100 {
		t.Errorf("only %d matches in two days", played)
	}
}

func BenchmarkWeekOf32Players(b *testing.B) {
	for b.Loop() {
		New(Config{Crowd: 32, Maps: MapsOf()}).Advance(7 * 24 * time.Hour)
	}
}

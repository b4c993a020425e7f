package sim

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// idleServer returns a server on which nothing happens by itself. The named humans have joined red and blue in turn.
func idleServer(t *testing.T, cfg Config, names ...string) *Server {
	t.Helper()
	cfg.Peaceful, cfg.HoldStart, cfg.AdminPassword = true, true, "secret"
	s := New(cfg)
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	for _, name := range names {
		s.Join(Named(name), NoTeam)
	}
	return s
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// teamCounts returns red's humans and bots, then blue's.
func teamCounts(s *Server) (n [4]int) {
	state := s.State()
	n[0], n[1] = state.Count(Red)
	n[2], n[3] = state.Count(Blue)
	return n
}

func onlyLog(t *testing.T, dir string) (name, content string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(paths) != 1 {
		t.Fatalf("logs: %q, want one", paths)
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Base(paths[0]), string(data)
}

func TestTeamDeathmatchLogDisagreesWithScoreboard(t *testing.T) {
	dir := t.TempDir()
	s := idleServer(t, Config{Maps: MapsOf(TeamDeathmatch), Logs: Logs{LogDir: dir}}, "Ann", "Bo", "Zoë")
	s.StartMatch()
	for _, kill := range [][2]string{{"Ann", "Bo"}, {"Ann", "Zoë"}, {"", "Bo"}} {
		s.Kill(kill[0], kill[1])
		s.Advance(10 * time.Second)
	}
	s.Spectate("Zoë")
	s.Return("Zoë", Red)
	s.Leave("Ann")
	s.EndMatch()

	name, log := onlyLog(t, dir)
	expect(t, "name", name, "Stats_7777_2024_01_05_19_00_00.log")
	_, played, _ := strings.Cut(log, "0\tSG\n")
	var got []string
	for line := range strings.Lines(played) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); fields[1] == "T" || fields[1] == "S" {
			got = append(got, strings.Join(fields[:2], " ")+" "+strings.Join(fields[3:], " "))
		} else if fields[1] != "P" {
			got = append(got, strings.Join(fields[:2], " "))
		}
	}
	expect(t, "lines", got, []string{
		"0 K", "0 S 1.00 frag", "0 T 1.00 tdm_frag",
		"11 TK", "11 T 1.00 team_frag", // and no S
		"22 K", "22 S -1.00 self_frag", "22 T 1.00 team_frag",
		"33 D", "33 T 1.00 team_frag", "33 C", // to the spectators and back
		"33 K", "33 S -1.00 self_frag", "33 T 1.00 team_frag", "33 D",
		"33 EG",
	})
	if !strings.Contains(log, "22\tT\t0\t") {
		t.Error("blue's death by the world is not logged for red")
	}
	if !strings.Contains(log, "Zo\xeb") {
		t.Error("the name is not in Latin-1")
	}
	match := s.TakeMatches()[0]
	expect(t, "team scores", match.TeamScores, [2]float64{-2, -1})
	expect(t, "winner", match.Winner, Blue)
	expect(t, "points", [3]float64{match.Players[0].Points, match.Players[1].Points, match.Players[2].Points}, [3]float64{-1, -1, 0})
}

func TestOpenLogIsTemporaryAndMayEndMidLine(t *testing.T) {
	dir := t.TempDir()
	s := New(Config{Crowd: 12, Logs: Logs{LogDir: dir, Buffered: true}})
	s.Advance(5 * time.Minute)
	name, log := onlyLog(t, dir)
	if !strings.HasSuffix(name, ".log.tmp") || log == "" || len(log)%4096 != 0 {
		t.Errorf("%s has %d bytes, want a .tmp file of whole blocks", name, len(log))
	}
	s.Crash()
	if name, log = onlyLog(t, dir); !strings.HasSuffix(name, ".tmp") || strings.HasSuffix(log, "\n") || strings.Contains(log, "\tEG\t") {
		t.Errorf("after a crash %s ends in %q", name, log[len(log)-20:])
	}
}

func TestCloseReportsAnUnwritableLog(t *testing.T) {
	if New(Config{Logs: Logs{LogDir: filepath.Join(t.TempDir(), "missing")}}).Close() == nil {
		t.Error("no error")
	}
}

func TestMatchStartsAfterNetWaitAndCountDown(t *testing.T) {
	s := New(Config{Peaceful: true})
	s.Advance(time.Hour)
	s.Join(Named("Ann"), NoTeam)
	s.Advance(8 * time.Second)
	expect(t, "after 8 s", s.State().Phase, Pending)
	s.Advance(time.Second)
	expect(t, "after 9 s", s.State().Phase, Playing)
}

func TestMapChangeBringsHumansBack(t *testing.T) {
	s := idleServer(t, Config{}, "Ann", "Bo", "Cy")
	s.StartMatch()
	s.Console("addbots 1")
	s.ChangeMap()
	s.Advance(13 * time.Second)
	state := s.State()
	expect(t, "map", state.Map, MapsOf(CTF)[1])
	expect(t, "teams", teamCounts(s), [4]int{2, 0, 1, 0})
	expect(t, "MinPlayers", state.MinPlayers, 0)
}

func TestNames(t *testing.T) {
	s := idleServer(t, Config{})
	expect(t, "cleaned", s.Join(Named("\x1bÿ\x01\x01a b|c_0123456789abcdefgh"), NoTeam), "a_bIc_0123456789abcd")
	expect(t, "taken", s.Join(Named("A_BIC_0123456789ABCD"), NoTeam), "Player")
}

func TestPlayersBalanceTeams(t *testing.T) {
	s := idleServer(t, Config{}, "Ann", "Bo")
	expect(t, "between equal teams", s.SwitchTeam("Ann", Blue), false)
	s.Join(Named("Cy"), Red)
	expect(t, "to the bigger team", s.SwitchTeam("Bo", Red), false)
	expect(t, "to the smaller team", s.SwitchTeam("Ann", Blue), true)
	s.Console("set UnrealGame.TeamGame bPlayersBalanceTeams False")
	expect(t, "once it is off", s.SwitchTeam("Cy", Blue), true)
}

func TestBots(t *testing.T) {
	t.Run("each addbots before the start is one more bot at the start", func(t *testing.T) {
		s := idleServer(t, Config{}, "Ann", "Bo")
		s.Console("addbots 1|addbots 1")
		expect(t, "before", teamCounts(s), [4]int{1, 0, 1, 0})
		s.StartMatch()
		expect(t, "after", teamCounts(s), [4]int{1, 1, 1, 1})
	})
	t.Run("difficulty is AdjustedDifficulty, and a tie goes to blue", func(t *testing.T) {
		s := idleServer(t, Config{}, "Ann", "Bo")
		s.StartMatch()
		s.Console("set Engine.GameInfo GameDifficulty 2|set UnrealGame.DeathMatch AdjustedDifficulty 6|addnamedbot Gorge")
		bot, _ := s.State().Seat("Gorge")
		expect(t, "team", bot.Team, Blue)
		expect(t, "difficulty", bot.Difficulty, 6)
	})
	t.Run("a kicked bot is replaced, a killed one is not", func(t *testing.T) {
		s := idleServer(t, Config{}, "Ann")
		s.StartMatch()
		s.Console("addnamedbot Gorge|kick Gorge")
		s.Advance(time.Minute)
		expect(t, "kicked", len(s.State().Roster), 2)
		s.Console("killbots 1")
		s.Advance(time.Minute)
		expect(t, "killed", len(s.State().Roster), 1)
		expect(t, "MinPlayers", s.State().MinPlayers, 1)
	})
	t.Run("a surplus bot leaves", func(t *testing.T) {
		s := idleServer(t, Config{Rules: Rules{MinPlayers: 4}}, "Ann")
		s.StartMatch()
		s.Join(Named("Bo"), Blue)
		s.Advance(time.Minute)
		expect(t, "players", len(s.State().Roster), 4)
	})
	t.Run("only addbots stops at the player limit", func(t *testing.T) {
		s := idleServer(t, Config{}, "Ann")
		s.StartMatch()
		s.Console("addbots 50|addnamedbot Extra")
		expect(t, "players", len(s.State().Roster), 33)
	})
}

func TestChatBudgetIsShared(t *testing.T) {
	s := idleServer(t, Config{}, "Ann", "Bo")
	expect(t, "199 characters", s.Say("Ann", strings.Repeat("é", 199)), true)
	expect(t, "the 200th", s.Say("Bo", "k"), false)
	s.Advance(time.Second)
	expect(t, "a second later", s.Say("Bo", "k"), true)
	expect(t, "lost", s.Stats().ChatLost, 1)
}

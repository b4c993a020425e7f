package doctor_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/doctor"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// setUp runs a simulated server with all three links, on which a match has begun and been left.
func setUp(t *testing.T) (*sim.Server, config.Config) {
	cfg := config.Default()
	cfg.Database, cfg.Web.Listen = filepath.Join(t.TempDir(), "ranks.db"), freeAddress(t)
	server := config.Server{
		Name: "Main", Address: "ut.example.org:7777", LogDir: t.TempDir(), WebAdminPassword: "hunter2",
		BridgeListen: freeAddress(t), BridgeSecret: "open-sesame", Balance: cfg.Balance,
	}
	game := sim.New(sim.Config{
		AdminPassword: server.WebAdminPassword, Peaceful: true, Rules: sim.Rules{MinPlayers: 4, GameDifficulty: 3, TimeLimit: 10_000},
		Logs: sim.Logs{LogDir: server.LogDir}, Bridge: sim.Bridge{Secret: server.BridgeSecret, Dial: sim.DialTCP(server.BridgeListen)},
	})
	game.Join(sim.Named("Ann"), sim.Red)
	game.StartMatch()
	game.Leave("Ann")
	admin := httptest.NewServer(game)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ; t.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
			game.Advance(time.Second / 2)
		}
	}()
	t.Cleanup(func() { <-done; admin.Close(); game.Close() })
	server.WebAdminURL = admin.URL + "/ServerAdmin"
	cfg.Servers = []config.Server{server}
	return game, cfg
}

func examine(t *testing.T, cfg config.Config, probe bool, faults int, want ...string) doctor.Diagnosis {
	t.Helper()
	diagnosis := doctor.Examine(t.Context(), cfg, probe)
	var printed strings.Builder
	diagnosis.Print(&printed)
	for _, text := range want {
		if !strings.Contains(printed.String(), text) {
			t.Errorf("%q is missing", text)
		}
	}
	if diagnosis.Faults() != faults || t.Failed() {
		t.Errorf("want %d faults in:\n%s", faults, &printed)
	}
	return diagnosis
}

func TestProbePutsEverythingBack(t *testing.T) {
	t.Parallel()
	game, cfg := setUp(t)
	settings := func() string {
		return fmt.Sprint(game.State().MinPlayers, len(game.State().Roster), game.Stats().IniWrites, game.Console("getall DeathMatch AdjustedDifficulty"))
	}
	before := settings()
	examine(t, cfg, true, 0, "ok     probe     addbots and killbots reach", "ok     probe     set changes", "ok     probe     a | or",
		"ok     probe     the mutator adds a bot", "ok     probe     logins carry", "ok     gives     mutate commands")
	for deadline := time.Now().Add(30 * time.Second); settings() != before; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("was %s, is %s", before, settings())
		}
	}
}

func TestProbeLeavesPlayersAlone(t *testing.T) {
	t.Parallel()
	game, cfg := setUp(t)
	game.Join(sim.Named("Ann"), sim.Red)
	examine(t, cfg, true, 1, "the server is not empty")
	for _, event := range game.TakeEvents() {
		if event.Kind == sim.Said {
			t.Errorf("said %q", event.Text)
		}
	}
}

func TestEachFaultHasItsMendAndTheReportNoSecrets(t *testing.T) {
	t.Parallel()
	_, cfg := setUp(t)
	s := &cfg.Servers[0]
	cfg.Database = filepath.Join(t.TempDir(), "nowhere", "ranks.db")
	s.LogDir, s.WebAdminPassword, s.BridgeSecret = filepath.Join(s.LogDir, "nowhere"), "wrong-password", "wrong-secret"
	cfg.Servers = append(cfg.Servers, config.Server{Name: "Down", WebAdminURL: "http://" + freeAddress(t), WebAdminPassword: "pw2"})
	diagnosis := examine(t, cfg, false, 5, "cannot be created", "correct log_dir", "set webadmin_password", "FairFrag.ini", "start the server")

	report := doctor.Report("v1", cfg, diagnosis)
	for _, private := range []string{"wrong-password", "wrong-secret", "127.0.0.1", "example.org", s.LogDir, filepath.Dir(cfg.Database)} {
		if strings.Contains(report, private) || !strings.Contains(report, "set webadmin_password") {
			t.Errorf("%q is in the report, or the findings are not:\n%s", private, report)
		}
	}
}

func TestNothingFromOutsideReachesTheReport(t *testing.T) {
	t.Parallel()
	home := filepath.Join(t.TempDir(), "PRIVATE")
	for name, content := range map[string]string{
		"PRIVATE.db":                 "PRIVATE",
		"System/UT2004.ini":          "[Engine.GameEngine]\n[URL]\nPort=PRIVATE\n",
		"System/PRIVATE.ini":         "[Engine.GameEngine]\nServerActors=EvenMatch.PRIVATE\n",
		"logs/Stats_1_PRIVATE.log":   "0\tNG\t2024-3-9 1:0:0\t0\tPRIVATE\t\t\tXGame.xCTFGame\n1\tC\tPRIVATE\n",
		"logs/PRIVATE chat here.log": "PRIVATE: hello\n",
	} {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	cfg := config.Default()
	cfg.Database, cfg.Web.Listen = filepath.Join(home, "PRIVATE.db"), freeAddress(t)
	cfg.Servers = []config.Server{
		{Name: "PRIVATE", UT2004Dir: home, LogDir: filepath.Join(home, "logs")},
		{Name: "PRIVATE 2", UT2004Dir: filepath.Join(home, "System", "PRIVATE.ini"), WebAdminURL: "http://" + freeAddress(t) + "/PRIVATE", WebAdminPassword: "e"},
		{Name: "PRIVATE 3", WebAdminPassword: "${PRIVATE}"},
	}
	report := doctor.Report("v1", cfg, examine(t, cfg, false, 4, `has "PRIVATE" where`, "EvenMatch also"))
	for _, want := range []string{"line 2: damaged", "EvenMatch also", "lacks bLocalLog=True", "refused", "Server 3"} {
		if !strings.Contains(report, want) || strings.Contains(report, "PRIVATE") || strings.Contains(report, "127.") {
			t.Fatalf("%q is missing, or something private is not:\n%s", want, report)
		}
	}
}

func TestWhileFairfragRuns(t *testing.T) {
	t.Parallel()
	game, cfg := setUp(t)
	d, err := daemon.Open(cfg, daemon.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- d.Run(ctx) }()
	defer func() {
		stop()
		select {
		case err := <-done:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(time.Minute):
			t.Error("the daemon did not stop")
		}
	}()
	for deadline := time.Now().Add(30 * time.Second); !game.State().Linked && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	examine(t, cfg, true, 1, "fairfrag is running", "connected to the running fairfrag", "stop `fairfrag run`")
}

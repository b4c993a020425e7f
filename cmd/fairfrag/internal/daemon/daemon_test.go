package daemon_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func configure(t *testing.T, servers ...config.Server) config.Config {
	cfg := config.Default()
	cfg.Database, cfg.Web.Listen = filepath.Join(t.TempDir(), "ranks.db"), "127.0.0.1:0"
	for _, s := range servers {
		s.Balance = cfg.Balance
		cfg.Servers = append(cfg.Servers, s)
	}
	return cfg
}

func start(t *testing.T, cfg config.Config) *daemon.Daemon {
	t.Helper()
	return startWith(t, cfg, daemon.Options{Speed: 20})
}

func startWith(t *testing.T, cfg config.Config, opts daemon.Options) *daemon.Daemon {
	t.Helper()
	d, err := daemon.Open(cfg, opts)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- d.Run(ctx) }()
	t.Cleanup(func() {
		stop()
		select {
		case err := <-done:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(time.Minute):
			t.Error("the daemon did not stop")
		}
	})
	return d
}

var client = http.Client{Timeout: time.Minute}

// await fetches a page, calling meanwhile between tries, until it has the text. It returns the status.
func await(t *testing.T, d *daemon.Daemon, path, want string, meanwhile func()) int {
	t.Helper()
	var body []byte
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		response, err := client.Get("http://" + d.PagesAddr().String() + path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ = io.ReadAll(response.Body)
		response.Body.Close()
		if strings.Contains(string(body), want) {
			return response.StatusCode
		}
		meanwhile()
	}
	t.Fatalf("%s never had %q: %s", path, want, body)
	return 0
}

func TestOneServerHangsAndTheOtherGoesOn(t *testing.T) {
	stuck := sim.New(sim.Config{AdminPassword: "pw"})
	stuck.SetWebFault(sim.Hang)
	stuckAdmin := httptest.NewServer(stuck)
	t.Cleanup(func() { stuck.SetWebFault(sim.Healthy); stuckAdmin.Close(); stuck.Close() })

	logs := t.TempDir()
	cfg := configure(t,
		config.Server{Name: "Stuck", WebAdminURL: stuckAdmin.URL, WebAdminPassword: "pw"},
		config.Server{Name: "Main", LogDir: logs, BridgeListen: "127.0.0.1:0", BridgeSecret: "secret"},
	)
	d := start(t, cfg)
	game := sim.New(sim.Config{Logs: sim.Logs{LogDir: logs}, Bridge: sim.Bridge{Secret: "secret", Dial: sim.DialTCP(d.BridgeAddr(1).String())}})
	defer game.Close()
	play := func() { game.Advance(time.Second) }
	game.Join(sim.Named("Ann"), sim.Red)
	await(t, d, "/metrics", `fairfrag_bot_orders_total{server="Main"} 1`, play)
	play()
	game.EndMatch()
	await(t, d, "/metrics", "fairfrag_matches_stored_total 1", func() {})
	await(t, d, "/api/matches", game.State().Map.Name, func() {})
	if status := await(t, d, "/healthz", `"degraded"`, func() {}); status != http.StatusOK {
		t.Errorf("a game server's fault gave status %d", status)
	}

	ranking, err := control.Open(cfg.Database, control.Read, ranks.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ranking.Close()
	if everyone, err := ranking.Board(ranks.BoardQuery{Unranked: true}); err != nil || len(everyone.Rows) != 1 || everyone.Rows[0].Name != "Ann" {
		t.Errorf("a command sees %+v, %v", everyone, err)
	}
}

func TestMissingFolderFailsUntilItIsThere(t *testing.T) {
	logs := filepath.Join(t.TempDir(), "UserLogs")
	d := start(t, configure(t, config.Server{Name: "Main", LogDir: logs}))
	if status := await(t, d, "/healthz", `"failing"`, func() {}); status != http.StatusServiceUnavailable {
		t.Errorf("status %d", status)
	}
	if err := os.Mkdir(logs, 0o755); err != nil {
		t.Fatal(err)
	}
	await(t, d, "/healthz", `"ok"`, func() {})
}

func TestHealthChecksDoNotFloodTheLog(t *testing.T) {
	var errorsLogged atomic.Int32
	log := zerolog.New(io.Discard).Level(zerolog.ErrorLevel).Hook(zerolog.HookFunc(func(*zerolog.Event, zerolog.Level, string) { errorsLogged.Add(1) }))
	cfg := configure(t)
	d := startWith(t, cfg, daemon.Options{Log: log})
	if err := os.Remove(cfg.Database); err != nil {
		t.Skip(err) // Windows keeps an open file
	}
	for range 20 {
		await(t, d, "/healthz", `"failing"`, func() {})
	}
	if n := errorsLogged.Load(); n < 1 || n > 2 { // the start-up may have met the fault too
		t.Errorf("%d errors were logged", n)
	}
}

func TestATakenPortLeavesNothingOpen(t *testing.T) {
	taken := start(t, configure(t)).PagesAddr().String()
	cfg := configure(t, config.Server{Name: "Main", BridgeListen: taken, BridgeSecret: "secret"})
	if _, err := daemon.Open(cfg, daemon.Options{}); err == nil || !strings.Contains(err.Error(), "bridge_listen") {
		t.Fatalf("got %v", err)
	}
	cfg.Servers = nil
	start(t, cfg)
}

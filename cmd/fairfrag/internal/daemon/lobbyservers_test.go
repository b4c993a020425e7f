package daemon

import (
	"context"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func TestAServerWithOnlyLogsIsFreeWhileNobodyPlays(t *testing.T) {
	for how, end := range map[string]struct {
		do   func(*sim.Server)
		wait time.Duration
	}{
		"left":    {func(game *sim.Server) { game.Leave("Ann") }, 0},
		"crashed": {(*sim.Server).Crash, staleLogAge},
	} {
		synctest.Test(t, func(t *testing.T) {
			logs, cfg := t.TempDir(), config.Default()
			cfg.Database = filepath.Join(t.TempDir(), "ranks.db")
			cfg.Servers = []config.Server{{Name: "Busy", Address: "host:7777", LogDir: logs}, {Name: "Empty", Address: "host:7787", LogDir: logs}}
			d := followLogs(t, cfg)
			game := sim.New(sim.Config{Logs: sim.Logs{LogDir: logs}})
			defer sim.New(sim.Config{Port: 7787, Logs: sim.Logs{LogDir: logs}}).Close()
			expect := func(when string, after time.Duration, free bool) {
				time.Sleep(after)
				if list := (lobbyServers{d}).List(); (len(list[0].Occupants) == 0) != free || list[0].Down || len(list[1].Occupants) > 0 {
					t.Errorf("%s: %+v", when, list)
				}
			}
			expect("at first", time.Second, true)
			game.Join(sim.Named("Ann"), sim.Red)
			expect("with a player", 2*time.Second, false)
			game.ChangeMap()
			game.Advance(time.Minute)
			expect("on the next map", 3*time.Minute, false)
			end.do(game)
			expect(how, end.wait+2*time.Second, true)
		})
	}
}

// followLogs runs a daemon's followers alone, since sockets do not work on synctest's clock.
func followLogs(t *testing.T, cfg config.Config) *Daemon {
	d := &Daemon{initial: cfg, opts: Options{Speed: 1}}
	d.current.Store(&cfg)
	for _, open := range []func() error{d.openStore, d.openServers} {
		if err := open(); err != nil {
			t.Fatal(err)
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	go d.folders[0].follower.Run(ctx)
	t.Cleanup(func() {
		stop()
		synctest.Wait()
		if err := d.close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

package daemon

import (
	"context"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func TestAServerWithOnlyLogsIsFreeWhileNobodyPlays(t *testing.T) {
	for how, end := range map[string]struct {
		do   func(*sim.Server)
		wait time.Duration
	}{
		"left":    {func(game *sim.Server) { game.Leave("Ann") }, betweenMaps},
		"crashed": {(*sim.Server).Crash, deadLog + betweenMaps},
	} {
		synctest.Test(t, func(t *testing.T) {
			logs, cfg := t.TempDir(), config.Default()
			cfg.Database = filepath.Join(t.TempDir(), "ranks.db")
			cfg.Servers = []config.Server{{Name: "Busy", Address: "host:7777", LogDir: logs}, {Name: "Empty", Address: "host:7787", LogDir: logs}}
			d := followLogs(t, cfg)
			game := sim.New(sim.Config{Logs: sim.Logs{LogDir: logs}})
			defer sim.New(sim.Config{Port: 7787, Logs: sim.Logs{LogDir: logs}}).Close()
			expect := func(when string, after time.Duration, free bool) {
				for range after / time.Second {
					time.Sleep(time.Second)
					d.servers.List()
				}
				if list := d.servers.List(); (len(list[0].Playing) == 0) != free || list[0].Down || len(list[1].Playing) > 0 {
					t.Errorf("%s: %+v", when, list)
				}
			}
			expect("at first", time.Second, true)
			game.Join(sim.Named("Ann"), sim.Red)
			expect("with a player", 2*time.Second, false)
			game.ChangeMap()
			expect("between maps", 30*time.Second, false)
			game.Advance(time.Minute)
			expect("on the next map", 2*betweenMaps, false)
			end.do(game)
			expect(how, end.wait+2*time.Second, true)
		})
	}
}

func TestALinkTellsLeavingFromAMapChange(t *testing.T) {
	var v vacancy
	ann, bob := lobby.Occupant{Name: "Ann"}, lobby.Occupant{Name: "Bob"}
	for _, step := range []struct {
		at            time.Duration
		online        bool
		playing, want []lobby.Occupant
	}{
		{0, true, []lobby.Occupant{ann, bob}, []lobby.Occupant{ann, bob}},
		{0, false, nil, []lobby.Occupant{ann, bob}},
		{10 * time.Second, true, nil, []lobby.Occupant{ann, bob}},
		{20 * time.Second, true, []lobby.Occupant{ann}, []lobby.Occupant{ann, bob}},
		{30 * time.Second, true, nil, []lobby.Occupant{bob}},
		{betweenMaps, true, nil, nil},
	} {
		if got := v.see(step.playing, step.online, time.Time{}.Add(step.at)); !slices.Equal(got, step.want) {
			t.Errorf("after %v: %v, want %v", step.at, got, step.want)
		}
	}
}

// followLogs runs a daemon's followers alone, since sockets do not work on synctest's clock.
func followLogs(t *testing.T, cfg config.Config) *Daemon {
	d := &Daemon{cfg: cfg, opts: Options{Speed: 1}}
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

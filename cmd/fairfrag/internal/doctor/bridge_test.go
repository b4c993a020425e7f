package doctor_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/doctor"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func TestRentedServerIsToldToGiveAHost(t *testing.T) {
	t.Parallel()
	cfg := config.Default()
	cfg.Database, cfg.Web.Listen = filepath.Join(t.TempDir(), "ranks.db"), ""
	cfg.Servers = []config.Server{{Name: "Rented", LogURL: "ftp://" + freeAddress(t) + "/UserLogs", BridgeListen: freeAddress(t), BridgeSecret: "open-sesame", Balance: cfg.Balance}}
	var printed strings.Builder
	doctor.Examine(t.Context(), cfg, false).Print(&printed)
	if !strings.Contains(printed.String(), "`fairfrag bridge --host NAME` and follow its steps, or remove") {
		t.Errorf("printed:\n%s", &printed)
	}
}

func TestOldMutatorWorksAndANewerOneIsNamed(t *testing.T) {
	t.Parallel()
	for _, old := range []bool{true, false} {
		cfg := config.Default()
		cfg.Database, cfg.Web.Listen = filepath.Join(t.TempDir(), "ranks.db"), ""
		cfg.Servers = []config.Server{{Name: "Main", BridgeListen: freeAddress(t), BridgeSecret: "open-sesame", Balance: cfg.Balance}}
		game := sim.New(sim.Config{Bridge: sim.Bridge{Secret: "open-sesame", Dial: sim.DialTCP(cfg.Servers[0].BridgeListen), FirstRelease: old}})
		done := make(chan struct{})
		go func() {
			defer close(done)
			for ; t.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
				game.Advance(time.Second / 2)
			}
		}()
		t.Cleanup(func() { <-done; game.Close() })

		var printed strings.Builder
		examine(t, cfg, false, 0, "the mutator connects and reports").Print(&printed)
		if strings.Contains(printed.String(), "a newer mutator exists") != old {
			t.Errorf("old mutator %t:\n%s", old, &printed)
		}
	}
}

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

// The files in testdata/released were made from the first release. Do not change them.

func TestEveryReleasedCommandAndFlagIsStillThere(t *testing.T) {
	list, err := os.ReadFile("testdata/released/commands.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		names := strings.Split(strings.TrimSpace(line), " --")
		cmd, _, err := newRoot().Find(strings.Fields(names[0]))
		if err != nil || cmd.CommandPath() != "fairfrag "+names[0] {
			t.Errorf("the command %q is gone", names[0])
			continue
		}
		for _, flag := range names[1:] {
			if cmd.Flag(flag) == nil {
				t.Errorf("%s has lost --%s", names[0], flag)
			}
		}
	}
}

func TestAConfigurationWithEveryReleasedSettingLoads(t *testing.T) {
	cfg, err := config.Load("testdata/released/config.toml")
	if err != nil {
		t.Fatal(err)
	}
	if s := cfg.Servers[0]; s.Balance.MinPlayersPerTeam != 3 || s.BridgePort() != 7790 || len(cfg.Clans[0].Members) != 2 {
		t.Errorf("got %+v", cfg)
	}
}

package importer

import (
	"path/filepath"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// RulesFor returns the function that says what counts in the log at a path: the rules of the server whose log_dir it is in,
// else those of [balance]. Servers that share a folder are told apart by the port in their address; failing that, the first wins.
func RulesFor(cfg config.Config) func(path string) statslog.Rules {
	general := rulesOf(cfg.Balance)
	differ := false
	for _, server := range cfg.Servers {
		differ = differ || rulesOf(server.Balance) != general
	}
	return func(path string) statslog.Rules {
		if !differ {
			return general
		}
		rules, found := general, false
		for _, server := range cfg.Servers {
			if !atomicfile.Same(server.LogDir, filepath.Dir(path)) {
				continue
			}
			if port := statslog.AddressPort(server.Address); port != 0 && port == statslog.Port(path) {
				return rulesOf(server.Balance)
			}
			if !found {
				rules, found = rulesOf(server.Balance), true
			}
		}
		return rules
	}
}

func rulesOf(b config.Balance) statslog.Rules {
	return statslog.Rules{MinPlaySeconds: b.MinPlaySeconds, MinMatchSeconds: b.MinMatchSeconds}
}

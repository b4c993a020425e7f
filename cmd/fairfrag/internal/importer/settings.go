package importer

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// RulesOf returns the settings that decide what counts in a log.
func RulesOf(b config.Balance) statslog.Rules {
	return statslog.Rules{MinPlaySeconds: b.MinPlaySeconds, MinMatchSeconds: b.MinMatchSeconds}
}

// WriterOf returns the index of the server that wrote the log at path: the first for which statslog.OwnLogs picks it, or else 0.
func WriterOf(path string, addresses []string) int {
	if len(addresses) > 1 {
		log := []statslog.Live{{Port: statslog.Port(path)}}
		for i, address := range addresses {
			if own, _ := statslog.OwnLogs(log, address, addresses...); len(own) > 0 {
				return i
			}
		}
	}
	return 0
}

// Settings say how to read one log.
type Settings struct {
	Rules statslog.Rules
	Zone  *time.Location
}

// candidates are the servers that may have written the logs in one folder.
type candidates struct {
	addresses []string
	settings  []Settings
}

// SettingsFor returns a function that gives the settings for the log at a path. Any goroutine may call it.
// The settings are those of the server whose log_dir holds the log, at any depth. A log from elsewhere gets
// the rules of [balance], and the time_zone of the server with its port.
func SettingsFor(cfg config.Config) func(path string) Settings {
	var mu sync.Mutex
	byFolder := map[string]candidates{}
	return func(path string) Settings {
		mu.Lock()
		defer mu.Unlock()
		dir := filepath.Dir(path)
		c, known := byFolder[dir]
		if !known {
			c = candidatesIn(dir, cfg)
			byFolder[dir] = c
		}
		return c.settings[WriterOf(path, c.addresses)]
	}
}

func candidatesIn(dir string, cfg config.Config) (c candidates) {
	add := func(s config.Server, rules config.Balance) {
		c.addresses, c.settings = append(c.addresses, s.Address), append(c.settings, Settings{RulesOf(rules), s.Zone()})
	}
	dir, _ = filepath.Abs(dir) // without it the path is in no log_dir
	for below := ""; dir != below && len(c.settings) == 0; dir, below = filepath.Dir(dir), dir {
		for _, s := range cfg.Servers {
			if s.LogDir != "" && atomicfile.Same(s.LogDir, dir) {
				add(s, s.Balance)
			}
		}
	}
	if len(c.settings) > 0 {
		return c
	}
	for _, s := range cfg.Servers {
		add(s, cfg.Balance)
	}
	add(config.Server{}, cfg.Balance)
	return c
}

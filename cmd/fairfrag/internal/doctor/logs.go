package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

const (
	logsArea = "logs"
	// recentLogs are read; older ones say little about the server as it is now.
	recentLogs = 10
)

func (e *exam) checkLogs() {
	if e.LogDir == "" {
		e.add(Note, logsArea, "", "no log_dir, so this server's matches are not ranked")
		return
	}
	entries, err := os.ReadDir(e.LogDir)
	if err != nil {
		e.add(Fault, logsArea, "correct log_dir; if the game has not made the folder yet, "+e.getLogs(), "%v", err)
		return
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && statslog.IsLogName(entry.Name()) && info.Size() > 0 {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })

	var all logSurvey
	var recent []fs.FileInfo
	for _, file := range files {
		switch err := all.read(filepath.Join(e.LogDir, file.Name())); {
		case statslog.IsStranger(file.Name(), err):
			continue
		case errors.Is(err, fs.ErrPermission):
			e.add(Fault, logsArea, "run fairfrag as the user that runs the game, which keeps its open logs to itself", "some logs may not be read")
		case err != nil:
			e.add(Warning, logsArea, "", "%s: %v", file.Name(), err)
		default:
			e.logs = true
		}
		if recent = append(recent, file); len(recent) == recentLogs {
			break
		}
	}
	if len(recent) == 0 {
		e.add(Warning, logsArea, e.getLogs(), "%s has no stats log yet", e.LogDir)
	}
	if !e.logs {
		return
	}
	e.add(OK, logsArea, "", "the newest in %s was written %s", e.LogDir, public(recent[0].ModTime().Format(time.DateTime)))
	for _, warning := range setup.Conflicts(all.mutators) {
		e.add(Warning, "mutators", "", "%s", public(warning))
	}
	e.mutatorLogged = slices.ContainsFunc(all.mutators, func(class string) bool { return strings.EqualFold(class, bridge.Mutator) })
	if setting := all.settings.Get("PlayersBalanceTeams"); setting != "" {
		e.swapsRefused = strings.EqualFold(setting, "true")
	}
	if e.probe {
		e.probeLogs(all, recent[0])
	}
}

func (e *exam) getLogs() string {
	if e.game != nil && e.game.LogsOn() {
		return "start or restart the server, without ?GameStats=False on its command line"
	}
	return "set bEnableStatLogging=True in [Engine.GameInfo] and bLocalLog=True in [Engine.GameStats], and restart the server"
}

// logSurvey is what recent logs show. Mutators and settings are the newest log's.
type logSurvey struct {
	mutators []string
	settings statslog.Settings
	keys     int // logins with a key
	started  int // matches
}

func (s *logSurvey) read(path string) error {
	file, err := statslog.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	newest := s.settings == nil
	parser := statslog.NewParser(time.Local, func(_ float64, event statslog.Event) error {
		switch event := event.(type) {
		case *statslog.Damaged:
			return event.Err
		case *statslog.NewGame:
			if newest {
				s.mutators = slices.Clone(event.Mutators)
			}
		case *statslog.ServerInfo:
			if newest {
				s.settings = event.Settings
			}
		case *statslog.Connect:
			if event.Key != "" {
				s.keys++
			}
		case *statslog.StartGame:
			s.started++
		}
		return nil
	})
	if _, err := file.WriteTo(parser); err != nil {
		return err
	}
	return parser.Close()
}

func (e *exam) probeLogs(all logSurvey, newest fs.FileInfo) {
	switch {
	case all.keys > 0:
		e.add(OK, probeArea, "", "logins carry a key hash (%d in the latest logs)", all.keys)
	case all.started > 0:
		e.add(Fault, probeArea, reportIt, "matches were played, but no login in the latest logs carries a key hash, so nobody can be ranked")
	default:
		e.add(Note, probeArea, "", "whether logins carry a key hash shows only once someone has played")
	}
	file, err := statslog.Open(filepath.Join(e.LogDir, newest.Name()))
	if err != nil {
		return // reported by checkLogs
	}
	defer file.Close()
	end := make([]byte, 2) // a line end in UTF-16 is two bytes
	if _, err := file.ReadAt(end, newest.Size()-2); err == nil && !slices.Contains(end, '\n') {
		e.add(OK, probeArea, "", "the game buffers its log, which stops mid-line; fairfrag waits for the rest")
	} else {
		e.add(OK, probeArea, "", "the newest log ends in a whole line")
	}
}

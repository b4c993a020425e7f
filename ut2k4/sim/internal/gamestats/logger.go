// Package gamestats writes the stats log of one map. It follows the script of the stock logger, GameStats,
// and real files of OLStats.
package gamestats

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// Config says how logs are written, and what their headers say about the server.
type Config struct {
	model.Logs
	ServerName string
	Port       int
	HasBridge  bool // fairfrag's mutator is loaded
}

// Logger writes one log. If logging is off, or the log has been closed, its methods write nothing.
type Logger struct {
	file       logFile
	level      *world.Level
	olStats    bool
	lastTime   float64 // the timestamp of the latest line
	ended      bool    // the EG line has been written
	introduced world.PerPlayer[bool]
}

// Open starts the log of a level that has just loaded. Close reports whether it could be written.
func Open(cfg Config, level *world.Level) *Logger {
	l := &Logger{file: logFile{format: cfg.Logs}, level: level, olStats: cfg.OLStats}
	if cfg.LogDir != "" {
		l.file.create(filepath.Join(cfg.LogDir, fmt.Sprintf("Stats_%d_%s.log", cfg.Port, level.Clock.Date().Format("2006_01_02_15_04_05"))))
	}
	if l.IsOpen() {
		l.writeHeader(cfg)
	}
	return l
}

func (l *Logger) writeHeader(cfg Config) {
	if l.olStats {
		l.file.put("OLStats v3.09 (simulated)")
		l.file.endLine()
	}
	level, t := l.level, l.level.Clock.Date()
	date := fmt.Sprintf("%d-%d-%d %d:%d:%d", t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second())
	l.Line("NG", date, "0", level.Name, NoTabs(level.Title), "Simulated", level.Type.Class(), level.Type.String(), mutators(cfg, level))
	l.Line("SI", NoTabs(cfg.ServerName), "0", "", "", "", serverDetails(level))
}

func mutators(cfg Config, level *world.Level) string {
	list := "Mutators=UnrealGame.DMMutator"
	switch {
	case level.Type.Is3SPN():
		list += "|WS3SPN.TAM_Mutator"
	case level.UTComp:
		list += "|UTCompv18c.MutUTComp"
	case level.Warmup > 0:
		list += "|UTCompv17a.MutUTComp"
	}
	if cfg.HasBridge {
		list += "|FairFrag.MutFairFrag"
	}
	if cfg.OLStats {
		list += "|OLStats.MutOLGameStats"
	}
	return list
}

// serverDetails is GameInfo.GetServerDetails.
func serverDetails(level *world.Level) string {
	details := fmt.Sprintf(`\ServerMode\dedicated\AdminName\\AdminEmail\\ServerVersion\3369\GameStats\True\MaxSpectators\%d`+
		`\MinPlayers\%d\EndTimeDelay\4.00\GoalScore\%d\TimeLimit\%d`, world.SpectatorLimit, level.MinPlayers, level.GoalScore(), level.TimeLimit)
	if !level.Type.TeamGame() {
		return details
	}
	return details + fmt.Sprintf(`\BalanceTeams\%s\PlayersBalanceTeams\%s\FriendlyFireScale\%d%%`,
		script.FormatBool(!level.UnevenBots), script.FormatBool(!level.FreeSwitching), 100*script.Bit(level.FriendlyFire))
}

// NoTabs makes text safe to use as one field of a line.
func NoTabs(text string) string { return strings.ReplaceAll(text, "\t", "_") }

// IsOpen reports whether lines are being written.
func (l *Logger) IsOpen() bool { return l.file.file != nil }

// FileName returns the log's name without .tmp, or "" if logging is off.
func (l *Logger) FileName() string {
	_, name := filepath.Split(l.file.path)
	return name
}

// Time returns the timestamp that a line would get now: hundredths of a game second in OLStats, and otherwise whole ones.
func (l *Logger) Time() float64 {
	if l.olStats {
		return math.Round(l.level.Time()*100) / 100
	}
	return math.Trunc(l.level.Time())
}

// LastTime returns the timestamp of the latest line.
func (l *Logger) LastTime() float64 { return l.lastTime }

func (l *Logger) putTime(seconds float64) {
	if l.olStats {
		l.file.pending = script.AppendFloat(l.file.pending, seconds)
	} else {
		l.file.pending = strconv.AppendInt(l.file.pending, int64(seconds), 10)
	}
}

// Line writes a timestamp and the fields, separated by tabs.
func (l *Logger) Line(fields ...string) {
	if !l.IsOpen() {
		return
	}
	l.lastTime = l.Time()
	l.putTime(l.lastTime)
	for _, field := range fields {
		l.file.pending = append(l.file.pending, '\t')
		l.file.put(field)
	}
	l.file.endLine()
}

// Flush writes to the file what a reader could see by now.
func (l *Logger) Flush() { l.file.flush() }

// Close closes the log if it is open, and returns the first error that writing it has met.
func (l *Logger) Close() error {
	l.close()
	return l.file.err
}

func (l *Logger) close() { l.file.close(l.level.Clock.Date(), !l.file.format.KeepTmp) }

// Crash closes the log as a crash leaves it: with its .tmp name, and ending in the middle of a line.
func (l *Logger) Crash() {
	if l.IsOpen() {
		l.putTime(l.lastTime)
		l.file.put("\tK\t")
		l.file.close(l.level.Clock.Date(), false)
	}
}

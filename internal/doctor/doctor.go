// Package doctor checks an admin's set-up, link by link, and says how to mend each fault.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fairfrag/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ranks"
)

// Level is how much a Finding matters.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Note    Level = "note"
	Warning Level = "warn"
	Fault   Level = "FAULT"
)

// Finding is the outcome of one check.
type Finding struct {
	Level Level
	Area  string // such as "logs" or "WebAdmin"
	Text  string
	Mend  string
}

// Section holds the findings about fairfrag itself, or about one server.
type Section struct {
	Title    string
	Findings []Finding
}

func (s *Section) add(level Level, area, mend, format string, args ...any) {
	f := Finding{level, area, fmt.Sprintf(format, args...), mend}
	if !slices.Contains(s.Findings, f) {
		s.Findings = append(s.Findings, f)
	}
}

// Diagnosis is all that was found.
type Diagnosis []Section

// Examine checks everything that cfg names. With probe it also tries, on each server that is empty,
// what could not be confirmed without a real one, and puts everything back.
func Examine(ctx context.Context, cfg config.Config, probe bool) Diagnosis {
	d := make(Diagnosis, 1+len(cfg.Servers))
	d[0].Title = "fairfrag"
	running := checkDatabase(&d[0], cfg.Database)
	if !running {
		checkPages(&d[0], cfg.Web)
	}
	if len(cfg.Servers) == 0 {
		d[0].add(Warning, "servers", "add a [[server]] table, or start afresh with `fairfrag init UT2004_DIR`", "none is configured")
	}
	if probe && running {
		d[0].add(Fault, "probe", "stop `fairfrag run` and try again", "not run: the running fairfrag would undo what it tries")
	}
	var servers sync.WaitGroup
	for i, server := range cfg.Servers {
		servers.Go(func() {
			e := exam{Section: Section{Title: "Server " + server.Name}, web: cfg.Web, running: running, probe: probe && !running}
			e.examine(ctx, server)
			d[1+i] = e.Section
		})
	}
	servers.Wait()
	return d
}

// Faults counts the findings that keep something from working.
func (d Diagnosis) Faults() (n int) {
	for _, s := range d {
		for _, f := range s.Findings {
			if f.Level == Fault {
				n++
			}
		}
	}
	return n
}

// Print writes the diagnosis for the admin.
func (d Diagnosis) Print(w io.Writer) {
	for _, s := range d {
		fmt.Fprintln(w, s.Title)
		for _, f := range s.Findings {
			fmt.Fprintf(w, "  %-5s  %-8s  %s\n", f.Level, f.Area, f.Text)
			if f.Mend != "" {
				fmt.Fprintf(w, "%19sMend: %s\n", "", f.Mend)
			}
		}
		fmt.Fprintln(w)
	}
}

// checkDatabase also tells whether `fairfrag run` has the database open.
func checkDatabase(s *Section, path string) (running bool) {
	const area = "database"
	ranking, err := control.Open(path, control.Change, ranks.Options{})
	if errors.Is(err, control.ErrNoDatabase) {
		trial, err := os.CreateTemp(filepath.Dir(path), ".fairfrag-*")
		if err != nil {
			s.add(Fault, area, "set database to a file in a folder that exists and that you may write to", "%s cannot be created: %v", path, errors.Unwrap(err))
			return false
		}
		trial.Close()
		os.Remove(trial.Name())
		s.add(OK, area, "", "%s will be created", path)
		return false
	}
	if err != nil {
		s.add(Fault, area, "", "%v", err)
		return false
	}
	defer ranking.Close()
	_, direct := ranking.(*ranks.Store)
	matches := 0
	if err := ranking.Each(func(ranks.Result, []ranks.PlayerID) error { matches++; return nil }); err != nil {
		s.add(Fault, area, "", "%v", err)
	} else {
		s.add(OK, area, "", "%s holds %d matches, all readable", path, matches)
	}
	if !direct {
		s.add(OK, "run", "", "fairfrag is running")
	}
	return !direct
}

func checkPages(s *Section, web config.Web) {
	if web.Listen == "" {
		s.add(Note, "pages", "", "switched off")
		return
	}
	listener, err := net.Listen("tcp", web.Listen)
	if err != nil {
		s.add(Fault, "pages", "choose another port for listen in [web]", "%v", err)
		return
	}
	listener.Close()
	s.add(OK, "pages", "", "%s is free", web.Listen)
}

// exam is the check of one server.
type exam struct {
	Section
	config.Server
	web            config.Web
	running, probe bool

	logs, webAdmin, bridge bool // each works
	swapsRefused           bool
}

func (e *exam) examine(ctx context.Context, server config.Server) {
	var err error
	if e.Server, err = server.WithSecrets(); err != nil {
		e.add(Fault, "secrets", "", "%v", err)
		return
	}
	e.checkIni()
	e.checkLogs()
	e.checkWebAdmin(ctx)
	e.checkBridge(ctx)
	e.sumUp()
}

func (e *exam) checkIni() {
	const area = "ini"
	if e.UT2004Dir == "" {
		e.add(Note, area, "", "not checked: set ut2004_dir to the game's folder")
		return
	}
	game, err := setup.Open(e.UT2004Dir)
	if err != nil {
		e.add(Fault, area, "correct ut2004_dir", "%v", err)
		return
	}
	missing := game.Missing("<your webadmin_password>")
	for _, line := range missing {
		e.add(Warning, area, "", "[%s] lacks %s", line.Section, line)
	}
	if len(missing) > 0 {
		e.Findings[len(e.Findings)-1].Mend = "unless the command line sets these, stop the server and run `fairfrag init --apply " + e.UT2004Dir + "`"
	} else {
		e.add(OK, area, "", "%s has stats logs and WebAdmin on", game.IniPath)
	}
	for _, warning := range game.Warnings() {
		e.add(Warning, "mutators", "", "%s", warning)
	}
	e.swapsRefused = !game.PlayersCanSwitch()
}

func (e *exam) sumUp() {
	say := func(works bool, what, without string) {
		if works {
			e.add(OK, "gives", "", "%s", what)
		} else {
			e.add(Note, "lacks", "", "%s: %s", what, without)
		}
	}
	say(e.logs, "scores, ranks and pages", "needs the stats logs")
	say(e.webAdmin || e.bridge, "bots fitted to the teams", "needs WebAdmin or the bridge")
	say(e.webAdmin, "!commands in chat", "needs WebAdmin")
	say(e.bridge, "mutate commands, and players moved before the start", "needs the bridge")
	if e.webAdmin && !e.bridge && e.swapsRefused {
		e.add(Warning, "teams", "set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge",
			"the game does not let players swap teams, so fair teams cannot be announced")
	}
}

// loopback is an address by which this machine reaches a listener.
func loopback(listen string) string {
	host, port, _ := net.SplitHostPort(listen) // the configuration has checked it
	if net.ParseIP(host).IsUnspecified() {
		host = ""
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
}

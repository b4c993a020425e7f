// Package doctor checks an admin's set-up, and says how to fix each fault.
package doctor

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/ranks"
)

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
		d[0].add(Warning, "servers", "add one with `fairfrag init UT2004_DIR`", "none is configured")
	}
	if probe && running {
		d[0].add(Fault, "probe", "stop `fairfrag run` and try again", "not run: the running fairfrag would undo what it tries")
	}
	var servers sync.WaitGroup
	for i, server := range cfg.Servers {
		servers.Go(func() {
			c := serverCheck{Section: Section{Title: "Server " + server.Name}, web: cfg.Web, running: running, probe: probe && !running}
			c.lobby, c.neighbours = cfg.Lobby.Enabled && cfg.Web.Listen != "", neighboursOf(i, cfg.Servers)
			c.examine(ctx, server)
			d[1+i] = c.Section
		})
	}
	servers.Wait()
	return d
}

// neighboursOf returns the addresses of the other servers that write to the log folder of the i-th.
func neighboursOf(i int, servers []config.Server) (addresses []string) {
	own := servers[i]
	for j, s := range servers {
		if j != i && (own.LogURL != "" && s.LogURL == own.LogURL || own.LogDir != "" && filepath.Clean(s.LogDir) == filepath.Clean(own.LogDir)) {
			addresses = append(addresses, s.Address)
		}
	}
	return addresses
}

// checkDatabase also tells whether `fairfrag run` has the database open.
func checkDatabase(s *Section, path string) (running bool) {
	const area = "database"
	ranking, err := control.Open(path, control.Change, ranks.Options{})
	if errors.Is(err, control.ErrNoDatabase) {
		testFile, err := os.CreateTemp(filepath.Dir(path), ".fairfrag-*")
		if err != nil {
			s.add(Fault, area, "set database to a file in a folder that exists and that you may write to", "%s cannot be created: %v", path, errors.Unwrap(err))
			return false
		}
		testFile.Close()
		os.Remove(testFile.Name())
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

// Package demo runs the real sidecar against a simulated server, and describes what happens.
package demo

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

const (
	anyPort    = "127.0.0.1:0"
	serverName = "Demo server"
	spareName  = "Spare server"
	seed       = 2004
)

// Options are the user's choices.
type Options struct {
	Listen       string // for the pages; empty means the usual port or, if that is taken, any
	WebAdminOnly bool
}

// Run plays until ctx is done. It removes its temporary folder when it returns.
func Run(ctx context.Context, opts Options, screen *Screen) (err error) {
	pagesPort, err := reservePort(opts.Listen)
	if err != nil {
		return err
	}
	defer pagesPort.Close()
	dir, err := os.MkdirTemp("", "fairfrag-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	// Each end needs the other's address, so WebAdmin's port is opened before there is a game to serve.
	webAdminPort, err := net.Listen("tcp", anyPort)
	if err != nil {
		return err
	}
	defer webAdminPort.Close()
	cfg := configure(dir, pagesPort.Addr().(*net.TCPAddr), webAdminPort.Addr(), opts)
	people := sim.NewPeople(seed, 48)
	if err := playHistory(cfg, append(people, guest)); err != nil {
		return err
	}
	pagesPort.Close() // the daemon opens it again
	log := zerolog.New(zerolog.ConsoleWriter{Out: screen, NoColor: !screen.colour, PartsExclude: []string{zerolog.TimestampFieldName}})
	sidecar, err := daemon.Open(cfg, daemon.Options{Log: log.Level(zerolog.WarnLevel), Speed: speed})
	if err != nil {
		return err
	}

	game := sim.New(gameConfig(cfg.Servers[0], sidecar, people))
	webAdmin := http.Server{Handler: game, ReadHeaderTimeout: time.Minute}
	go func() { _ = webAdmin.Serve(webAdminPort) }() // the sidecar reports a WebAdmin that has failed
	defer webAdmin.Close()

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return sidecar.Run(ctx) })
	group.Go(func() error { return newLiveGame(game, screen, cfg.Web.PublicURL, opts.WebAdminOnly).play(ctx) })
	return errors.Join(group.Wait(), game.Close())
}

// reservePort opens the port for the pages. Its number is needed before the daemon starts, because answers in the game
// have links to the pages. It stays open while the history is played, so that no other program takes it meanwhile.
func reservePort(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", cmp.Or(address, config.Default().Web.Listen))
	if err != nil && address == "" {
		listener, err = net.Listen("tcp", anyPort)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot serve the pages: %w; give --listen another address, such as 127.0.0.1:8081", err)
	}
	return listener, nil
}

func configure(dir string, pages *net.TCPAddr, webAdmin net.Addr, opts Options) config.Config {
	cfg := config.Default()
	cfg.Database = filepath.Join(dir, "fairfrag.db")
	cfg.Web.Title, cfg.Web.Listen, cfg.Web.PublicURL = "fairfrag demo", pages.String(), "http://"+pages.String()
	if pages.IP.IsUnspecified() {
		cfg.Web.PublicURL = fmt.Sprintf("http://localhost:%d", pages.Port)
	}
	server := config.Server{
		Name: serverName, Address: "127.0.0.1:7777", LogDir: dir, Balance: cfg.Balance, Discord: cfg.Discord,
		WebAdminURL: "http://" + webAdmin.String() + "/ServerAdmin", WebAdminUser: "admin", WebAdminPassword: rand.Text(),
	}
	if !opts.WebAdminOnly {
		server.BridgeListen, server.BridgeSecret = anyPort, rand.Text()
	}
	// The lobby needs an empty server to hand out, and the first is never empty.
	cfg.Servers = []config.Server{server, {Name: spareName, Address: "127.0.0.1:7787", Balance: cfg.Balance, Discord: cfg.Discord}}
	return cfg
}

func gameConfig(server config.Server, sidecar *daemon.Daemon, people []sim.Person) sim.Config {
	cfg := sim.Config{
		Seed: seed, Now: time.Now, Name: serverName,
		// Team deathmatch is the shortest, so it comes first: the pages get a new result within half a minute.
		Maps:  append(sim.MapsOf(sim.TeamDeathmatch)[:1], sim.MapsOf(sim.CTF, sim.BombingRun, sim.DoubleDomination)...),
		Rules: sim.Rules{TimeLimit: 10, NetWait: 15, FreeSwitching: true}, Logs: sim.Logs{LogDir: server.LogDir},
		Crowd: 9, People: people, Chatter: chatter, AdminPassword: server.WebAdminPassword,
	}
	if server.BridgeListen != "" {
		cfg.Bridge = sim.Bridge{Dial: sim.DialTCP(sidecar.BridgeAddr(0).String()), Secret: server.BridgeSecret}
	}
	return cfg
}

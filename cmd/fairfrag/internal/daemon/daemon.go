// Package daemon wires the database, the log followers, the sidecars and the pages into the process behind `run` and `demo`.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/discord"
	lobbyserver "github.com/fairfrag/fairfrag/lobby/server"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web"
)

// lockTimeout is how long to wait for a command that has the database open.
const lockTimeout = 3 * time.Second

// Options are what a Daemon needs besides the configuration.
type Options struct {
	Log    zerolog.Logger
	DryRun bool    // touch nothing in the game
	Speed  float64 // how many times faster than real time simulated servers run; zero means 1
}

// Daemon holds the parts of a running fairfrag.
type Daemon struct {
	initial config.Config                 // as it was at the start
	current atomic.Pointer[config.Config] // replaced by Reload
	opts    Options
	store   *ranks.Store
	control *control.Listener // nil if its socket could not be opened
	folders []*folder
	servers []*server
	poster  *discord.Poster
	site    *web.Site // site, pages and lobby are nil if the pages are switched off
	pages   net.Listener
	lobby   *lobbyserver.Server

	lastDatabaseError atomic.Value // the text that /healthz last logged
}

// Open opens the database and listens on the ports, so that it fails before anything runs. Call Run next.
func Open(cfg config.Config, opts Options) (*Daemon, error) {
	if opts.Speed == 0 {
		opts.Speed = 1
	}
	d := &Daemon{initial: cfg, opts: opts}
	d.current.Store(&cfg)
	for _, step := range []func() error{d.openStore, d.openSite, d.openDiscord, d.openServers, d.openLobby} {
		if err := step(); err != nil {
			return nil, errors.Join(err, d.close())
		}
	}
	var err error
	if d.control, err = control.Listen(cfg.Database); err != nil {
		opts.Log.Warn().Msgf("other commands cannot use the database until fairfrag is restarted: %v", err)
	}
	return d, nil
}

// config returns the current configuration.
func (d *Daemon) config() config.Config { return *d.current.Load() }

func (d *Daemon) openStore() (err error) {
	opts := d.initial.RankOptions()
	opts.Failed = func(err error) { d.opts.Log.Error().Msg(err.Error()) }
	for start := time.Now(); ; { // each try waits a while for the lock
		d.store, err = ranks.Open(d.initial.Database, opts)
		if !errors.Is(err, ranks.ErrLocked) || time.Since(start) > lockTimeout {
			return err
		}
	}
}

func (d *Daemon) openSite() (err error) {
	if d.initial.Web.Listen == "" {
		return nil
	}
	if d.pages, err = net.Listen("tcp", d.initial.Web.Listen); err != nil {
		return fmt.Errorf("cannot serve the pages: %w; choose another port for listen in [web]", err)
	}
	d.site, err = web.New(web.Options{Store: d.store, PublicURL: d.initial.Web.PublicURL, Title: d.initial.Web.Title, Log: d.opts.Log})
	return err
}

// PagesAddr returns where the pages are served, or nil.
func (d *Daemon) PagesAddr() net.Addr {
	if d.pages == nil {
		return nil
	}
	return d.pages.Addr()
}

// BridgeAddr returns where the mutator of the configuration's i-th server should connect. That server must have a bridge.
func (d *Daemon) BridgeAddr(i int) net.Addr { return d.servers[i].bridge.Addr() }

// Run works until ctx is done, then stops its workers and closes everything.
func (d *Daemon) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var workers sync.WaitGroup
	if d.control != nil {
		workers.Go(func() { d.control.Serve(ctx, d.store) })
	}
	workers.Go(func() {
		if err := d.store.Warm(); err != nil {
			d.opts.Log.Error().Msg(err.Error())
		}
	})
	workers.Go(func() { d.poster.Run(ctx) })
	for _, f := range d.folders {
		workers.Go(func() { f.follower.Run(ctx) })
	}
	for _, s := range d.servers {
		workers.Go(func() { s.sidecar.Run(ctx) })
	}
	var err error
	if d.site != nil {
		err = d.servePages(ctx)
		stop()
	}
	<-ctx.Done()
	workers.Wait()
	return errors.Join(err, d.close())
}

func (d *Daemon) servePages(ctx context.Context) error {
	metrics := d.metrics()
	server := web.Server(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/healthz":
			d.health(w)
		case "/metrics":
			metrics.ServeHTTP(w, r)
		default:
			d.site.ServeHTTP(w, r)
		}
	}))
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(d.pages) }()
	select {
	case err := <-failed:
		return fmt.Errorf("the pages stopped: %w", err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // Close ends the downloads that outlast the timeout
	return server.Close()
}

func (d *Daemon) close() error {
	var errs []error
	if d.lobby != nil {
		errs = append(errs, d.lobby.Close())
	}
	if d.site != nil {
		d.site.Close()
	}
	if d.pages != nil {
		d.pages.Close()
	}
	for _, s := range d.servers {
		if s.bridge != nil {
			s.bridge.Close()
		}
	}
	if d.store != nil {
		errs = append(errs, d.store.Close())
	}
	return errors.Join(errs...)
}

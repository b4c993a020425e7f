package main

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
)

func newRunCommand(g *globals) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Follow the servers, keep their teams fair and serve the pages",
		Args:  needArgs(0, 0, "name a configuration with --config"),
		RunE:  func(cmd *cobra.Command, _ []string) error { return runDaemon(cmd.Context(), g, dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would be done, and touch nothing in the game")
	return cmd
}

// runDaemon runs until ctx is done.
func runDaemon(ctx context.Context, g *globals, dryRun bool) error {
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	loaded, _ := os.ReadFile(g.configPath) // requireConfig reports any error
	cfg, err := g.requireConfig()
	if err != nil {
		return err
	}
	log := newLogger()
	setLogLevel(cfg.LogLevel)
	d, err := daemon.Open(cfg, daemon.Options{Log: log, DryRun: dryRun})
	if err != nil {
		return err
	}
	started := log.Info().Int("servers", len(cfg.Servers))
	if addr := d.PagesAddr(); addr != nil {
		started.Str("pages", "http://"+addr.String()+"/")
	}
	if dryRun {
		started.Msg("dry run: matches are stored, but nothing is done in the game")
	} else {
		started.Msg("running")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The daemon stops after the watcher, so that no reload meets a closed database.
	daemonCtx, stopDaemon := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer stopDaemon()
		config.Watch(ctx, g.configPath, loaded, hangUps, func() { reload(g, d, log) })
	}()
	return d.Run(daemonCtx)
}

func reload(g *globals, d *daemon.Daemon, log zerolog.Logger) {
	var needRestart []string
	cfg, err := g.requireConfig()
	if err == nil {
		needRestart, err = d.Reload(cfg)
	}
	if err != nil {
		log.Error().Msgf("the old settings stay in force: %v", err)
		return
	}
	setLogLevel(cfg.LogLevel)
	if len(needRestart) > 0 {
		log.Warn().Msgf("the new settings are in force, but for these, which need a restart: %s", strings.Join(needRestart, ", "))
	} else {
		log.Info().Msg("the new settings are in force")
	}
}

// newLogger writes to standard error, in colour on a terminal.
func newLogger() zerolog.Logger {
	out := zerolog.ConsoleWriter{Out: os.Stderr, TimeFormat: time.DateTime, NoColor: !term.IsTerminal(int(os.Stderr.Fd()))}
	return zerolog.New(out).With().Timestamp().Logger()
}

// setLogLevel takes a level that has been checked with the configuration.
func setLogLevel(level string) {
	parsed, _ := zerolog.ParseLevel(level)
	zerolog.SetGlobalLevel(parsed)
}

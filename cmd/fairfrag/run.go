package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
)

func newRunCommand(g *globals) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Follow the servers, keep their teams fair and serve the pages",
		Args:  needArgs(0, 0, "name a configuration with --config"),
		RunE:  func(cmd *cobra.Command, _ []string) error { return runSidecar(cmd.Context(), g, dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would be done, and touch nothing in the game")
	return cmd
}

// runSidecar runs until ctx is done.
func runSidecar(ctx context.Context, g *globals, dryRun bool) error {
	cfg, err := g.requireConfig()
	if err != nil {
		return err
	}
	log := newLogger(cfg.LogLevel)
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
	return d.Run(ctx)
}

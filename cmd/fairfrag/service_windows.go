package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kardianos/service"
	"github.com/spf13/cobra"
)

func newServiceCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{Use: "service", Short: "Run as a Windows service"}
	for action, short := range map[string]string{
		"install":   "Register the service, to start with Windows on this configuration",
		"uninstall": "Remove the service",
		"start":     "Start the service",
		"stop":      "Stop the service",
	} {
		cmd.AddCommand(&cobra.Command{Use: action, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
			if action == "install" {
				if _, err := g.requireConfig(); err != nil {
					return err
				}
			}
			s, err := newService(g)
			if err != nil {
				return err
			}
			if err := service.Control(s, action); err != nil {
				return fmt.Errorf("%w (this needs a prompt opened with \"Run as administrator\")", err)
			}
			return nil
		}})
	}
	// What Windows starts.
	cmd.AddCommand(&cobra.Command{Use: "run", Hidden: true, RunE: func(*cobra.Command, []string) error {
		// A service has no console.
		log, err := os.OpenFile(filepath.Join(filepath.Dir(g.configPath), "fairfrag.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		os.Stdout, os.Stderr = log, log
		s, err := newService(g)
		if err != nil {
			return err
		}
		return s.Run()
	}})
	return cmd
}

func newService(g *globals) (service.Service, error) {
	// A service starts in the system's folder, so its paths must be absolute.
	var flags []string
	for _, flag := range [][2]string{{"--config", g.configPath}, {"--db", g.dbPath}} {
		if flag[1] == "" {
			continue
		}
		path, err := filepath.Abs(flag[1])
		if err != nil {
			return nil, err
		}
		flags = append(flags, flag[0], path)
	}
	return service.New(&serviceProgram{args: append([]string{"run"}, flags...)}, &service.Config{
		Name:        "fairfrag",
		DisplayName: "fairfrag",
		Description: "Ranks, fair teams and bots for Unreal Tournament 2004 servers",
		Arguments:   append([]string{"service", "run"}, flags...),
		Option:      service.KeyValue{service.OnFailure: service.OnFailureRestart, service.OnFailureDelayDuration: "30s"},
	})
}

// serviceProgram runs one of fairfrag's commands until Windows stops it.
type serviceProgram struct {
	args   []string
	cancel context.CancelFunc
	done   chan error
}

func (b *serviceProgram) Start(service.Service) error {
	var ctx context.Context
	ctx, b.cancel = context.WithCancel(context.Background())
	b.done = make(chan error, 1)
	go func() {
		root := newRoot()
		root.SetArgs(b.args)
		err := root.ExecuteContext(ctx)
		if ctx.Err() == nil {
			// Only a process that ends makes Windows start the service again.
			fmt.Fprintln(os.Stderr, "fairfrag:", err)
			os.Exit(1)
		}
		b.done <- err
	}()
	return nil
}

func (b *serviceProgram) Stop(service.Service) error {
	b.cancel()
	return <-b.done
}

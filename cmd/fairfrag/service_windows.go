package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kardianos/service"
	"github.com/spf13/cobra"
	"golang.org/x/sys/windows/svc"
)

const serviceName = "fairfrag"

func newServiceCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{Use: "service", Short: "Run as a Windows service"}
	add := func(use, short string, action func(service.Service) error) {
		cmd.AddCommand(&cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
			s, err := newService(g)
			if err == nil {
				err = action(s)
			}
			if errors.Is(err, fs.ErrPermission) {
				return fmt.Errorf("%w: this needs a prompt opened with \"Run as administrator\"", err)
			}
			return err
		}})
	}
	add("install", "Register the service, to start with Windows on this configuration", func(s service.Service) error {
		if _, err := g.requireConfig(); err != nil {
			return err
		}
		return s.Install()
	})
	add("start", "Start the service", service.Service.Start)
	add("stop", "Stop the service", service.Service.Stop)
	add("uninstall", "Remove the service", service.Service.Uninstall)

	// Windows starts the service with this command.
	cmd.AddCommand(&cobra.Command{Use: "run", Hidden: true, RunE: func(*cobra.Command, []string) error {
		log, err := os.OpenFile(filepath.Join(filepath.Dir(g.configPath), "fairfrag.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		os.Stdout, os.Stderr = log, log // a service has no console
		return svc.Run(serviceName, serviceHandler{g})
	}})
	return cmd
}

func newService(g *globals) (service.Service, error) {
	// A service starts in the system's folder, so its paths must be absolute.
	args := []string{"service", "run"}
	for _, flag := range []struct{ name, path string }{{"--config", g.configPath}, {"--db", g.dbPath}} {
		if flag.path == "" {
			continue
		}
		path, err := filepath.Abs(flag.path)
		if err != nil {
			return nil, err
		}
		args = append(args, flag.name, path)
	}
	return service.New(nil, &service.Config{
		Name:        serviceName,
		DisplayName: serviceName,
		Description: "Ranks, fair teams and bots for Unreal Tournament 2004 servers",
		Arguments:   args,
		Option:      service.KeyValue{service.OnFailure: service.OnFailureRestart, service.OnFailureDelayDuration: "30s"},
	})
}

// serviceHandler does what `fairfrag run` does, until Windows stops it.
type serviceHandler struct{ *globals }

func (h serviceHandler) Execute(_ []string, requests <-chan svc.ChangeRequest, status chan<- svc.Status) (bool, uint32) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	done := make(chan error, 1)
	go func() { done <- runDaemon(ctx, h.globals, false) }()
	status <- svc.Status{State: svc.Running, Accepts: svc.AcceptStop | svc.AcceptShutdown}
	for {
		select {
		case request := <-requests:
			if request.Cmd == svc.Interrogate {
				status <- request.CurrentStatus
				continue
			}
			status <- svc.Status{State: svc.StopPending}
			stop()
		case err := <-done:
			if err != nil {
				fmt.Fprintln(os.Stderr, "fairfrag:", err)
			}
			if ctx.Err() == nil {
				os.Exit(1) // Windows restarts a service only if its process ends without having reported a stop
			}
			return false, 0
		}
	}
}

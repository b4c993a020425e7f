package main

import (
	"context"
	"errors"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/demo"
)

func newDemoCommand() *cobra.Command {
	var opts demo.Options
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch fairfrag run a simulated server, and play along",
		Long: `Runs fairfrag against a simulated UT2004 server, faster than real time and with weeks of history.
You are on that server: type "mutate skills", "mutate ranks", "mutate claim CODE", or chat.
It needs no game and no configuration, and works in a temporary folder that it removes.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			// Neither `| head` nor a closed window may end the process before it has removed its folder.
			signal.Ignore(syscall.SIGPIPE)
			if !signal.Ignored(syscall.SIGHUP) { // as under nohup
				ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
				defer stop()
			}
			screen, err := demo.OpenScreen(stop)
			if err != nil {
				return err
			}
			defer screen.Close()
			if err := demo.Run(ctx, opts, screen); !errors.Is(err, syscall.EPIPE) {
				return err
			}
			return nil // the reader has seen enough
		},
	}
	cmd.Flags().StringVar(&opts.Listen, "listen", "", "`ADDR` of the pages (default 127.0.0.1:8080, or a free port if that is taken)")
	cmd.Flags().BoolVar(&opts.WebAdminOnly, "webadmin", false, "use WebAdmin alone, as on a stock server without the bridge mutator")
	return cmd
}

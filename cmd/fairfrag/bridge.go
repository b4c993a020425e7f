package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
)

func newBridgeCommand(g *globals) *cobra.Command {
	var host, serverName string
	cmd := &cobra.Command{
		Use:   "bridge [UT2004_DIR]",
		Short: "Write the mutator's source, and say how to compile and load it",
		Example: "  fairfrag bridge /srv/ut2004\n" +
			"  fairfrag bridge --host fairfrag.example.org    for a game server on another machine",
		Args: needArgs(0, 1, "name one folder: the game's, which holds System"),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			var dir string
			if len(args) > 0 {
				if dir, err = setup.GameFolder(args[0]); err != nil {
					return err
				}
			}
			switch {
			case cmd.Flags().Changed("host"):
				return setup.InstallRemoteBridge(cmd.OutOrStdout(), dir, host, serverName, cfg.Servers)
			case serverName != "":
				return errors.New("--server goes with --host")
			case dir == "":
				return errors.New("name the game's folder, which holds System, or give --host for a game server on another machine")
			}
			return setup.InstallBridge(cmd.OutOrStdout(), dir, cfg.Servers)
		},
	}
	cmd.Flags().StringVar(&host, "host", "", "the `NAME` or IPv4 address by which a game server on another machine reaches this one")
	cmd.Flags().StringVar(&serverName, "server", "", "with --host, the `NAME` of the [[server]], if several have a bridge")
	return cmd
}

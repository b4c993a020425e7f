package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/rehearsal"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

func newSimulateCommand() *cobra.Command {
	var players uint8
	var serve string
	var port uint16
	cmd := &cobra.Command{
		Use:   "simulate DIR",
		Short: "Run a pretend game server, to rehearse the set-up on",
		Long: `Run a pretend game server in DIR, to rehearse init, bridge, doctor and run on.

The first time, it makes DIR with a stock ini and a season of old logs, and stops. From then on it plays in real time,
with stats logs, WebAdmin and the mutator as the inis in DIR say. Only this machine can reach it.
With --serve it also offers DIR read-only, as the host of a rented server does.`,
		Args: needArgs(1, 1, "name a new folder, or one that this command made"),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, out := args[0], cmd.OutOrStdout()
			if !slices.Contains([]string{"", remote.SFTP, remote.FTPS, remote.FTP}, serve) {
				return fmt.Errorf("--serve is %q: give sftp, ftps or ftp", serve)
			}
			made, err := rehearsal.Prepare(dir)
			switch {
			case err != nil:
				return err
			case serve != "":
				host, err := rehearsal.Serve(dir, serve, int(port), out)
				if err != nil {
					return err
				}
				defer host.Close()
			case made:
				fmt.Fprintf(out, rehearsalSteps, filepath.Clean(dir), rehearsal.OldLogs)
				return nil
			}
			return rehearsal.Run(cmd.Context(), dir, int(players), out)
		},
	}
	cmd.Flags().Uint8Var(&players, "players", 7, "about `N` people come and go; doctor --probe needs 0")
	cmd.Flags().StringVar(&serve, "serve", "", "offer the folder by `PROTOCOL`: sftp, ftps or ftp")
	cmd.Flags().Uint16Var(&port, "serve-port", 12222, "the `PORT` for --serve")
	return cmd
}

const rehearsalSteps = `Made the pretend game folder %[1]s. Work inside it, so that its players stay out of a real ranking:

  cd "%[1]s"
  fairfrag init . --apply
  fairfrag bridge .        (the pretend server needs none of the steps that this prints)
  fairfrag import %[2]s
  fairfrag simulate .      (starts the server)

Then, from a second terminal in that folder:

  fairfrag doctor
  fairfrag run
`

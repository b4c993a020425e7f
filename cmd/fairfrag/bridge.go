package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

func newBridgeCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "bridge UT2004_DIR",
		Short: "Write the mutator's source, and say how to compile and load it",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, _, err := g.config()
			if err != nil {
				return err
			}
			dir := args[0]
			if game, err := setup.Open(dir); err == nil {
				dir = game.Dir
			} else if info, err := os.Stat(dir); err != nil || !info.IsDir() {
				return fmt.Errorf("%s is no folder: name the game's folder, which holds System", dir)
			}
			classes, err := bridge.WriteSource(dir)
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			fmt.Fprintf(out, "Wrote the mutator's source to %s.\n", classes)
			if err := writeBridgeIni(out, dir, cfg.Servers); err != nil {
				return err
			}
			fmt.Fprintf(out, bridgeSteps, bridge.Package, bridge.Mutator)
			return nil
		},
	}
}

const bridgeSteps = `
With the server stopped:
  1. In System/UT2004.ini, add this after the last EditPackages line of [Editor.EditorEngine]:
       EditPackages=%[1]s
  2. In the System folder, delete any old %[1]s.u, and run:
       ucc make
     Build 3369 can do this on Windows only, 3374 everywhere. The %[1]s.u that it makes works on any server;
     copy %[1]s.ucl with it.
  3. Add this to the server's command line, after the map. Other mutators go in the same list, with commas:
       ?Mutator=%[2]s
     Keep it out of ServerPackages: players need not download it.
     With map voting, add it also to each GameConfig that lists Mutators.
  4. Start the server, and run: fairfrag doctor
`

// writeBridgeIni gives the mutator the port and secret of the servers that run from dir.
func writeBridgeIni(out io.Writer, dir string, servers []config.Server) error {
	path := filepath.Join(dir, "System", bridge.IniFile)
	var first config.Server
	for _, server := range setup.RunFrom(dir, servers) {
		if server.BridgeListen == "" {
			continue
		}
		server, err := server.WithSecrets()
		if err != nil {
			return err
		}
		_, portText, _ := net.SplitHostPort(server.BridgeListen) // the configuration has checked it
		port, _ := strconv.Atoi(portText)
		switch {
		case first.Name == "":
			first = server
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				return err
			}
			if err := os.WriteFile(path, bridge.Ini(port, server.BridgeSecret), 0o600); err != nil {
				return err
			}
			fmt.Fprintf(out, "Wrote the port and secret of %q to %s, which the game's user must be able to read.\n", server.Name, path)
		case server.BridgeSecret != first.BridgeSecret:
			fmt.Fprintf(out, "If %q runs from this folder too, give it the same bridge_secret, and add ?FairFragPort=%d to its command line.\n", server.Name, port)
		default:
			fmt.Fprintf(out, "Add ?FairFragPort=%d to the command line of %q.\n", port, server.Name)
		}
	}
	if first.Name == "" {
		fmt.Fprintf(out, "No [[server]] in the configuration has bridge_listen and bridge_secret yet.\nSet them and run this again, to write %s.\n", path)
	}
	return nil
}

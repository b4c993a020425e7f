package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

func newBridgeCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "bridge UT2004_DIR",
		Short: "Write the mutator's source, and say how to compile and load it",
		Args:  needArgs(1, 1, "name the game's folder, which holds System"),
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
			notes, err := setup.WriteMutatorIni(dir, cfg.Servers)
			if err != nil {
				return err
			}
			fmt.Fprintln(out, strings.Join(notes, "\n"))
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

// Command fairfrag ranks the players of an Unreal Tournament 2004 server and keeps its teams fair.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	if err := newRoot().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "fairfrag:", err)
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	var g globals
	root := &cobra.Command{
		Use:           "fairfrag",
		Short:         "Ranks, fair teams and bots for Unreal Tournament 2004 servers",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	g.register(root)
	root.SetFlagErrorFunc(explainFlag)
	cobra.EnableCommandSorting = false // they are in the order of use
	addGroup(root, "Try it", newDemoCommand(), newSimulateCommand())
	addGroup(root, "Set up and run", newInitCommand(&g), newBridgeCommand(&g), newDoctorCommand(&g), newRunCommand(&g), newServiceCommand(&g))
	addGroup(root, "Look up", newRanksCommand(&g), newMatchesCommand(&g))
	addGroup(root, "Upkeep", newImportCommand(&g), newPlayersCommand(&g), newBackupCommand(&g), newRestoreCommand(&g), newExportCommand(&g))
	addGroup(root, "Team maths", newBalanceCommand(&g), newBacktestCommand(&g), newWotCommand())
	return root
}

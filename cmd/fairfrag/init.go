package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
)

func newInitCommand(g *globals) *cobra.Command {
	var apply bool
	cmd := &cobra.Command{
		Use:   "init UT2004_DIR",
		Short: "Write the configuration from a server's ini",
		Long: `Write the configuration from a server's ini, and list the lines that the ini still lacks.

UT2004_DIR is the folder that holds System. For a server that is started with -ini=FILE, name that file instead.
An existing configuration is never replaced, and the game's files change only with --apply.`,
		Args: needArgs(1, 1, "name the game's folder, which holds System"),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := setup.Open(args[0])
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			password, err := writeFirstConfig(out, g, game)
			if errors.Is(err, fs.ErrExist) && apply {
				fmt.Fprintf(out, "Kept %s as it is.\n", g.configPath)
				password, err = configuredPassword(g, game)
			}
			if err != nil {
				return err
			}
			if err := mendIni(out, game, game.Missing(password), apply); err != nil {
				return err
			}
			printNextSteps(out, g, game)
			return nil
		},
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "add the missing lines to the server's ini, keeping a copy (stop the server first)")
	return cmd
}

// writeFirstConfig returns the WebAdmin password that it wrote.
func writeFirstConfig(out io.Writer, g *globals, game *setup.Game) (password string, err error) {
	draft, err := game.Draft()
	if err != nil {
		return "", err
	}
	if g.dbPath != "" {
		if draft.Database, err = filepath.Abs(g.dbPath); err != nil {
			return "", err
		}
	}
	if err := draft.Write(g.configPath); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%w, and init never replaces one: give another --config, or add --apply to mend only the server's ini", err)
	} else if err != nil {
		return "", err
	}
	fmt.Fprintf(out, "Wrote %s for %q (port %d).\n", g.configPath, game.Name, game.Port)
	for _, note := range draft.Notes {
		fmt.Fprintln(out, note)
	}
	return draft.Server.WebAdminPassword, nil
}

func configuredPassword(g *globals, game *setup.Game) (string, error) {
	cfg, err := g.requireConfig()
	if err != nil {
		return "", err
	}
	for _, server := range cfg.Servers {
		if other, err := setup.Open(server.UT2004Dir); server.UT2004Dir != "" && err == nil && other.IniPath == game.IniPath {
			server, err := server.WithSecrets()
			return server.WebAdminPassword, err
		}
	}
	return "", fmt.Errorf("no [[server]] in %s has ut2004_dir = %q: add that line, or give another --config", g.configPath, game.Location)
}

func mendIni(out io.Writer, game *setup.Game, missing []setup.Line, apply bool) error {
	switch {
	case len(missing) == 0:
		fmt.Fprintf(out, "\nNothing is missing from %s.\n", game.IniPath)
	case apply:
		backup, err := game.Apply(missing)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\nSet in %s:\n\n%s\nThe old file is kept as %s. Start the server again.\n", game.IniPath, setup.Format(missing), backup)
	default:
		fmt.Fprintf(out, "\n%s still needs:\n\n%s\n", game.IniPath, setup.Format(missing))
		fmt.Fprintln(out, "Stop the server, which may save over its ini. Then set these lines, or run this command again with --apply.")
	}
	return nil
}

func printNextSteps(out io.Writer, g *globals, game *setup.Game) {
	for _, warning := range game.Warnings() {
		fmt.Fprintf(out, "\nWarning: %s.\n", warning)
	}
	if !game.PlayersCanSwitch() {
		fmt.Fprintln(out, "\nWithout the bridge, players must change teams themselves. To let them, set bPlayersBalanceTeams to False in [UnrealGame.TeamGame].")
	}
	fairfrag := "fairfrag"
	if g.configPath != defaultConfigPath {
		fairfrag += ` --config "` + g.configPath + `"`
	}
	fmt.Fprintf(out, `
Next:
  %[1]s bridge "%[2]s"
      optional: mutate commands, and players moved for them
  %[1]s doctor
      checks each link, with the server running
  %[1]s run
`, fairfrag, game.Dir)
}

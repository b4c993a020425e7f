package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

func newInitCommand(g *globals) *cobra.Command {
	var apply bool
	var login remote.Options
	cmd := &cobra.Command{
		Use:   "init UT2004_DIR|URL",
		Short: "Write the configuration from a server's ini",
		Long: `Write the configuration from a server's ini, and list the lines that the ini still lacks.

UT2004_DIR is the folder that holds System. For a server that is started with -ini=FILE, name that file instead.
For a rented server, give the same as an sftp://, ftps:// or ftp:// address. The password is asked for, or read from standard input.
A configuration that exists gains the server, and loses nothing. The game's files change only with --apply.`,
		Example: "  fairfrag init /srv/ut2004\n  fairfrag init sftp://user@host.example.org/ut2004",
		Args:    needArgs(1, 1, "name the game's folder, which holds System"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var servers []config.Server
			_, statErr := os.Stat(g.configPath)
			fresh := errors.Is(statErr, fs.ErrNotExist)
			if !fresh {
				cfg, err := g.requireConfig()
				if err != nil {
					return err
				}
				servers = cfg.Servers
			}
			var game *setup.Game
			switch {
			case !remote.IsURL(args[0]):
				game, err = setup.Open(args[0])
			case apply:
				err = errors.New("fairfrag never writes to another machine: leave out --apply, and set the lines that are printed")
			default:
				game, login, err = setup.OpenRemote(cmd.Context(), args[0], login, servers, setup.NewPrompt(cmd.InOrStdin(), cmd.ErrOrStderr()))
			}
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			server, known := game.FindIn(servers)
			if known {
				fmt.Fprintf(out, "Kept %s as it is: it has this server as %q.\n", g.configPath, server.Name)
				server, err = server.WithSecrets()
			} else {
				server, err = addServer(out, g, game, login, servers, fresh)
			}
			if err != nil {
				return err
			}
			if err := applyOrPrint(out, game, game.Missing(server.WebAdminPassword), apply); err != nil {
				return err
			}
			printNextSteps(out, g, game)
			return nil
		},
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "add the missing lines to the server's ini, keeping a copy (stop the server first)")
	cmd.Flags().StringVar(&login.KeyFile, "key-file", "", "log in to sftp:// with the private key in `FILE`")
	cmd.Flags().StringVar(&login.HostKey, "host-key", "", "trust the host with this `FINGERPRINT`, without asking")
	return cmd
}

// addServer writes a new configuration if fresh is true, and otherwise adds the game to the others.
func addServer(out io.Writer, g *globals, game *setup.Game, login remote.Options, others []config.Server, fresh bool) (config.Server, error) {
	draft, err := game.Draft(login, others)
	if err == nil && g.dbPath != "" {
		draft.Database, err = filepath.Abs(g.dbPath)
	}
	if err != nil {
		return config.Server{}, err
	}
	save, done := draft.Append, "Added a [[server]] to"
	if fresh {
		save, done = draft.Write, "Wrote"
	}
	if err := save(g.configPath); err != nil {
		return config.Server{}, err
	}
	fmt.Fprintf(out, "%s %s for %q (port %d).\n", done, g.configPath, draft.Server.Name, game.Port)
	for _, note := range draft.Notes {
		fmt.Fprintln(out, note)
	}
	return draft.Server, nil
}

// applyOrPrint writes the missing lines into the game's ini, or tells the admin to.
func applyOrPrint(out io.Writer, game *setup.Game, missing []ini.Setting, apply bool) error {
	switch {
	case len(missing) == 0:
		fmt.Fprintf(out, "\nNothing is missing from %s.\n", game.IniPath)
	case apply:
		backup, err := game.Apply(missing)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\nSet in %s:\n\n%s\nThe old file is kept as %s. Start the server again.\n", game.IniPath, ini.Format(missing), backup)
	default:
		how := ", or run this command again with --apply"
		if game.IsRemote() {
			how = " in your host's panel or with an FTP program"
		}
		fmt.Fprintf(out, "\n%s still needs:\n\n%s\n", game.IniPath, ini.Format(missing))
		fmt.Fprintf(out, "Stop the server, which may save over its ini. Then set these lines%s.\n", how)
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
	where := `"` + game.Dir + `"`
	if game.IsRemote() {
		where = "--host NAME_OF_THIS_MACHINE"
	} else if game.Dir == "" {
		where = "UT2004_DIR"
	}
	fmt.Fprintf(out, `
Next:
  %[1]s bridge %[2]s
      optional: installs the mutator, which moves players and answers mutate commands
  %[1]s doctor
      checks the set-up; start the game server first
  %[1]s run
      keeps the teams fair and serves the pages
`, fairfrag, where)
}

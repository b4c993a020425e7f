package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

// uploadDir is where a rented server's mutator is written if no game folder is given.
const uploadDir = "fairfrag-bridge"

var hostName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9.-]{0,251}[A-Za-z0-9])?$`)

// GameFolder returns the folder that holds System, given any location that Open takes, or else path itself if it is a folder.
func GameFolder(path string) (string, error) {
	if game, err := Open(path); err == nil && game.Dir != "" {
		return game.Dir, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is no folder: name the game's folder, which holds System", path)
	}
	return path, nil
}

// InstallBridge writes the mutator's source and ini into a game folder on this machine, and prints the steps that remain.
func InstallBridge(out io.Writer, dir string, servers []config.Server) error {
	classes, err := bridge.WriteSource(dir)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote the mutator's source to %s.\n", classes)
	notes, err := WriteMutatorIni(dir, servers)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\n\nWith the server stopped:\n", strings.Join(notes, "\n"))
	printSteps(out, editPackagesStep, compileStep, loadStep, "Start the server, and run: fairfrag doctor")
	return nil
}

// InstallRemoteBridge is InstallBridge for a game server on another machine, whose mutator is to call this one at host.
// gameDir and serverName may be empty.
func InstallRemoteBridge(out io.Writer, gameDir, host, serverName string, servers []config.Server) error {
	if !hostName.MatchString(host) {
		return fmt.Errorf("--host is %q: give only a name or an IPv4 address, as the port is that of bridge_listen", host)
	}
	server, err := remoteServer(servers, serverName)
	if err != nil {
		return err
	}
	dir := cmp.Or(gameDir, uploadDir)
	if other := ownerOfMutatorIni(gameDir, servers); other != "" && other != server.Name {
		return fmt.Errorf("the mutator in %s belongs to %q: leave the folder out, and the files go to %s", gameDir, other, uploadDir)
	}
	classes, err := bridge.WriteSource(dir)
	if err != nil {
		return err
	}
	ini, err := writeMutatorIniFor(dir, host, server)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote the mutator's source to %s.\nWrote %s, which has the mutator of %q call %s:%d.\n\n", classes, ini, server.Name, host, server.BridgePort())

	var steps []string
	if gameDir == "" {
		steps = append(steps, fmt.Sprintf("On any machine that has the game, copy the folder %s from %s into the game's folder.", bridge.Package, dir))
	}
	steps = append(steps, editPackagesStep, compileStep, fmt.Sprintf(uploadStep, ini), loadStep)
	if bridge.IsLoopback(server.BridgeListen) {
		steps = append(steps, fmt.Sprintf(listenStep, server.BridgeListen, server.BridgePort()))
	}
	printSteps(out, append(steps,
		fmt.Sprintf("Let the game server reach TCP port %d of this machine, through any router or firewall.", server.BridgePort()),
		"Restart the game server, and run: fairfrag doctor")...)
	fmt.Fprintln(out, "\nThis link is not encrypted: the secret, and players' names, key hashes and commands, cross the network as plain text.")
	return nil
}

// remoteServer returns the server of that name that has a bridge. Without a name there must be just one,
// where those that listen for other machines are preferred.
func remoteServer(servers []config.Server, name string) (config.Server, error) {
	servers = slices.DeleteFunc(slices.Clone(servers), func(s config.Server) bool {
		return s.BridgeListen == "" || name != "" && !strings.EqualFold(s.Name, name)
	})
	if remote := slices.DeleteFunc(slices.Clone(servers), func(s config.Server) bool { return bridge.IsLoopback(s.BridgeListen) }); len(remote) > 0 {
		servers = remote
	}
	switch {
	case len(servers) == 1:
		return servers[0].WithSecrets()
	case len(servers) > 1:
		return config.Server{}, fmt.Errorf("several servers have a bridge: choose one, as in --server %q", servers[0].Name)
	case name != "":
		return config.Server{}, fmt.Errorf("no [[server]] named %q has a bridge_listen", name)
	}
	return config.Server{}, errors.New(`no [[server]] has a bridge yet: give it bridge_listen = "0.0.0.0:7790", and a bridge_secret of 20 or so random letters and digits`)
}

// ownerOfMutatorIni returns the name of the server whose bridge the mutator in a game folder calls already, if any.
func ownerOfMutatorIni(gameDir string, servers []config.Server) string {
	if gameDir == "" {
		return ""
	}
	game, err := Open(gameDir)
	if err != nil {
		return ""
	}
	port, _, err := game.Mutator()
	if i := slices.IndexFunc(servers, func(s config.Server) bool { return s.BridgePort() == port }); err == nil && i >= 0 {
		return servers[i].Name
	}
	return ""
}

func printSteps(out io.Writer, steps ...string) {
	for i, step := range steps {
		fmt.Fprintf(out, "  %d. %s\n", i+1, strings.ReplaceAll(step, "\n", "\n     "))
	}
}

const (
	editPackagesStep = `In System/UT2004.ini, add this after the last EditPackages line of [Editor.EditorEngine]:
  EditPackages=` + bridge.Package
	compileStep = `In the System folder, delete any old FairFrag.u, and run:
  ucc make
Build 3369 can do this on Windows only, 3374 everywhere. The FairFrag.u that it makes works on any server;
copy FairFrag.ucl with it.`
	uploadStep = `Upload these to the game server's System folder:
  System/FairFrag.u
  System/FairFrag.ucl
  %s    (it holds the secret)`
	loadStep = `Add this to the server's command line, after the map. Other mutators go in the same list, with commas:
  ?Mutator=` + bridge.Mutator + `
Keep it out of ServerPackages: players need not download it.
With map voting, add it also to each GameConfig that lists Mutators.`
	listenStep = `bridge_listen is %s, which only this machine can reach. Unless a tunnel leads there, set:
  bridge_listen = "0.0.0.0:%d"`
)

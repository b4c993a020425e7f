package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

// Mutator returns what the mutator's ini holds. The error is fs.ErrNotExist until `fairfrag bridge` has written it.
func (g *Game) Mutator() (port int, secret string, err error) {
	file, err := g.readBeside(bridge.IniFile)
	if err != nil {
		return 0, "", err
	}
	if port, err = strconv.Atoi(file.Value(bridge.Mutator, "Port")); err != nil {
		return 0, "", fmt.Errorf("%s has no Port: run `fairfrag bridge` again", bridge.IniFile)
	}
	return port, file.Value(bridge.Mutator, "Secret"), nil
}

// WriteMutatorIni gives the mutator in a game folder the port and secret of the servers that run from there, and says what it did.
func WriteMutatorIni(dir string, servers []config.Server) (notes []string, err error) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	var first config.Server
	for _, server := range servers {
		if server.BridgeListen == "" || runsElsewhere(server, dir) {
			continue
		}
		if !bridge.IsLoopback(server.BridgeListen) {
			note("%q calls from another machine: run `fairfrag bridge --host NAME` for it.", server.Name)
			continue
		}
		if server, err = server.WithSecrets(); err != nil {
			return nil, err
		}
		switch port := server.BridgePort(); {
		case first.Name == "":
			first = server
			path, err := writeMutatorIniFor(dir, "127.0.0.1", server)
			if err != nil {
				return nil, err
			}
			note("Wrote the port and secret of %q to %s, which the game's user must be able to read.", server.Name, path)
		case server.BridgeSecret != first.BridgeSecret:
			note("If %q runs from this folder too, give it the same bridge_secret, and add ?FairFragPort=%d to its command line.", server.Name, port)
		default:
			note("Add ?FairFragPort=%d to the command line of %q.", port, server.Name)
		}
	}
	if first.Name == "" {
		note("No [[server]] of this folder has bridge_listen and bridge_secret yet, so System/%s was not written.", bridge.IniFile)
		note("Run `fairfrag init UT2004_DIR` or set them, and then run this again.")
	}
	return notes, nil
}

// writeMutatorIniFor writes the ini that makes the mutator in dir connect to a server's bridge at host, and returns its path.
// Call WithSecrets first.
func writeMutatorIniFor(dir, host string, server config.Server) (path string, err error) {
	system, err := findLocal(dir, "System")
	if err != nil {
		system = filepath.Join(dir, "System")
	}
	if err := os.MkdirAll(system, 0o755); err != nil {
		return "", err
	}
	path = filepath.Join(system, bridge.IniFile)
	return path, os.WriteFile(path, bridge.Ini(host, server.BridgePort(), server.BridgeSecret), 0o600)
}

func runsElsewhere(server config.Server, dir string) bool {
	if server.UT2004Dir == "" {
		return false
	}
	game, err := Open(server.UT2004Dir)
	return err == nil && game.Dir != "" && !atomicfile.Same(game.Dir, dir)
}

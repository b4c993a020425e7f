// Package rehearsal simulates an installed game server, so that an admin can go through the set-up without one.
package rehearsal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// The marker file identifies a folder that Prepare made, so that made-up matches never get into the logs of a real server.
const (
	marker     = "SIMULATED.txt"
	markerText = "`fairfrag simulate` made this folder. Nothing in it is real, and it can be deleted.\n"
)

// stockIni is the ini of a new server, with logs and WebAdmin off. Its ports differ from those of a real server on the same machine.
const stockIni = `[URL]
Port=17777

[Engine.GameEngine]
ServerActors=UWeb.WebServer

[Engine.GameReplicationInfo]
ServerName=Rehearsal

[Engine.GameInfo]
bEnableStatLogging=False

[Engine.AccessControl]
AdminPassword=

[UWeb.WebServer]
ApplicationPaths[0]=/ServerAdmin
bEnabled=False
ListenPort=18075

[UnrealGame.TeamGame]
bPlayersBalanceTeams=True
`

// OldLogs is the subfolder with a past season, for `fairfrag import`.
const OldLogs = "OldLogs"

func people() []sim.Person { return sim.NewPeople(2004, 48) }

// Prepare makes dir a pretend game folder, unless it already is one, and reports whether it did.
// It refuses a folder that holds anything else.
func Prepare(dir string) (made bool, err error) {
	if _, err := os.Stat(filepath.Join(dir, marker)); err == nil {
		return false, nil
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return false, fmt.Errorf("%s is not empty, and `fairfrag simulate` did not make it: name a new folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%w: name a new folder", err)
	}
	for _, name := range []string{"System", "UserLogs", OldLogs} {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o755); err != nil {
			return false, err
		}
	}
	season := sim.History{Matches: 100, End: time.Now(), Every: 6 * time.Hour, Name: "Rehearsal", People: people()}
	if _, err := season.Write(filepath.Join(dir, OldLogs)); err != nil {
		return false, err
	}
	if err := os.WriteFile(filepath.Join(dir, "System", "UT2004.ini"), []byte(stockIni), 0o600); err != nil {
		return false, err
	}
	return true, os.WriteFile(filepath.Join(dir, marker), []byte(markerText), 0o644)
}

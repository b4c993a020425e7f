package doctor

import (
	"context"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// exam is the check of one server.
type exam struct {
	Section
	config.Server
	web            config.Web
	running, probe bool
	lobby          bool
	neighbours     []string // the addresses of the servers that share its log folder

	logs, webAdmin, bridge bool        // each works
	game                   *setup.Game // nil where its ini is unknown
	betweenMaps            bool        // the newest log has just ended, and no other has begun
	mutatorLogged          bool        // the newest log lists the bridge
	swapsRefused           bool
}

func (e *exam) examine(ctx context.Context, server config.Server) {
	var err error
	if e.Server, err = server.WithSecrets(); err != nil {
		e.add(Fault, "secrets", "correct that setting, or set the variable that it names", "%v", err)
		return
	}
	source, err := e.LogSource()
	if err != nil {
		e.add(Fault, logsArea, "correct log_url", "%v", err)
		return
	} else if source != nil {
		defer source.Close()
		defer context.AfterFunc(ctx, func() { source.Close() })()
	}
	files, listed := e.listLogs(source)
	e.checkIni(source, listed)
	if listed {
		e.checkLogs(source, files)
	}
	e.checkAddress()
	e.checkLobbyMaps()
	if !e.checkGame(ctx) {
		e.add(Note, "game", "", "the map is loading, so WebAdmin and the bridge were not checked: run doctor again in a moment")
		return
	}
	e.checkVotes()
	e.sumUp()
}

const iniArea = "ini"

// checkIni looks for a remote server's ini beside its logs, if those could be listed.
func (e *exam) checkIni(logs logsource.Source, listed bool) {
	var game *setup.Game
	var err error
	mend := "unless the command line sets these, stop the server and run `fairfrag init UT2004_DIR --apply`"
	switch {
	case e.UT2004Dir != "":
		if game, err = setup.Open(e.UT2004Dir); err != nil {
			e.add(Fault, iniArea, "correct ut2004_dir", "%v", err)
			return
		}
	case e.LogURL == "":
		e.add(Note, iniArea, "", "not checked: set ut2004_dir to the game's folder")
		return
	case !listed:
		return
	default:
		if game, err = setup.OpenIn(logs, ""); err != nil {
			e.add(Note, iniArea, "", "not checked: no System/UT2004.ini can be read beside the logs")
			return
		}
		mend = "unless the command line sets these or names another ini, stop the server and set them in your host's panel"
	}
	e.game = game
	missing := game.Missing("<your webadmin_password>")
	for _, line := range missing {
		e.add(Warning, iniArea, "", "[%s] lacks %s", public(line.Section), public(line.String()))
	}
	if len(missing) > 0 {
		e.Findings[len(e.Findings)-1].Mend = mend
	} else {
		e.add(OK, iniArea, "", "%s lacks nothing", game.IniPath)
	}
	for _, warning := range game.Warnings() {
		e.add(Warning, "mutators", "", "%s", public(warning))
	}
	e.swapsRefused = !game.PlayersCanSwitch()
}

func (e *exam) checkAddress() {
	const mend = `set address to the host name and port that players use, as HOST:PORT`
	switch {
	case len(e.neighbours) > 0 && statslog.AddressPort(e.Address) == 0:
		e.add(Warning, "address", mend, "it has no port, so this server's logs cannot be told from the others in their folder")
	case e.Address == "" && e.lobby:
		e.add(Note, "address", mend, "none is set, so the lobby will give no link to join this server")
	}
}

func (e *exam) checkLobbyMaps() {
	if e.game == nil || len(e.Games) == 0 {
		return
	}
	var names []string
	for _, game := range e.Games {
		names = append(names, game.Maps...)
	}
	if missing := e.game.MissingMaps(names); len(missing) > 0 {
		e.add(Warning, "maps", "correct the maps of [[server.game]], or install them",
			"the lobby offers maps that are not in the game's Maps folder: %s", strings.Join(missing, ", "))
	}
}

// checkVotes is silent where the bridge is configured but was never installed, as init leaves it.
func (e *exam) checkVotes() {
	if e.game == nil || e.BridgeListen == "" || !e.bridge && !e.mutatorLogged && !e.bridgeInstalled() {
		return
	}
	if names := e.game.VotesWithoutBridge(); len(names) > 0 {
		e.add(Warning, bridgeArea, "add "+bridge.Mutator+" to the Mutators of each such GameConfig in [xVoting.xVotingHandler]",
			"a vote unloads it, because the Mutators of %d map vote entries leave it out: %s", len(names), strings.Join(names, ", "))
	}
}

func (e *exam) sumUp() {
	say := func(works bool, what, without string) {
		if works {
			e.add(OK, "gives", "", "%s", public(what))
		} else {
			e.add(Note, "lacks", "", "%s: %s", public(what), public(without))
		}
	}
	say(e.logs, "scores, ranks and pages", "needs the stats logs")
	say(e.webAdmin || e.bridge, "bots fitted to the teams", "needs WebAdmin or the bridge")
	say(e.webAdmin || e.bridge, "!commands in chat", "needs WebAdmin or the bridge")
	say(e.bridge, "mutate commands, and players moved before the start", "needs the bridge")
	if e.webAdmin && !e.bridge && e.swapsRefused {
		e.add(Warning, "teams", "set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge",
			"the game does not let players swap teams, so fair teams cannot be announced")
	}
}

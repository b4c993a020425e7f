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

// serverCheck runs the checks of one server, and holds what they have found so far.
type serverCheck struct {
	Section
	config.Server
	web            config.Web
	running, probe bool
	lobby          bool
	neighbours     []string // the addresses of the servers that share its log folder

	logs, webAdmin, bridge bool        // whether each works
	game                   *setup.Game // nil where its ini is unknown
	betweenMaps            bool        // the newest log has just ended, and no other has begun
	mutatorLogged          bool        // the newest log lists the bridge
	swapsRefused           bool
}

func (c *serverCheck) examine(ctx context.Context, server config.Server) {
	var err error
	if c.Server, err = server.WithSecrets(); err != nil {
		c.add(Fault, "secrets", "correct that setting, or set the variable that it names", "%v", err)
		return
	}
	source, err := c.LogSource()
	if err != nil {
		c.add(Fault, logsArea, "correct log_url", "%v", err)
		return
	} else if source != nil {
		defer source.Close()
		defer context.AfterFunc(ctx, func() { source.Close() })()
	}
	files, listed := c.listLogs(source)
	c.checkIni(source, listed)
	if listed {
		c.checkLogs(source, files)
	}
	c.checkAddress()
	c.checkLobbyMaps()
	if !c.checkGame(ctx) {
		c.add(Note, "game", "", "the map is loading, so WebAdmin and the bridge were not checked: run doctor again in a moment")
		return
	}
	c.checkVotes()
	c.listFeatures()
}

const iniArea = "ini"

// checkIni looks for a remote server's ini beside its logs, if those could be listed.
func (c *serverCheck) checkIni(logs logsource.Source, listed bool) {
	var game *setup.Game
	var err error
	advice := "unless the command line sets these, stop the server and run `fairfrag init UT2004_DIR --apply`"
	switch {
	case c.UT2004Dir != "":
		if game, err = setup.Open(c.UT2004Dir); err != nil {
			c.add(Fault, iniArea, "correct ut2004_dir", "%v", err)
			return
		}
	case c.LogURL == "":
		c.add(Note, iniArea, "", "not checked: set ut2004_dir to the game's folder")
		return
	case !listed:
		return
	default:
		if game, err = setup.OpenIn(logs, ""); err != nil {
			c.add(Note, iniArea, "", "not checked: no System/UT2004.ini can be read beside the logs")
			return
		}
		advice = "unless the command line sets these or names another ini, stop the server and set them in your host's panel"
	}
	c.game = game
	missing := game.Missing("<your webadmin_password>")
	for _, line := range missing {
		c.add(Warning, iniArea, "", "[%s] lacks %s", public(line.Section), public(line.String()))
	}
	if len(missing) > 0 {
		c.Findings[len(c.Findings)-1].Advice = advice
	} else {
		c.add(OK, iniArea, "", "%s lacks nothing", game.IniPath)
	}
	for _, warning := range game.Warnings() {
		c.add(Warning, "mutators", "", "%s", public(warning))
	}
	c.swapsRefused = !game.PlayersCanSwitch()
}

func (c *serverCheck) checkAddress() {
	const advice = `set address to the host name and port that players use, as HOST:PORT`
	switch {
	case len(c.neighbours) > 0 && statslog.AddressPort(c.Address) == 0:
		c.add(Warning, "address", advice, "it has no port, so this server's logs cannot be told from the others in their folder")
	case c.Address == "" && c.lobby:
		c.add(Note, "address", advice, "none is set, so the lobby will give no link to join this server")
	}
}

func (c *serverCheck) checkLobbyMaps() {
	if c.game == nil || len(c.Games) == 0 {
		return
	}
	var names []string
	for _, game := range c.Games {
		names = append(names, game.Maps...)
	}
	if missing := c.game.MissingMaps(names); len(missing) > 0 {
		c.add(Warning, "maps", "correct the maps of [[server.game]], or install them",
			"the lobby offers maps that are not in the game's Maps folder: %s", strings.Join(missing, ", "))
	}
}

// checkVotes is silent where the bridge is configured but was never installed, as init leaves it.
func (c *serverCheck) checkVotes() {
	if c.game == nil || c.BridgeListen == "" || !c.bridge && !c.mutatorLogged && !c.bridgeInstalled() {
		return
	}
	if names := c.game.VotesWithoutBridge(); len(names) > 0 {
		c.add(Warning, bridgeArea, "add "+bridge.Mutator+" to the Mutators of each such GameConfig in [xVoting.xVotingHandler]",
			"a vote unloads it, because the Mutators of %d map vote entries leave it out: %s", len(names), strings.Join(names, ", "))
	}
}

func (c *serverCheck) listFeatures() {
	say := func(works bool, what, without string) {
		if works {
			c.add(OK, "gives", "", "%s", public(what))
		} else {
			c.add(Note, "lacks", "", "%s: %s", public(what), public(without))
		}
	}
	say(c.logs, "scores, ranks and pages", "needs the stats logs")
	say(c.webAdmin || c.bridge, "bots fitted to the teams", "needs WebAdmin or the bridge")
	say(c.webAdmin || c.bridge, "!commands in chat", "needs WebAdmin or the bridge")
	say(c.bridge, "mutate commands, and players moved before the start", "needs the bridge")
	if c.webAdmin && !c.bridge && c.swapsRefused {
		c.add(Warning, "teams", "set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge",
			"the game does not let players swap teams, so fair teams cannot be announced")
	}
}

package doctor

import (
	"context"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
)

// exam is the check of one server.
type exam struct {
	Section
	config.Server
	web            config.Web
	running, probe bool

	logs, webAdmin, bridge bool        // each works
	game                   *setup.Game // nil where its ini is unknown
	mutatorLogged          bool        // the newest log lists the bridge
	swapsRefused           bool
}

func (e *exam) examine(ctx context.Context, server config.Server) {
	var err error
	if e.Server, err = server.WithSecrets(); err != nil {
		e.add(Fault, "secrets", "correct webadmin_password or bridge_secret, or set the variable that it names", "%v", err)
		return
	}
	e.checkIni()
	e.checkLogs()
	e.checkWebAdmin(ctx)
	e.checkBridge(ctx)
	e.sumUp()
}

func (e *exam) checkIni() {
	const area = "ini"
	if e.UT2004Dir == "" {
		e.add(Note, area, "", "not checked: set ut2004_dir to the game's folder")
		return
	}
	game, err := setup.Open(e.UT2004Dir)
	if err != nil {
		e.add(Fault, area, "correct ut2004_dir", "%v", err)
		return
	}
	e.game = game
	missing := game.Missing("<your webadmin_password>")
	for _, line := range missing {
		e.add(Warning, area, "", "[%s] lacks %s", public(line.Section), public(line.String()))
	}
	if len(missing) > 0 {
		e.Findings[len(e.Findings)-1].Mend = "unless the command line sets these, stop the server and run `fairfrag init UT2004_DIR --apply`"
	} else {
		e.add(OK, area, "", "%s lacks nothing", game.IniPath)
	}
	for _, warning := range game.Warnings() {
		e.add(Warning, "mutators", "", "%s", public(warning))
	}
	e.swapsRefused = !game.PlayersCanSwitch()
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
	say(e.webAdmin, "!commands in chat", "needs WebAdmin")
	say(e.bridge, "mutate commands, and players moved before the start", "needs the bridge")
	if e.webAdmin && !e.bridge && e.swapsRefused {
		e.add(Warning, "teams", "set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge",
			"the game does not let players swap teams, so fair teams cannot be announced")
	}
}

package doctor

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/webadmin"
)

const webAdminArea = "WebAdmin"

func (c *serverCheck) checkWebAdmin(ctx context.Context) {
	if c.WebAdminURL == "" {
		c.add(Note, webAdminArea, "", "no webadmin_url")
		return
	}
	client, err := webadmin.New(c.WebAdmin())
	var roster webadmin.Roster
	if err == nil {
		roster, err = client.Players(ctx)
	}
	if err != nil {
		c.add(Fault, webAdminArea, webAdminAdvice(err, "Xp (the players page)"), "%v", err)
		return
	}
	c.add(OK, webAdminArea, "", "the password works, and the players page reads: %s in %s, %d listed", roster.Game, roster.Map, len(roster.Players))
	if _, err := client.Messages(ctx); err != nil {
		c.add(Fault, webAdminArea, webAdminAdvice(err, "Xc (the console)"), "the console log: %v", err)
		return
	}
	c.webAdmin = true

	switch setting, err := client.Ask(ctx, "get UnrealGame.TeamGame bPlayersBalanceTeams"); {
	case errors.Is(err, webadmin.ErrDenied):
		c.add(Warning, webAdminArea, "give the account the Ms right", "the account may not use get and set, so bots keep the game's difficulty")
	case err != nil:
		c.add(Warning, webAdminArea, "", "the console did not answer a get: %v", err)
	default:
		c.add(OK, webAdminArea, "", "the console answers, and the account has the rights that are needed")
		c.swapsRefused = c.swapsRefused || strings.EqualFold(strings.TrimSpace(setting), "true")
	}
	if slices.ContainsFunc(roster.Players, func(p webadmin.Player) bool { return !p.Bot && p.GlobalID == "" }) {
		c.add(Warning, webAdminArea, "set bBanByID=True in [Engine.AccessControl]", "the page shows no Global IDs, so players are known by name alone")
	}
	if roster.TeamGame && slices.ContainsFunc(roster.Players, func(p webadmin.Player) bool { return !p.Spectator && p.Team == webadmin.NoTeam }) {
		c.add(Warning, webAdminArea, "if the game has only red and blue, set Language=int in [Engine.Engine], or install the bridge",
			"the page names a team's colour in a way that is not known here")
	}
	if c.probe {
		c.probeConsole(ctx, client, roster)
	}
}

func webAdminAdvice(err error, right string) string {
	switch {
	case errors.Is(err, webadmin.ErrPassword):
		return "set webadmin_password to the AdminPassword of [Engine.AccessControl], or of the server's command line"
	case errors.Is(err, webadmin.ErrDenied):
		return "give the account the right " + right
	case errors.Is(err, webadmin.ErrMapChanging), errors.Is(err, webadmin.ErrCutOff):
		return "try again in a few seconds"
	case errors.Is(err, webadmin.ErrUnknownPage), errors.Is(err, webadmin.ErrTooLarge):
		return "check that webadmin_url ends in the ApplicationPaths[0] of [UWeb.WebServer], usually /ServerAdmin, and that WebAdmin has a stock skin"
	}
	return "start the server, with bEnabled=True in [UWeb.WebServer] and its ListenPort in webadmin_url"
}

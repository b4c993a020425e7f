package ut2k4

import (
	"context"
	"errors"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// consoleAnswer is what the console said to a question.
type consoleAnswer int8

const (
	notAsked consoleAnswer = iota
	yes
	no
)

// askConsole reads the game's variables that neither the players page nor the log shows reliably.
func (w *webAdminLink) askConsole(ctx context.Context, r referee.Roster, log statslog.Live) (err error) {
	m := &w.current
	ask := func(question, yesWord string) consoleAnswer {
		if w.opts.DryRun || m.consoleNameTaken() {
			return no
		}
		var reply string
		reply, err = w.client.Ask(ctx, question)
		if errors.Is(err, webadmin.ErrNoAnswer) || errors.Is(err, webadmin.ErrDenied) {
			err = nil
		}
		switch {
		case err != nil:
			return notAsked
		case strings.HasSuffix(strings.ToLower(strings.TrimSpace(reply)), yesWord):
			return yes
		}
		return no
	}
	switch setting := strings.ToLower(log.Settings.Get("PlayersBalanceTeams")); {
	case setting == "false":
		m.freeSwitch = yes
	case setting != "":
		m.freeSwitch = no
	case m.freeSwitch == notAsked && len(r.Humans()) > 1:
		m.freeSwitch = ask("get UnrealGame.TeamGame bPlayersBalanceTeams", "false")
	}
	if err == nil && !m.notVsBots && m.vsBotsOff == notAsked && len(r.Humans()) > 0 {
		m.vsBotsOff = ask("getall UnrealGame.DeathMatch bPlayersVsBots", "false")
	}
	if err == nil && (log.GameClass == "" || statslog.MayWarmUp(log.GameClass, log.Mutators)) && m.started && m.warmUp != no && r.TeamGame {
		m.warmUp = ask("getall UTComp_Warmup bInWarmup", "true")
	}
	return err
}

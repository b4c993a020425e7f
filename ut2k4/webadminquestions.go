package ut2k4

import (
	"context"
	"errors"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// answer is what the console said to a question.
type answer int8

const (
	notAsked answer = iota
	yes
	no
)

// askConsole finds out what neither the page nor the log says for sure.
func (w *webAdminLink) askConsole(ctx context.Context, r referee.Roster, log statslog.Live) (err error) {
	m := &w.current
	ask := func(question, yesWord string) answer {
		if w.opts.DryRun || m.impostor() {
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
		m.free = yes
	case setting != "":
		m.free = no
	case m.free == notAsked && len(r.Humans()) > 1:
		m.free = ask("get UnrealGame.TeamGame bPlayersBalanceTeams", "false")
	}
	if err == nil && !m.mixed && m.noVsBots == notAsked && len(r.Humans()) > 0 {
		m.noVsBots = ask("getall UnrealGame.DeathMatch bPlayersVsBots", "false")
	}
	if err == nil && (log.GameClass == "" || statslog.MayWarmUp(log.GameClass, log.Mutators)) && m.started && m.warmUp != no && r.TeamGame {
		m.warmUp = ask("getall UTComp_Warmup bInWarmup", "true")
	}
	return err
}

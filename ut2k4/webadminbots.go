package ut2k4

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/webadmin"
)

// botStep is one console command towards the wanted bots. The console cannot pick a bot or a team,
// so each step is checked against the next roster.
type botStep struct {
	kill int // how many bots to remove, whichever the game picks
	add  balancer.Bot
}

func nextBotStep(r referee.Roster, want []balancer.Bot) (botStep, bool) {
	bots := r.Bots()
	surplus, missing := diffBots(bots, want)
	switch {
	case len(surplus) == len(bots) && len(bots) > 0:
		return botStep{kill: len(bots)}, true
	case len(surplus) > 0:
		return botStep{kill: 1}, true
	}
	// A new bot joins the smaller team, blue on a tie (TeamGame.GetBotTeam). Killbots takes the newest,
	// so the strong bot, which changes most often, comes last.
	team := balancer.Blue
	if referee.OnTeam(r.Players, balancer.Red) < referee.OnTeam(r.Players, balancer.Blue) {
		team = balancer.Red
	}
	i := slices.IndexFunc(missing, func(bot balancer.Bot) bool { return bot.Team == team })
	if i < 0 {
		return botStep{}, false
	}
	return botStep{add: missing[i]}, true
}

func (s botStep) String() string {
	if s.kill > 0 {
		return fmt.Sprintf("remove %d of the bots", s.kill)
	}
	return describeNewBot(s.add)
}

// turnGameBotsOff sets MinPlayers to 0 for this map, as killbots does where there is no bot. The game would
// otherwise start with bots of its own, each of which costs its team a point to remove in team deathmatch.
func (w *webAdminLink) turnGameBotsOff(ctx context.Context, version int) error {
	m := &w.current
	if m.gameBotsOff || m.started || !m.notVsBots || !w.allowOrder(&w.gate, version, "", "keep the game's own bots out") {
		return nil
	}
	m.gameBotsOff = true
	return w.client.Command(ctx, "killbots 0")
}

// fitBots takes one step towards the wanted bots, and reports whether it sent a command.
func (w *webAdminLink) fitBots(ctx context.Context, r referee.Roster, want []balancer.Bot, version int) (bool, error) {
	if w.current.setDenied {
		want = slices.Clone(want)
		for i := range want {
			want[i].Difficulty = referee.UnknownDifficulty // so that no bot is replaced by one just like it
		}
	}
	step, needed := nextBotStep(r, want)
	sizes := fmt.Sprint(referee.OnTeam(r.Players, balancer.Red), referee.OnTeam(r.Players, balancer.Blue))
	if !needed || !w.allowOrder(&w.gate, version, sizes, step.String()) {
		return false, nil
	}
	w.updateStatus(func(status *Status) { status.BotOrders++ })
	if step.kill > 0 {
		return true, w.client.Command(ctx, fmt.Sprint("killbots ", step.kill))
	}
	if w.current.difficulty != step.add.Difficulty {
		err := w.client.Command(ctx, fmt.Sprint("set UnrealGame.DeathMatch AdjustedDifficulty ", step.add.Difficulty))
		switch {
		case errors.Is(err, webadmin.ErrDenied):
			w.warnOnce("WebAdmin: the account lacks the Ms right, so bots keep the game's difficulty")
			w.current.setDenied = true
		case err != nil:
			return true, err
		default:
			w.current.difficulty = step.add.Difficulty
		}
	}
	return true, w.client.Command(ctx, "addbots 1")
}

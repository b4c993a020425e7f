package ut2k4

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks/rating"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// offerCutoff is how long before the time limit the last switch is offered. Answering and dying take about a minute,
// and the mutator moves nobody in the last two.
const offerCutoff = 3 * time.Minute

// oneLifeGameTypes are the team games in which the mutator switches players only between rounds.
var oneLifeGameTypes = []string{"TAM", "Freon", "UTComp_ClanArena"}

// BridgeOrders translates those of the referee's orders that change the roster into the mutator's. summary describes them for the log.
func BridgeOrders(o referee.Orders, r referee.Roster) (plan []bridge.Order, summary string) {
	var words []string
	add := func(order bridge.Order, word string) { plan, words = append(plan, order), append(words, word) }
	for _, m := range o.Moves {
		add(bridge.Move(m.Player.ID, m.To), fmt.Sprintf("move %s to %s", m.Player.Name, m.To))
	}
	for _, m := range o.Switches {
		add(bridge.Switch(m.Player.ID, m.To), fmt.Sprintf("switch %s to %s at their next death", m.Player.Name, m.To))
	}
	for _, p := range o.Cancels {
		add(bridge.Cancel(p.ID), "cancel the switch of "+p.Name)
	}
	for _, q := range o.Questions {
		add(bridge.Ask(q.To.ID, referee.AnswerTime, q.Text), "ask "+q.To.Name+" to switch")
	}
	if o.FitBots {
		surplus, missing := diffBots(r.Bots(), o.Bots)
		for _, bot := range surplus {
			i := slices.IndexFunc(missing, func(want balancer.Bot) bool { return want.Team == bot.Team })
			if i < 0 {
				add(bridge.DropBot(bot.ID), "remove bot "+bot.Name)
				continue
			}
			add(bridge.SetBot(bot.ID, missing[i].Difficulty), fmt.Sprintf("make bot %s %s", bot.Name, balancer.DifficultyName(missing[i].Difficulty)))
			missing = slices.Delete(missing, i, i+1)
		}
		for _, bot := range missing {
			add(bridge.AddBot(bot.Team, bot.Difficulty), describeNewBot(bot))
		}
	}
	return plan, strings.Join(words, ", ")
}

// RosterOf converts a mutator's State for the referee. The caller fills in each player's Standing, and BotWorth.
// outdated is the result of [bridge.Conn.Outdated].
func RosterOf(state bridge.State, outdated bool) referee.Roster {
	gameType := statslog.GameTypeOf(text.Plain(state.GameClass))
	// Clan Arena's clock is that of a short round, and says nothing of when the match ends.
	timed := state.TimeLimit >= offerCutoff
	r := referee.Roster{
		Can:   referee.Abilities{Move: true, Switch: !outdated, AdjustBots: true},
		Phase: Phase(state.Phase), Map: text.Plain(state.Map), GameType: gameType.Name, Unranked: !gameType.Ranked,
		TeamGame: state.TeamGame, VsBots: state.VsBots, FreeSwitch: state.FreeSwitch, TimeLeft: state.TimeLeft,
		HasScores: state.TeamGame, OneLife: slices.Contains(oneLifeGameTypes, gameType.Name),
		// An outdated mutator never reports CanSwitch. It sends no clock either, so the end may always be near.
		EndIsNear: !state.CanSwitch || timed && state.TimeLeft < offerCutoff,
		Players:   make([]referee.Player, len(state.Players)),
	}
	if r.Phase != Waiting { // a warm-up's points say nothing of the match
		r.Progress = rating.Progress{
			Scores:  [2]float64{float64(state.TeamScores[0]), float64(state.TeamScores[1])},
			Seconds: state.Played.Seconds() * gameSpeed, Goal: float64(state.GoalScore),
		}
		if timed && r.GameType != "ONS" && r.GameType != "AS" { // there the limit only ends a round
			r.Progress.TimeLimit = state.TimeLimit.Seconds() * gameSpeed
		}
	}
	for i, p := range state.Players {
		r.Players[i] = referee.Player{
			ID: p.ID, Name: text.Plain(p.Name), Key: parseHash(p.Key), GlobalID: parseHash(p.GlobalID), Team: p.Team, Score: float64(p.Score),
			Bot: p.Bot, Difficulty: p.Difficulty, Spectator: p.Spectator, Movable: p.Movable, Carrier: p.Carrier,
			Asked: p.Answer == bridge.Unanswered, Agreed: p.Answer == bridge.Yes, Declined: p.Answer == bridge.No,
			Switching: p.Switching, Switched: p.Switched,
		}
	}
	return r
}

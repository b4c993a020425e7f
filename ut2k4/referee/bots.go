package referee

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// MaxHeadCount is the game's limit on players and bots together (DeathMatch.AddBots).
const MaxHeadCount = 32

// wantedBots returns every bot that the teams should have. An empty server needs none.
func wantedBots(s situation) []balancer.Bot {
	if len(s.humans) == 0 {
		return nil
	}
	bots := balancer.FitBots(s.balancerPlayers(s.humans), s.settings)
	return bots[:min(len(bots), max(0, MaxHeadCount-len(s.humans)))]
}

// reuseBots returns bots as many and about as strong on each team as the wanted ones, and keeps as many of the present ones
// as that allows. Replacing a bot disturbs the game, and in team deathmatch it costs the bot's team a point.
func reuseBots(present []Player, wanted []balancer.Bot) (bots []balancer.Bot) {
	// The oldest are kept, because the game removes the newest first.
	present = slices.SortedFunc(slices.Values(present), func(a, b Player) int { return a.ID - b.ID })
	for _, team := range Teams {
		var count, total int // of the bots that are still to pick: their number, and the sum of their difficulties
		for _, bot := range wanted {
			if bot.Team == team {
				count, total = count+1, total+bot.Difficulty
			}
		}
		for _, bot := range present {
			if bot.Team != team {
				continue
			}
			// The bots after this one must be able to bring the sum within one step of the total.
			rest := total - bot.Difficulty
			if count == 0 || bot.Difficulty == UnknownDifficulty || rest < -1 || rest > (count-1)*balancer.MaxDifficulty+1 {
				break
			}
			bots, count, total = append(bots, balancer.Bot{Team: team, Difficulty: bot.Difficulty}), count-1, rest
		}
		for ; count > 0; count-- {
			difficulty := min(max(total/count, 0), balancer.MaxDifficulty)
			bots, total = append(bots, balancer.Bot{Team: team, Difficulty: difficulty}), total-difficulty
		}
	}
	return bots
}

// participants returns everyone who plays, and gives each bot a Standing.
// If planned is true, it lists the wanted bots in place of those that are there.
func participants(s situation, planned bool) []Player {
	all := s.Filter(func(p Player) bool { return !p.Spectator })
	if planned {
		all = slices.Clone(s.humans)
		for _, bot := range wantedBots(s) {
			all = append(all, Player{Name: "Bot", Bot: true, Team: bot.Team, Difficulty: bot.Difficulty})
		}
	}
	for i, p := range all {
		if p.Bot && s.TeamGame {
			all[i].Standing.Estimate = s.BotWorth.Estimate(p.Difficulty)
			all[i].Standing.Skill = listedSkill(s, all[i])
		}
	}
	return all
}

// listedSkill returns the average score that a bot is shown with. Where bots are fitted by rating,
// that is its rating converted at the humans' ratio of score to rating.
func listedSkill(s situation, bot Player) float64 {
	if !s.settings.Rated() {
		return balancer.BotSkill(bot.Difficulty, s.balancerPlayers(s.humans), s.settings)
	}
	var skills, ratings float64
	for _, p := range s.humans {
		skills, ratings = skills+p.Standing.Skill, ratings+p.Standing.Estimate.Value
	}
	return math.Round(10*bot.Standing.Estimate.Value*skills/max(ratings, 1)) / 10
}

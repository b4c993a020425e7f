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

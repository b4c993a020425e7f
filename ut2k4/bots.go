package ut2k4

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// maxHeadCount is the game's limit on players and bots together (DeathMatch.AddBots).
const maxHeadCount = 32

// wantedBots returns every bot that these humans should have. An empty server needs none.
func wantedBots(humans []player, s balancer.Settings) []balancer.Bot {
	if len(humans) == 0 {
		return nil
	}
	s.MinPlayersPerTeam = min(s.MinPlayersPerTeam, maxHeadCount/2)
	bots := balancer.FitBots(weigh(humans, measureOf(s.Strategy)), s)
	return bots[:min(len(bots), max(0, maxHeadCount-len(humans)))]
}

// botChanges compares the bots that are with those that should be. The missing come weakest first.
// Of the surplus, any who carry a flag come first, so that they are the last to be dropped.
func botChanges(have []player, want []balancer.Bot) (surplus []player, missing []balancer.Bot) {
	have, missing = slices.Clone(have), slices.Clone(want)
	slices.SortStableFunc(have, func(a, b player) int {
		return cmp.Compare(dispensable(a), dispensable(b))
	})
	for _, bot := range have {
		i := slices.IndexFunc(missing, func(w balancer.Bot) bool { return w.Team == bot.team && w.Difficulty == bot.difficulty })
		if i < 0 {
			surplus = append(surplus, bot)
		} else {
			missing = slices.Delete(missing, i, i+1)
		}
	}
	slices.SortStableFunc(missing, func(a, b balancer.Bot) int { return a.Difficulty - b.Difficulty })
	return surplus, missing
}

func dispensable(bot player) int {
	if bot.carrier {
		return 0
	}
	return 1
}

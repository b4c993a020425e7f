package ut2k4

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// diffBots compares the present bots with the wanted ones. It returns the missing ones weakest first, and the surplus
// with any flag carrier first, so that a caller who changes some of the surplus and removes the rest keeps the carrier.
func diffBots(have []referee.Player, want []balancer.Bot) (surplus []referee.Player, missing []balancer.Bot) {
	have, missing = slices.Clone(have), slices.Clone(want)
	slices.SortStableFunc(have, func(a, b referee.Player) int { return cmp.Compare(removalRank(a), removalRank(b)) })
	for _, bot := range have {
		i := slices.IndexFunc(missing, func(w balancer.Bot) bool { return w.Team == bot.Team && w.Difficulty == bot.Difficulty })
		if i < 0 {
			surplus = append(surplus, bot)
		} else {
			missing = slices.Delete(missing, i, i+1)
		}
	}
	slices.SortStableFunc(missing, func(a, b balancer.Bot) int { return a.Difficulty - b.Difficulty })
	return surplus, missing
}

func removalRank(bot referee.Player) int {
	if bot.Carrier {
		return 0
	}
	return 1
}

func describeNewBot(bot balancer.Bot) string {
	if bot.Difficulty == referee.UnknownDifficulty {
		return fmt.Sprintf("add a %s bot", bot.Team)
	}
	return fmt.Sprintf("add a %s bot (%s)", bot.Team, balancer.DifficultyName(bot.Difficulty))
}

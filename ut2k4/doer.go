package ut2k4

import (
	"fmt"

	"github.com/fairfrag/fairfrag/balancer"
)

// doer is what a link remembers of the changes that it has made, or in a dry run would have.
type doer struct {
	patience  patience
	rehearsed string
}

// may logs a change to the game, and says whether to go ahead with it.
// situation tells apart changes that have the same summary, such as one bot after another.
func (s *Sidecar) may(d *doer, changes int, situation, summary string) bool {
	if s.opts.DryRun {
		if summary != d.rehearsed {
			s.opts.Log.Info().Msg("would " + summary)
		}
		d.rehearsed = summary
		return false
	}
	ok, gaveUp := d.patience.allow(s.now(), changes, situation+summary)
	if gaveUp {
		s.warnOnce("orders for teams or bots have no lasting effect, so they pause until the players change: " +
			"does another mutator manage them? See `fairfrag doctor`")
	}
	s.opts.Log.Debug().Bool("sent", ok).Msg(summary)
	return ok
}

func describeNewBot(bot balancer.Bot) string {
	if bot.Difficulty == unknownDifficulty {
		return fmt.Sprintf("add a %s bot", bot.Team)
	}
	return fmt.Sprintf("add a %s bot (%s)", bot.Team, balancer.DifficultyName(bot.Difficulty))
}

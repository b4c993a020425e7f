package statslog

import (
	"cmp"
	"fmt"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/match"
)

// Rules decide which matches and players count. The seconds are game seconds from the start of play.
type Rules struct {
	MinPlaySeconds  float64   // a player must play this long, or half the match if that is less
	MinMatchSeconds float64   // a match that was cut short must have lasted this long
	Now             time.Time // a log dated after this is not counted; zero stands for the present
}

// NotCounted is the error for a readable log that holds no ranked match. Its text says why.
type NotCounted = match.NotCounted

// ErrFuture is wrapped by the error for a log that is dated in the future.
const ErrFuture = match.ErrFuture

// Revision rises whenever this package gives another result for the same log than it did before.
const Revision = match.Revision

// GameType is what a game class says about its matches: a short Name such as "CTF", whether it has Teams, and whether it is Ranked.
type GameType = match.GameType

// GameTypeOf describes a game class such as "XGame.xCTFGame". An unknown one is named after its class,
// and Teams is a guess from that name; a Log improves on it with what the server reports.
func GameTypeOf(class string) GameType { return match.GameTypeOf(class) }

// MayWarmUp reports whether a server with this game class and these mutators may run UTComp's warm-up, which starts the match twice.
func MayWarmUp(gameClass string, mutators []string) bool { return match.MayWarmUp(gameClass, mutators) }

// InFuture reports whether the log's date is later than now in every time zone, so that a wrong zone loses no match.
func (l *Log) InFuture(now time.Time) bool {
	const furthestAhead = 15 * time.Hour // of UTC, with an hour to spare
	return l.sync().Game.WallClock.After(now.Add(furthestAhead))
}

// Result returns the match as the scoreboard had it. A log that has not Ended is treated as that of a crashed server.
// The error is or wraps NotCounted where there is nothing to store.
func (l *Log) Result(rules Rules) (ranks.Result, error) {
	m := l.sync()
	switch {
	case l.err != nil:
		return ranks.Result{}, l.err
	case l.InFuture(cmp.Or(rules.Now, time.Now())):
		return ranks.Result{}, fmt.Errorf("%w (%s); check the game server's clock", ErrFuture, m.Game.WallClock.Format(time.DateTime))
	}
	return m.Result(rules.MinPlaySeconds, rules.MinMatchSeconds)
}

// Withdrawal takes the error of Result. If the first release of fairfrag may have counted this log nonetheless,
// it returns a result that is Withdrawn, which makes the store void that match. Otherwise it returns the zero result.
func (l *Log) Withdrawal(err error) ranks.Result { return l.sync().Withdrawal(err) }

// Damage lists the first hundred places where the log is damaged. The result lacks only what those lines held.
// What it says about the last few lines can change as more are written.
func (l *Log) Damage() []*LineError {
	all := l.sync().Damage.List()
	errs := make([]*LineError, len(all))
	for i := range errs {
		errs[i] = &LineError{Line: all[i].From, Err: fmt.Errorf("%w: %s", ErrDamaged, all[i].Cause)}
	}
	return errs
}

// OrderDiffers compares the rebuilt scores with the order of the players on the EG line. They differ where a mod gives
// points that it does not log. Nothing is checked where the scores are exact, or fewer than two players are listed.
func (l *Log) OrderDiffers() (differs, checked bool) { return l.sync().OrderDiffers() }

package bench

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// During play the daemon has little to do but read the log, so a game advances in long steps. From the end of one match
// until the next is under way, teams are made, so it takes short steps and gives the daemon time to answer.
const (
	longStep  = 20 * time.Second
	shortStep = 5 * time.Second
	stepPause = 6 * time.Millisecond // of real time
)

// game is one simulated server, run faster than real time.
type game struct {
	*sim.Server
	age        time.Duration
	underWay   int // steps since the match began
	inLongStep atomic.Bool
	commanded  int
}

// dialer refuses during a long step, which is longer than the mutator waits for an answer.
func (g *game) dialer(address string) func(context.Context) (net.Conn, error) {
	dial := sim.DialTCP(address)
	return func(ctx context.Context) (net.Conn, error) {
		if g.inLongStep.Load() {
			return nil, errors.New("in a long step")
		}
		return dial(ctx)
	}
}

func (g *game) playUntil(age time.Duration) {
	for g.age < age {
		state := g.State()
		if g.underWay++; state.Phase != sim.Playing {
			g.underWay = 0
		}
		if g.underWay == 1 && len(state.Roster) > 0 {
			g.command(state.Roster[0].Name)
		}
		by := shortStep
		if g.inLongStep.Store(g.underWay > 2); g.inLongStep.Load() {
			by = longStep
		} else {
			time.Sleep(stepPause)
		}
		g.Advance(by)
		g.age += by
	}
	g.TakeEvents()
}

func (g *game) command(name string) {
	commands := []string{"ranks", "skills", "teams"}
	command := commands[g.commanded%len(commands)]
	g.commanded++
	g.Mutate(name, command)
	g.Say(name, "!"+command)
}

package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/webadmin"
)

const (
	probeArea = "probe"
	reportIt  = "please report this, with the output of `fairfrag doctor --probe --report`"
)

// probeConsole tries the console commands that the engine's closed source implements.
func (c *serverCheck) probeConsole(ctx context.Context, client *webadmin.Client, roster webadmin.Roster) {
	if slices.ContainsFunc(roster.Players, func(p webadmin.Player) bool { return !p.Bot }) {
		c.add(Fault, probeArea, "try again when nobody is on the server", "not run: the server is not empty")
		return
	}
	ctx = context.WithoutCancel(ctx) // every change is undone, even after Ctrl-C
	console := console{ctx, client}
	for _, check := range []struct {
		claim public
		try   func() error
	}{
		{"getall reads live objects", func() error { _, err := console.live("bGameEnded"); return err }},
		{"set changes the difficulty of new bots", console.tryDifficulty},
		{"addbots and killbots reach the game", func() error { return console.tryBots(roster.MinPlayers) }},
		{"a | or an accent in a say line stays text", console.trySay},
	} {
		var skip skipped
		switch err := check.try(); {
		case err == nil:
			c.add(OK, probeArea, "", "%s", check.claim)
		case errors.As(err, &skip):
			c.add(Note, probeArea, "", "not tried whether %s: %v", check.claim, public(skip))
		default:
			c.add(Fault, probeArea, reportIt, "could not confirm that %s: %v", check.claim, err)
		}
	}
}

// skipped is an error that says why a check could not be made safely.
type skipped string

func (s skipped) Error() string { return string(s) }

// checkError is an error that says what a check found wrong. It holds no text from the server, so a bug report may show it.
type checkError string

func (o checkError) Error() string { return string(o) }

type console struct {
	ctx    context.Context
	client *webadmin.Client
}

// live returns the value of a variable of the running game.
func (c console) live(variable string) (string, error) {
	answer, err := c.client.Ask(c.ctx, "getall DeathMatch "+variable)
	if err != nil {
		return "", err
	}
	_, value, found := strings.Cut(answer, "=")
	if !found {
		return "", fmt.Errorf("%w: %q", checkError("the console's answer holds no value"), answer)
	}
	return strings.TrimSpace(value), nil
}

func (c console) difficulty() (float64, error) {
	value, err := c.live("AdjustedDifficulty")
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(value, 64)
}

func (c console) setDifficulty(to float64) error {
	if err := c.client.Command(c.ctx, fmt.Sprint("set UnrealGame.DeathMatch AdjustedDifficulty ", to)); err != nil {
		return err
	}
	got, err := c.difficulty()
	if err == nil && got != to {
		err = checkError(fmt.Sprintf("it is %v after setting it to %v", got, to))
	}
	return err
}

func (c console) tryDifficulty() error {
	before, err := c.difficulty()
	if err != nil {
		return skipped("the present value cannot be read, to put it back")
	}
	err = errors.Join(c.setDifficulty(float64((int(before)+1)%8)), c.setDifficulty(before))
	if errors.Is(err, webadmin.ErrDenied) {
		return skipped("the account lacks the Ms right")
	}
	return err
}

// tryBots checks addbots and killbots by their effect on MinPlayers, because no bot spawns before the start.
func (c console) tryBots(before int) error {
	if vsBots, _ := c.live("bPlayersVsBots"); before < 0 || !strings.EqualFold(vsBots, "false") {
		return skipped("MinPlayers could not be put back, or killbots could end a VsBots game")
	}
	expect := func(command string, holds func(minPlayers int) bool) error {
		if err := c.client.Command(c.ctx, command); err != nil {
			return err
		}
		roster, err := c.client.Players(c.ctx)
		if err == nil && !holds(roster.MinPlayers) {
			err = checkError(fmt.Sprintf("MinPlayers was %d at first, and is %d after %s", before, roster.MinPlayers, command))
		}
		return err
	}
	if err := expect("addbots 1", func(n int) bool { return n > before || n == 32 }); err != nil {
		return err
	}
	if err := expect("killbots 0", func(n int) bool { return n == 0 }); err != nil {
		return err
	}
	return expect(fmt.Sprint("addbots ", before), func(n int) bool { return n == before })
}

func (c console) trySay() error {
	const line = "fairfrag probe é|get Engine.GameInfo GameName"
	if err := c.client.Say(c.ctx, line); err != nil {
		return err
	}
	log, err := c.client.Messages(c.ctx)
	if err == nil && (len(log) == 0 || log[len(log)-1] != webadmin.Message{Text: line}) {
		err = checkError("the line did not come back as it was sent")
	}
	return err
}

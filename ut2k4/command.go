package ut2k4

import (
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// commandWords are the commands that players can give.
var commandWords = []string{"teams", "balance", "skills", "rank", "ranks", "claim", "help"}

// command is one thing that a player asked for.
type command struct {
	word     string
	argument string
	asker    player
	admin    bool // only the bridge can tell
	private  bool
	// ambiguous is true where chat cannot tell the asker from another: names can differ by an unprintable character alone.
	ambiguous bool
}

// parseCommand reads what follows "mutate" or "!".
func parseCommand(text string) (command, bool) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return command{}, false
	}
	c := command{word: strings.ToLower(words[0]), argument: strings.Join(words[1:], " ")}
	return c, slices.Contains(commandWords, c.word)
}

// parseChat reads a line of chat, which is a command if it starts with "!" or "mutate".
func parseChat(text string) (command, bool) {
	text = strings.TrimSpace(text)
	if rest, ok := strings.CutPrefix(text, "!"); ok {
		return parseCommand(rest)
	}
	if first, rest, _ := strings.Cut(text, " "); strings.EqualFold(first, "mutate") {
		return parseCommand(rest)
	}
	return command{}, false
}

// A player can try every command at once, and is then slowed: more so where everyone has to read the answers.
const (
	commandBurst = 8
	privateEvery = 2 * time.Second
	publicEvery  = 15 * time.Second
)

// throttle slows each player who gives too many commands, and nobody else.
type throttle map[throttleKey]*allowance

type throttleKey struct {
	player  int
	private bool
}

type allowance struct {
	*rate.Limiter
	warned bool
}

// allow says whether to answer. warn is true for the first of a run of refusals.
func (t throttle) allow(now time.Time, c command) (ok, warn bool) {
	maps.DeleteFunc(t, func(_ throttleKey, a *allowance) bool { return a.TokensAt(now) >= commandBurst })
	key := throttleKey{c.asker.id, c.private}
	if t[key] == nil {
		every := publicEvery
		if c.private {
			every = privateEvery
		}
		t[key] = &allowance{Limiter: rate.NewLimiter(rate.Every(every), commandBurst)}
	}
	a := t[key]
	ok = a.AllowN(now, 1)
	warn, a.warned = !ok && !a.warned, !ok
	return ok, warn
}

package bridge

import (
	"fmt"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Order is one instruction to the mutator, as a line of the protocol.
type Order string

func order(tag string, fields ...any) Order {
	var line strings.Builder
	line.WriteString(tag)
	for _, field := range fields {
		line.WriteString("\t" + escape(fmt.Sprint(field)))
	}
	return Order(line.String())
}

// Move puts a Movable player on a team at once. The mutator ignores it for anyone else.
func Move(player int, to balancer.Team) Order { return order("MOVE", player, to.Index()) }

// Hold keeps the match from starting for so many game seconds from now.
func Hold(seconds float64) Order { return order("HOLD", fmt.Sprintf("%.1f", seconds)) }

// OwnBots stops the game adding and removing bots until the link closes. It must precede any order for a bot.
const OwnBots Order = "OWNBOTS"

// AddBot adds a bot to a running match.
func AddBot(to balancer.Team, difficulty int) Order { return order("ADDBOT", to.Index(), difficulty) }

// SetBot changes the difficulty of a bot, living or dead.
func SetBot(bot, difficulty int) Order { return order("SETBOT", bot, difficulty) }

// DropBot removes a bot. The mutator ignores it for a human.
func DropBot(bot int) Order { return order("DROPBOT", bot) }

// Tell shows a line to one player. It does not count towards the server's limit on chat.
func Tell(player int, text string) Order { return order("TELL", player, text) }

// The orders below need revision 2.

// FreeBots undoes OwnBots: the game keeps to the admin's MinPlayers again.
const FreeBots Order = "FREEBOTS"

// Show is Tell, and also puts the line in the middle of the player's screen for a few seconds.
func Show(player int, text string) Order { return order("SHOW", player, text) }

// HearChat has the mutator forward the lines of chat that start with "!" and a command word,
// or with one of the plain words. Everyone still sees them.
func HearChat(plain ...string) Order { return order("CHAT", strings.Join(plain, " ")) }

// Ask shows a question as Show does, and again if the player dies while it is open. It stays open for a minute at most.
// The reply appears as their [Answer]. The mutator does not ask someone who has said no or has Switched.
func Ask(player int, open time.Duration, question string) Order {
	return order("ASK", player, int(open.Seconds()), question)
}

// Switch puts a player on a team at their next death or between rounds, at no cost to them.
// The mutator drops the order if the link closes, or if it may not carry it out: see [State.CanSwitch] and [Answer].
//
// A swap is two of these. Without OwnBots, a player joins a team that is not the smaller only together with one who leaves it.
// With OwnBots they go alone, and the mutator fills a team with bots if it is still short by two after 20 seconds.
func Switch(player int, to balancer.Team) Order { return order("SWITCH", player, to.Index()) }

// Cancel withdraws a player's open question and their Switch.
func Cancel(player int) Order { return order("CANCEL", player) }

// Travel takes the server to a game class, such as "XGame.xCTFGame", and a map, and keeps its mutators.
// The mutator ignores it if the server lacks either.
func Travel(gameClass, mapName string) Order { return order("TRAVEL", gameClass, mapName) }

// Package bridge is the link to the FairFrag mutator: its UnrealScript source, and the Go end of its connection.
// docs/bridge.md describes the protocol.
package bridge

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

const protocolVersion = "1"

// Team is a side as the game numbers it.
type Team int

// The sides.
const (
	NoTeam Team = -1
	Red    Team = 0
	Blue   Team = 1
)

// State is the whole server at one moment.
type State struct {
	Phase      string // "waiting" (a warm-up included), "playing" or "ended"
	Map        string
	GameClass  string
	TeamGame   bool
	VsBots     bool
	FreeSwitch bool // bPlayersBalanceTeams is off, so players can join either team by themselves
	TeamScores [2]int
	Players    []Player
}

// Player is a human or a bot in a State.
type Player struct {
	ID         int
	Name       string
	Key        string // private; empty for a bot, while stats logging is off, and after the match
	GlobalID   string // private
	Team       Team
	Score      int
	Difficulty int
	Bot        bool
	Spectator  bool
	Admin      bool
	Movable    bool // the match has not begun, or they have not spawned in it
	Carrier    bool // of a flag or the ball
}

// Mutate is a `mutate` command that a player typed.
type Mutate struct {
	Player int
	Admin  bool
	Text   string
}

// Order is one instruction to the mutator, as a line of the protocol.
type Order string

// Move puts a Movable player on a team. The mutator ignores it for anyone else.
func Move(player int, to Team) Order { return Order(fmt.Sprintf("MOVE\t%d\t%d", player, to)) }

// Hold keeps the match from starting for so many game seconds from now.
func Hold(seconds float64) Order { return Order(fmt.Sprintf("HOLD\t%.1f", seconds)) }

// OwnBots stops the game adding and removing bots until the link closes. Bot orders need it first.
const OwnBots Order = "OWNBOTS"

// AddBot adds a bot to a running match.
func AddBot(to Team, difficulty int) Order {
	return Order(fmt.Sprintf("ADDBOT\t%d\t%d", to, difficulty))
}

// SetBot changes the difficulty of a bot.
func SetBot(bot, difficulty int) Order { return Order(fmt.Sprintf("SETBOT\t%d\t%d", bot, difficulty)) }

// DropBot removes a bot. The mutator ignores it for a human.
func DropBot(bot int) Order { return Order(fmt.Sprintf("DROPBOT\t%d", bot)) }

// Tell shows a line to one player.
func Tell(player int, text string) Order {
	return Order(fmt.Sprintf("TELL\t%d\t%s", player, escape(text)))
}

// escape writes text in the wire's ASCII. The game's strings are UTF-16.
func escape(text string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit >= ' ' && unit < 0x7f && unit != '%' {
			b.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&b, "%%%04X", unit)
		}
	}
	return b.String()
}

func unescape(field string) (string, error) {
	if !strings.Contains(field, "%") {
		return field, nil
	}
	units := make([]uint16, 0, len(field))
	for i := 0; i < len(field); i++ {
		unit := uint64(field[i])
		if unit == '%' {
			digits := field[i+1 : min(i+5, len(field))]
			var err error
			if unit, err = strconv.ParseUint(digits, 16, 16); err != nil || len(digits) < 4 {
				return "", fmt.Errorf("bad escape %q", "%"+digits)
			}
			i += 4
		}
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units)), nil
}

package balancer

import (
	"fmt"
	"strconv"
	"strings"
)

// Team is a side. The zero value is no side: a spectator, a free-for-all player, or no winner.
type Team int8

// The sides.
const (
	NoTeam Team = iota
	Red
	Blue
)

// TeamAt returns the team with the game's index: 0 is red, 1 is blue, and any other is no team.
func TeamAt(index int) Team {
	switch index {
	case 0:
		return Red
	case 1:
		return Blue
	default:
		return NoTeam
	}
}

// Index returns the game's number for t, which is also its place in a pair of scores: 0 for red, 1 for blue, -1 for no team.
func (t Team) Index() int { return int(t) - 1 }

// Other returns the opposing side, or NoTeam for NoTeam.
func (t Team) Other() Team { return [...]Team{NoTeam, Blue, Red}[t] }

// String returns "red", "blue", or "" for no side.
func (t Team) String() string {
	switch t {
	case Red:
		return "red"
	case Blue:
		return "blue"
	default:
		return ""
	}
}

// MarshalJSON writes "red", "blue" or null.
func (t Team) MarshalJSON() ([]byte, error) {
	if t == NoTeam {
		return []byte("null"), nil
	}
	return strconv.AppendQuote(nil, t.String()), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Team) UnmarshalJSON(b []byte) error {
	switch strings.ToLower(string(b)) {
	case "null":
		*t = NoTeam
	case `"red"`:
		*t = Red
	case `"blue"`:
		*t = Blue
	default:
		return fmt.Errorf(`team %.40s is not "red", "blue" or null`, b)
	}
	return nil
}

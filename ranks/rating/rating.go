// Package rating estimates how much each player adds to a team, from scores, time played and results.
//
// It is pure and deterministic: the same matches in the same order give the same ratings.
// The zero Model has seen no match and the zero Player is a newcomer.
// Only Update changes a Model, so all other methods may run at once with each other.
package rating

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Version rises whenever the arithmetic or the encoding changes.
// State saved under another version must be rebuilt by replaying the matches.
const Version = 5

// Typical is the rating of an ordinary regular.
const Typical = 1000

// Estimate is a player's rating at one time in one game type.
type Estimate struct {
	// Value is positive and additive: a team's strength is the sum of its players' values.
	Value float64
	// Uncertainty is the standard deviation of Value's error.
	Uncertainty float64
}

// Outcome is how a match ended.
type Outcome int8

// The outcomes.
const (
	Undecided Outcome = iota // a free-for-all, or a match cut short
	RedWon
	BlueWon
	Draw
)

// Match holds the parts of a result that the rating uses.
type Match struct {
	Server   string
	GameType string
	Start    time.Time
	Seconds  float64
	Outcome  Outcome
	Entries  []Entry
	Bots     []BotSpell

	// TeamScores are the final points of red and blue.
	TeamScores [2]float64
	// Swing is the sum of the squares of the changes in red's lead, or zero if they are unknown.
	Swing float64
}

// Entry is one human's part in a match.
type Entry struct {
	Player      *Player // updated in place; no two entries share one
	Score       float64
	Seconds     float64       // zero for someone who left too soon to be rated
	TeamSeconds [2]float64    // Seconds split by side, red and blue; both zero in a free-for-all
	Suicides    int           // points the player took off their own score
	StartedOn   balancer.Team // their team when play began, if they were there and the log tells
	Helped      bool          // changed sides to even the teams, so this match cannot lower their rating
}

// BotSpell is a period that one bot played on one team at one difficulty.
type BotSpell struct {
	Team       balancer.Team
	Difficulty int // 0 (Novice) to 7 (Godlike); anything else is unknown
	Score      float64
	Seconds    float64
	Started    bool // part of the line-up with which play began
}

// Package rating estimates how much each player adds to a team, from scores, time played and results.
//
// It is pure and deterministic: the same matches in the same order give the same ratings.
// The zero Model has seen no match and the zero Player is a newcomer.
// Estimate and Chance only read, so they may run at once with each other but not with Update.
package rating

import "time"

// Version rises whenever the arithmetic or the encoding changes.
// State saved under another version must be rebuilt by replaying the matches.
const Version = 4

// Typical is the rating of an ordinary regular.
const Typical = 1000

// Estimate is what is known of one player at one time in one game type.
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

// Match is one result, as far as it concerns humans.
type Match struct {
	GameType string
	Start    time.Time
	Seconds  float64
	Outcome  Outcome
	Entries  []Entry
}

// Entry is one human's part in a match. Bots get no entry.
type Entry struct {
	Player      *Player // updated in place; no two entries share one
	Score       float64
	Seconds     float64
	TeamSeconds [2]float64 // Seconds split by side, red and blue; both zero in a free-for-all
	Suicides    int        // points the player took off their own score
}

// Package ranks keeps match results in bbolt and derives players, skill, rating and leaderboards from them.
// It knows no particular game.
package ranks

import "time"

// Team is a side in a match. The zero value is no side: a free-for-all player, or no winner.
type Team int8

// The sides.
const (
	NoTeam Team = iota
	Red
	Blue
)

// MatchID tells one match from all others, whatever file it was read from. It is public.
type MatchID uint64

// PlayerID is a player's public identity. It is never zero, reveals nothing of their key,
// and is the same in every database that holds the same results.
type PlayerID uint64

// Result is one match as the scoreboard had it. Results are the truth; all else in the store is derived from them.
type Result struct {
	ID       MatchID
	Server   string
	Map      string
	GameType string    // a short name for people, such as "CTF"
	Start    time.Time // when play began, in the server's zone
	Seconds  float64   // length of play, on the game's clock
	// PlayedOut is false for a match cut short by a map change or a crash, which has no winner.
	// Such a result gives way to a longer one with the same ID.
	PlayedOut  bool
	TeamGame   bool
	TeamScores [2]float64 // red, blue
	Winner     Team
	Players    []Entry
	Timeline   []ScorePoint
}

// Entry is one line of the scoreboard, summed over a player's reconnects and spells as a spectator.
// Two entries with one Key are two people who scored at once on it.
type Entry struct {
	Key   string // private; empty for a bot
	Alias string // private; a second identifier of the same person, if the source gave one
	Name  string
	Bot   bool
	// Counts is true for a human who played long enough for the match to be one of their games.
	Counts      bool
	Team        Team // the side played on longest
	Score       float64
	Seconds     float64
	TeamSeconds [2]float64 // Seconds split by side: red, blue
	Left        bool       // gone, or spectating, when the match ended
	Kills       int
	Deaths      int
	Suicides    int // deaths by own hand or by the world, and kills of team mates
}

// ScorePoint is the standing at one moment: red's and blue's score or, in a free-for-all,
// the scores of the two who finished highest.
type ScorePoint struct {
	Seconds float64
	Scores  [2]float64
}

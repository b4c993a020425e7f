// Package ranks keeps match results in bbolt and derives players, skill, rating and leaderboards from them.
// It knows no particular game.
package ranks

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// MatchID tells one match from all others, whatever file it was read from. It is public.
type MatchID uint64

// PlayerID is a player's public identity. It is never zero, reveals nothing of their key,
// and is the same in every database that holds the same results.
type PlayerID uint64

// Result is one match as the scoreboard had it. Results are the truth; all else in the store is derived from them.
// The store keeps scores and seconds to three decimals, and Start to the second.
type Result struct {
	ID       MatchID   `json:"id"`
	Server   string    `json:"server"`
	Map      string    `json:"map"`
	GameType string    `json:"game_type"` // a short name for people, such as "CTF"
	Start    time.Time `json:"start"`     // when play began, in the server's zone
	Seconds  float64   `json:"seconds"`   // length of play, on the game's clock
	// PlayedOut is false for a match cut short by a map change or a crash, which has no winner.
	// Such a result gives way to a longer one with the same ID.
	PlayedOut  bool          `json:"played_out"`
	TeamGame   bool          `json:"team_game"`
	TeamScores [2]float64    `json:"team_scores"` // red, blue
	Winner     balancer.Team `json:"winner"`
	Players    []Entry       `json:"players"`
	Timeline   []ScorePoint  `json:"timeline,omitempty"`
}

// Entry is one line of the scoreboard, summed over a player's reconnects and spells as a spectator.
// Two entries with one Key are two people who scored at once on it.
type Entry struct {
	Key   string `json:"key,omitempty"`   // private; empty for a bot
	Alias string `json:"alias,omitempty"` // private; a second identifier of the same person, if the source gave one
	Name  string `json:"name"`
	Bot   bool   `json:"bot,omitempty"`
	// Counts is true for a human who played long enough for the match to be one of their games.
	Counts      bool          `json:"counts"`
	Team        balancer.Team `json:"team"` // the side played on longest
	Score       float64       `json:"score"`
	Seconds     float64       `json:"seconds"`
	TeamSeconds [2]float64    `json:"team_seconds"`   // Seconds split by side: red, blue
	Left        bool          `json:"left,omitempty"` // gone, or spectating, when the match ended
	Kills       int           `json:"kills"`
	Deaths      int           `json:"deaths"`
	Suicides    int           `json:"suicides"` // deaths by own hand or by the world, and kills of team mates
}

// ScorePoint is the standing at one moment: red's and blue's score or, in a free-for-all,
// the scores of the two who finished highest.
type ScorePoint struct {
	Seconds float64    `json:"seconds"`
	Scores  [2]float64 `json:"scores"`
}

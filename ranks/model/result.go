// Package model holds the data types of package ranks: results, queries and their answers.
// Package ranks has an alias for each, so its users need not import this one.
package model

import (
	"math"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// MatchID identifies a match, whatever file it was read from. It is public.
type MatchID uint64

// PlayerID is a player's public identity. It is never zero, reveals nothing of their key,
// and is the same in every database that holds the same results.
type PlayerID uint64

// Result is one match as the scoreboard had it. All figures in the store are derived from results.
// The store keeps scores and seconds to three decimals, and Start to the second.
type Result struct {
	ID       MatchID   `json:"id"`
	Server   string    `json:"server"`
	Map      string    `json:"map"`
	GameType string    `json:"game_type"` // a short name for people, such as "CTF"
	Start    time.Time `json:"start"`     // when play began, in the server's zone
	Seconds  float64   `json:"seconds"`   // length of play, on the game's clock
	// PlayedOut is false for a match cut short by a map change or a crash, which has no winner.
	// Such a result is replaced by a longer one with the same ID.
	PlayedOut  bool          `json:"played_out"`
	TeamGame   bool          `json:"team_game"`
	TeamScores [2]float64    `json:"team_scores"` // red, blue
	Winner     balancer.Team `json:"winner"`
	Players    []Entry       `json:"players"`
	Timeline   []ScorePoint  `json:"timeline,omitempty"`

	// ClockSeconds is the length of play in real time. The game's clock runs faster.
	ClockSeconds float64 `json:"clock_seconds,omitempty"`
	// Rounds is how many rounds red and blue won, in a game type whose points are not its rounds.
	Rounds [2]int  `json:"rounds,omitzero"`
	Events []Event `json:"events,omitempty"`
	// Logged lists the counts that the log records. The others are unknown, not zero.
	Logged []Stat `json:"logged,omitempty"`

	Reading
}

// Round rounds v to three decimals, as the store does.
func Round(v float64) float64 { return math.Round(v*1000) / 1000 }

// ClockTime converts seconds of this match from the game's clock to a real one.
func (r *Result) ClockTime(seconds float64) float64 {
	if r.ClockSeconds == 0 || r.Seconds == 0 {
		return seconds
	}
	return Round(seconds * r.ClockSeconds / r.Seconds)
}

// Reading says how a result was read from its log. The store uses it to choose between two results of one match.
type Reading struct {
	// Revision is the version of the log reader. It rises when the reader gets better, and is zero for the first release.
	Revision int `json:"revision,omitempty"`
	// Exact is true if the scores were reported by the game, and false if they were rebuilt from events.
	Exact bool `json:"exact,omitempty"`
	// DamagedLines are the numbers of the lines that were skipped or repaired.
	DamagedLines []int `json:"damaged_lines,omitempty"`
	// Corrected is true for a log that the admin has corrected by hand. It replaces any other reading.
	Corrected bool `json:"corrected,omitempty"`
	// Withdrawn is true for a log that holds no real match, such as a warm-up. Such a result needs only its ID and
	// Seconds, and is never stored. It voids the match, if any, that the first release made of the same log.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// Entry is one line of the scoreboard, summed over a player's reconnects and returns from spectating.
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

	// Winner marks who won a free-for-all. If no entry is marked, whoever is alone at the top has won.
	Winner bool `json:"winner,omitempty"`
	// Helped is true for a player who changed sides during play to even the teams. They cannot lose rating by it.
	Helped bool `json:"helped,omitempty"`
	// Spells are the periods that they played, in order. A result of format 1 has none.
	Spells  []Spell        `json:"spells,omitempty"`
	Weapons []WeaponUse    `json:"weapons,omitempty"`
	Stats   map[Stat]int   `json:"stats,omitempty"`
	Pickups map[string]int `json:"pickups,omitempty"` // by the name that players use
	// Victims is how often they killed each of Result.Players, by index. It is empty if they killed none of them.
	Victims []int `json:"victims,omitempty"`
}

// Spell is an unbroken period of play on one team, in seconds from the start. A bot's ends when its difficulty changes.
type Spell struct {
	Team balancer.Team `json:"team"`
	From float64       `json:"from"`
	To   float64       `json:"to"`
	// Difficulty is a bot's, from 0 (Novice) to 7 (Godlike), or UnknownDifficulty.
	Difficulty int     `json:"difficulty,omitempty"`
	Score      float64 `json:"score,omitempty"` // won by a bot in this spell
}

// UnknownDifficulty is that of a bot whose log does not say.
const UnknownDifficulty = -1

// ScorePoint is the score at one moment: red's and blue's score or, in a free-for-all,
// the scores of the two who finished highest.
type ScorePoint struct {
	Seconds float64    `json:"seconds"`
	Scores  [2]float64 `json:"scores"`
}

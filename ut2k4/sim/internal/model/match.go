package model

import "time"

// Match is the true result of one map, taken from the scoreboard and not from the log.
// Its durations are in game seconds, like the log's timestamps.
type Match struct {
	Map     Map
	Log     string    // the log file's name, without any .tmp
	Start   time.Time // after any warm-up or practice round
	Seconds float64   // after a crash, up to the last line of the log
	// Reason is the one in the log's EG line, and empty after a crash.
	Reason     string
	PlayedOut  bool       // false if a map change, a crash or a shutdown cut it short
	TeamScores [2]float64 // red, blue
	Rounds     [2]int     // won by red and blue, in Onslaught and Assault
	Winner     Team
	Champion   string  // the key of the human who won a free-for-all
	Bots       bool    // whether any bots played
	Players    []Score // the humans, in order of arrival
}

// Score is one person's result in a match, summed over all the times that they joined it.
type Score struct {
	Key, Name string
	Team      Team // the last one that they played on
	Points    float64
	// Rounding is the most by which the sum of the logged points, which have two decimals, can differ from Points.
	Rounding    float64
	Seconds     float64
	TeamSeconds [2]float64 // on red and on blue, counted once a second
	// Counters count their kills, captures and so on, as far as the log can show them.
	// The stock logger records no accuracy, pickups or fights with bots.
	Counters map[Counter]int
}

// Counter names something that is counted, such as {"captures", ""}, {"kills", "DamTypeRocket"} or {"victims", key}.
type Counter struct{ Kind, Of string }

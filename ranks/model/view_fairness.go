package model

import "time"

// Fairness says how even the matches were. It covers team games that were played to their end with humans on both sides.
type Fairness struct {
	Overall FairnessFigures `json:"overall"`
	// Step is "day", "week" or "month": the shortest that fits all matches into 60 periods, or else "month".
	Step        string           `json:"step"`
	Periods     []FairnessPeriod `json:"periods"` // the last 60 at most, oldest first; empty ones left out
	Calibration []ChanceBin      `json:"calibration"`
	// GameTypes are those with a match that is covered, most played first.
	GameTypes []string `json:"game_types"`
	// WithoutRounds counts the Assault matches that are left out because they were stored without their rounds, as in format 1.
	WithoutRounds int `json:"without_rounds,omitempty"`
}

// FairnessPeriod is one day, week or month, by the servers' own calendars.
type FairnessPeriod struct {
	Start time.Time `json:"start"` // its first date, at midnight UTC
	FairnessFigures
}

// FairnessFigures sum up some matches.
type FairnessFigures struct {
	Matches int `json:"matches"`
	// Close counts matches decided by one round, goal or point, or with a margin of at most a quarter.
	Close int `json:"close"`
	// MeanMargin is the gap in rounds, goals or points as a share of the better team's: 0 for a draw, 1 if the losers won nothing.
	MeanMargin   float64 `json:"mean_margin"`
	Decided      int     `json:"decided"`       // had a winner, and a favourite at the start
	FavouriteWon int     `json:"favourite_won"` // of Decided
	MeanChance   float64 `json:"mean_chance"`   // the favourite's, over Decided
}

// ChanceBin holds the decided matches whose favourite was given a chance from From up to To.
type ChanceBin struct {
	From         float64 `json:"from"`
	To           float64 `json:"to"`
	Matches      int     `json:"matches"`
	FavouriteWon int     `json:"favourite_won"`
	MeanChance   float64 `json:"mean_chance"`
}

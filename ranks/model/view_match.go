package model

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// MatchQuery asks for part of the list of matches, newest first.
type MatchQuery struct {
	GameType string   // empty for all
	Player   PlayerID // zero for all; otherwise that player's games
	Server   string
	Map      string
	Span     Span   // with only To set, the matches up to a date
	Clan     string // a tag: the matches that this clan played against another
	Versus   string // with Clan: against this one
	Page
}

// MatchList is part of the list of matches.
type MatchList struct {
	Rows  []MatchRow `json:"rows"`
	Total int        `json:"total"`
}

// MatchInfo is what was played and how it ended.
type MatchInfo struct {
	ID         MatchID       `json:"id"`
	Server     string        `json:"server"`
	Map        string        `json:"map"`
	GameType   string        `json:"game_type"`
	Start      time.Time     `json:"start"`
	Seconds    float64       `json:"seconds"`
	PlayedOut  bool          `json:"played_out"`
	TeamGame   bool          `json:"team_game"`
	TeamScores [2]float64    `json:"team_scores"`
	Winner     balancer.Team `json:"winner"`

	ClockSeconds float64 `json:"clock_seconds"`
	Rounds       [2]int  `json:"rounds,omitzero"`
	Exact        bool    `json:"exact"`
	Damaged      bool    `json:"damaged"`
}

// Info returns what was played and how it ended.
func (r *Result) Info() MatchInfo {
	return MatchInfo{
		ID: r.ID, Server: r.Server, Map: r.Map, GameType: r.GameType, Start: r.Start, Seconds: r.Seconds,
		PlayedOut: r.PlayedOut, TeamGame: r.TeamGame, TeamScores: r.TeamScores, Winner: r.Winner,
		ClockSeconds: r.ClockTime(r.Seconds), Rounds: r.Rounds, Exact: r.Exact, Damaged: len(r.DamagedLines) > 0,
	}
}

// MatchRow is one match in a list.
type MatchRow struct {
	MatchInfo
	Humans int `json:"humans"` // for whom it counted
	// RedChance is red's chance as the match started; nil if there is none.
	RedChance *float64 `json:"red_chance"`
	Best      string   `json:"best"`           // the human with the highest score; empty if hidden
	Part      *Part    `json:"part,omitempty"` // of MatchQuery.Player
	// Clans are the tags of red and blue as they were then, in a match between two clans.
	Clans [2]string `json:"clans,omitzero"`
	// These say who won a free-for-all. A hidden winner has no name.
	WinnerName   string `json:"winner_name,omitempty"`
	WinnerHidden bool   `json:"winner_hidden,omitempty"`
	WinnerBot    bool   `json:"winner_bot,omitempty"`
}

// Part is how one match went for one player.
type Part struct {
	Team         balancer.Team `json:"team"`
	Score        float64       `json:"score"`
	Won          bool          `json:"won"` // in a free-for-all: finished first, bots included
	Lost         bool          `json:"lost"`
	Draw         bool          `json:"draw"`
	RatingChange float64       `json:"rating_change"`
}

// Line is one line of a public scoreboard. A hidden player's has no name.
type Line struct {
	Name     string        `json:"name"` // as it was in that match
	Team     balancer.Team `json:"team"`
	Score    float64       `json:"score"`
	Seconds  float64       `json:"seconds"`
	Bot      bool          `json:"bot"`
	Hidden   bool          `json:"hidden"`
	Counts   bool          `json:"counts"`
	Left     bool          `json:"left"`
	Kills    int           `json:"kills"`
	Deaths   int           `json:"deaths"`
	Suicides int           `json:"suicides"`

	ClockSeconds float64 `json:"clock_seconds"`
	Winner       bool    `json:"winner,omitempty"` // of a free-for-all
	Helped       bool    `json:"helped,omitempty"` // changed sides to even the teams
}

// Scoreboard is a match with its lines, highest score first.
type Scoreboard struct {
	MatchInfo
	Players []Line `json:"players"`
}

// RatedLine is a Line with what the match did to the player's rating.
type RatedLine struct {
	Line
	ID           PlayerID `json:"id,omitzero"`            // zero for anyone without a profile
	RatingBefore float64  `json:"rating_before,omitzero"` // zero where the match did not count
	RatingChange float64  `json:"rating_change"`

	Entry   int     `json:"-"` // the index in Result.Players
	Spells  []Spell `json:"spells,omitempty"`
	Victims []int   `json:"victims,omitzero"` // how often they killed each of Match.Players
	PlayerStats
}

// Match is all that is public of one match. Its lines are highest score first.
type Match struct {
	MatchRow
	Players  []RatedLine  `json:"players"`
	Timeline []ScorePoint `json:"timeline"`

	Events       []Event `json:"events,omitempty"` // their Player is an index into Players
	Logged       []Stat  `json:"logged,omitempty"`
	DamagedLines []int   `json:"damaged_lines,omitempty"`
	Corrected    bool    `json:"corrected,omitempty"`
	Story
}

package model

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Awards, records and best games are also given for these, which are not in Entry.Stats.
const (
	Score Stat = "score"
	Kills Stat = "kills"
)

// PlayerRef names someone in a statistic. A hidden player has neither name nor ID, and a bot has no ID.
type PlayerRef struct {
	ID     PlayerID `json:"id,omitzero"`
	Name   string   `json:"name"`
	Hidden bool     `json:"hidden,omitempty"`
	Bot    bool     `json:"bot,omitempty"`
}

// PlayerStats is what a player did in one match or in many. What no log records is nil.
type PlayerStats struct {
	Counts
	Weapons []WeaponRow `json:"weapons,omitzero"` // most kills first
	Pickups []PickupRow `json:"pickups,omitzero"` // most taken first
}

// Counts has a field for each Stat of Entry.Stats. It is nil if no log records it.
type Counts struct {
	Captures       *int `json:"captures,omitempty"`
	Assists        *int `json:"assists,omitempty"`
	Returns        *int `json:"returns,omitempty"`
	Goals          *int `json:"goals,omitempty"`
	NodesBuilt     *int `json:"nodes_built,omitempty"`
	NodesDestroyed *int `json:"nodes_destroyed,omitempty"`
	Cores          *int `json:"cores,omitempty"`
	Objectives     *int `json:"objectives,omitempty"`
	RoundsWon      *int `json:"rounds_won,omitempty"`
	FirstBlood     *int `json:"first_blood,omitempty"`
	Headshots      *int `json:"headshots,omitempty"`
	Sprees         *int `json:"sprees,omitempty"`
	MultiKills     *int `json:"multi_kills,omitempty"`
	BestSpree      *int `json:"best_spree,omitempty"`
	BestMultiKill  *int `json:"best_multi_kill,omitempty"`
}

// Count is one of Counts.
type Count struct {
	Stat  Stat
	Value int
}

// WeaponRow is the use of one weapon or vehicle.
type WeaponRow struct {
	Name   string `json:"name"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"` // that it caused to the player
	// Shots, Hits and Damage cover only the matches whose logs have them, and are nil if none has.
	Shots  *int `json:"shots,omitempty"`
	Hits   *int `json:"hits,omitempty"`
	Damage *int `json:"damage,omitempty"`
	// Modes are the fire modes that the logs tell apart, most kills first. They are part of the figures above.
	Modes []WeaponRow `json:"modes,omitempty"`
}

// PickupRow is how often something was picked up.
type PickupRow struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Award goes to the one public player who did most of something. For Accuracy the value is the share of shots that hit.
type Award struct {
	Kind   Stat      `json:"kind"`
	Player PlayerRef `json:"player"`
	Value  float64   `json:"value"`
}

// Story is a match's awards, starting line-up and roster changes.
type Story struct {
	// Evening is the date of the evening that the match belongs to.
	Evening string  `json:"evening"`
	Awards  []Award `json:"awards"`
	// Lineup is who began the match, bots included. RedChance is based on it. It and Changes are nil if the log does not record them.
	Lineup  []Starter      `json:"lineup,omitzero"`
	Changes []RosterChange `json:"changes,omitzero"` // in order
}

// Starter is one player or bot of a line-up.
type Starter struct {
	Player     PlayerRef     `json:"player"`
	Team       balancer.Team `json:"team"`
	Difficulty *int          `json:"difficulty,omitempty"` // of a bot, if known
}

// RosterChange is someone coming, leaving or changing sides during play.
type RosterChange struct {
	Seconds float64    `json:"seconds"` // on the game's clock
	Kind    ChangeKind `json:"kind"`
	Starter            // with the team that they came to, or left
}

// ChangeKind says how the roster changed.
type ChangeKind string

// The kinds of RosterChange.
const (
	PlayerJoined ChangeKind = "joined"
	PlayerLeft   ChangeKind = "left" // or went to spectate
	PlayerMoved  ChangeKind = "moved"
	PlayerHelped ChangeKind = "helped"  // moved to even the teams
	BotRetuned   ChangeKind = "retuned" // was given another difficulty
)

// Career is a player's statistics within a scope.
type Career struct {
	PlayerStats
	// Nemeses killed the player most often, and Victims were killed by them most often.
	// Each has at most five, from the last DuelGames games.
	Nemeses   []Duel     `json:"nemeses"`
	Victims   []Duel     `json:"victims"`
	BestGames []BestGame `json:"best_games"` // one for each kind
}

// DuelGames is how many of a player's latest games decide their nemeses and victims.
const DuelGames = 100

// Duel is how often a player killed someone, and was killed by them.
type Duel struct {
	PlayerRef
	Kills  int `json:"kills"`
	Deaths int `json:"deaths"`
}

// BestGame is the most of something that a player did in one match. Of equal ones it is the earliest.
type BestGame struct {
	Kind  Stat      `json:"kind"`
	Value float64   `json:"value"`
	Match MatchInfo `json:"match"`
}

// RecordList holds the best games of one kind, best first: three at most, each of another player.
type RecordList struct {
	Kind    Stat           `json:"kind"`
	Holders []RecordHolder `json:"holders"`
}

// RecordHolder is a player with their best game.
type RecordHolder struct {
	Player PlayerRef `json:"player"`
	Value  float64   `json:"value"`
	Match  MatchInfo `json:"match"`
}

// WeaponTotal is everyone's use of a weapon.
type WeaponTotal struct {
	WeaponRow
	Best *RecordHolder `json:"best,omitempty"` // most kills with it in one match
}

// MapList is part of the list of maps, most played first.
type MapList struct {
	Rows  []MapRow `json:"rows"`
	Total int      `json:"total"`
}

// MapRow is one map in one game type. Wins and draws are of team games that were played out.
type MapRow struct {
	Name       string    `json:"name"`
	GameType   string    `json:"game_type"`
	Matches    int       `json:"matches"`
	RedWins    int       `json:"red_wins"`
	BlueWins   int       `json:"blue_wins"`
	Draws      int       `json:"draws"`
	Seconds    float64   `json:"clock_seconds"` // the mean length, by a real clock
	LastPlayed time.Time `json:"last_played"`
}

// HeadToHead compares two players over the matches that counted for both. All figures are from the first one's side.
type HeadToHead struct {
	Players [2]PlayerRef `json:"players"`
	// Against counts matches on opposite teams, and free-for-alls, where whoever outscored the other has won.
	Against  Outcomes `json:"against"`
	Together Outcomes `json:"together"`
	// Kills is how often each killed the other. It is nil if no log records it.
	Kills  *[2]int       `json:"kills,omitempty"`
	Latest []SharedMatch `json:"latest"` // ten at most, newest first
}

// Outcomes counts games by how they ended. A match that was cut short counts only in Games.
type Outcomes struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// SharedMatch is a match that two players were in.
type SharedMatch struct {
	MatchInfo
	Teams  [2]balancer.Team `json:"teams"`
	Scores [2]float64       `json:"scores"`
}

// Evening is the play from six in the morning to six the next, by the servers' own clocks.
type Evening struct {
	Date     string `json:"date"`               // such as 2026-12-04
	Previous string `json:"previous,omitempty"` // the nearest dates with play
	Next     string `json:"next,omitempty"`
	// Matches are oldest first, and Players highest score first. Each list stops at MaxEveningRows.
	Matches      []MatchRow      `json:"matches"`
	Players      []EveningPlayer `json:"players"`
	TotalMatches int             `json:"total_matches"`
	TotalPlayers int             `json:"total_players"`
	Awards       []Award         `json:"awards"`
}

// MaxEveningRows is the most matches, and the most players, that an Evening lists.
const MaxEveningRows = 100

// EveningPlayer is one public player's totals over an evening.
type EveningPlayer struct {
	PlayerRef
	Outcomes
	Score        float64 `json:"score"`
	Kills        int     `json:"kills"`
	Deaths       int     `json:"deaths"`
	RatingChange float64 `json:"rating_change"`
}

// Recap is one player's place, rating change and new records in a match.
type Recap struct {
	// Place is by score, among the Of humans for whom the match counted. Equal scores share a place.
	Place        int         `json:"place"`
	Of           int         `json:"of"`
	Rating       float64     `json:"rating"` // after the match
	RatingChange float64     `json:"rating_change"`
	Records      []NewRecord `json:"records"` // all-time records first
}

// NewRecord is a best game that a match has just set.
type NewRecord struct {
	Kind  Stat    `json:"kind"`
	Value float64 `json:"value"`
	// AllTime is true for the best of all players in this game type, and false for the player's own best.
	AllTime bool `json:"all_time"`
}

package ranks

import (
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Rank is a place on a leaderboard, from 1. Zero, which is null in JSON, is not ranked.
type Rank int

// MarshalJSON implements json.Marshaler.
func (r Rank) MarshalJSON() ([]byte, error) {
	if r == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(r), 10), nil
}

// Row is one player on a leaderboard. Its figures cover that leaderboard's game type and period.
type Row struct {
	Rank        Rank      `json:"rank"`
	Name        string    `json:"name"`
	Games       int       `json:"games"`
	TotalScore  float64   `json:"total_score"`
	Skill       float64   `json:"skill"` // TotalScore / Games
	ID          PlayerID  `json:"id"`
	GamesNeeded int       `json:"games_needed"` // until they are ranked
	Wins        int       `json:"wins"`
	Rating      float64   `json:"rating"` // after the last of these games
	Trend       float64   `json:"trend"`  // change in overall rating over the last ten of them
	LastPlayed  time.Time `json:"last_played"`
}

// Period is the stretch of time that a leaderboard covers.
type Period int8

// The periods. Months and weeks are the calendar's; a week starts on Monday.
const (
	AllTime Period = iota
	ThisMonth
	ThisWeek
)

// Sort is the order of a leaderboard: best first, or A to Z.
type Sort int8

// The orders.
const (
	ByRank Sort = iota // skill, then games, then name
	ByName
	ByRating
	ByGames
	ByWins
	ByTrend
	sorts
)

// Page picks part of a list. A Limit of zero or less means all that follow Offset.
type Page struct{ Offset, Limit int }

// BoardQuery asks for part of a leaderboard. The zero value is every ranked player, by rank.
type BoardQuery struct {
	GameType string // empty for all together
	Period   Period
	Now      time.Time // says which month or week, in its zone
	Sort     Sort
	Reverse  bool
	// Unranked lists those who lack games instead of the ranked. Under ByRank, most games come first.
	Unranked bool
	// Search finds this text in present and former names, ignoring case. It overrides Unranked:
	// the ranked come first, then the others.
	Search string
	Page
}

// MaxFound is where a search stops counting, unless the page asked for lies further on.
const MaxFound = 500

// Board is part of a leaderboard.
type Board struct {
	Rows  []Row `json:"rows"`
	Total int   `json:"total"`
	// More says that a broad search stopped early: there are more than Total.
	More bool `json:"more"`
}

// Overview is the size of what is stored.
type Overview struct {
	Players      int       `json:"players"` // with a game, and not hidden
	Ranked       int       `json:"ranked"`
	Matches      int       `json:"matches"`
	GameTypes    []string  `json:"game_types"`      // most played first
	Latest       time.Time `json:"latest,omitzero"` // start of the newest match
	RankMinGames int       `json:"rank_min_games"`
}

// Profile is all that is public of one player.
type Profile struct {
	Row
	Losses      int            `json:"losses"`
	Uncertainty float64        `json:"uncertainty"` // of Rating, one standard deviation
	Seconds     float64        `json:"seconds"`
	Kills       int            `json:"kills"`
	Deaths      int            `json:"deaths"`
	FirstPlayed time.Time      `json:"first_played"`
	FormerNames []string       `json:"former_names"` // newest first
	Clan        string         `json:"clan"`         // its tag, or empty
	ByGameType  []Figures      `json:"by_game_type"` // most played first
	ByMap       []Figures      `json:"by_map"`       // most played first
	Mates       []Companion    `json:"mates"`        // over the last CompanionGames games
	Rivals      []Companion    `json:"rivals"`
	History     []HistoryPoint `json:"history"` // oldest first, thinned evenly to at most 200
}

// CompanionGames is how many of a player's latest games decide their team mates and rivals.
const CompanionGames = 200

// Figures are a player's totals in one game type or on one map.
type Figures struct {
	Name       string  `json:"name"`
	Games      int     `json:"games"`
	Wins       int     `json:"wins"`
	TotalScore float64 `json:"total_score"`
	Skill      float64 `json:"skill"`
}

// Companion is someone often on a player's side, or often against them.
type Companion struct {
	ID    PlayerID `json:"id"`
	Name  string   `json:"name"`
	Games int      `json:"games"`
	Wins  int      `json:"wins"` // of the player whose profile this is
}

// HistoryPoint is a player's skill and rating after one game.
type HistoryPoint struct {
	Time   time.Time `json:"time"`
	Skill  float64   `json:"skill"`
	Rating float64   `json:"rating"`
}

// Who is what is known of someone to look up. Any part may be empty; the first that is given decides.
type Who struct {
	ID    PlayerID
	Key   string
	Alias string
	Name  string
}

// Standing is the answer to a Who. It is for making teams, so it covers hidden players too.
type Standing struct {
	// ID is set for everyone Known, and for a newcomer whose key is given or linked.
	ID    PlayerID
	Name  string // the latest stored name, or the one asked for
	Known bool   // has at least one game
	// Verified is true when ID rests on more than a name, which anyone can take.
	Verified    bool
	Hidden      bool // show nothing of this player's figures
	Games       int
	Skill       float64 // over all game types; Rules.InitialSkill for a newcomer
	Rank        Rank
	GamesNeeded int
	Estimate    rating.Estimate
}

// Candidate is a player as the admin sees them, hidden or not.
type Candidate struct {
	Row
	Hidden bool
	Merged []PlayerID // the IDs that were merged into this one
}

package model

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
	Rank        Rank     `json:"rank"`
	Name        string   `json:"name"`
	Games       int      `json:"games"`
	TotalScore  float64  `json:"total_score"`
	Skill       float64  `json:"skill"` // TotalScore / Games
	ID          PlayerID `json:"id"`
	GamesNeeded int      `json:"games_needed"` // how many more they need for a rank
	Wins        int      `json:"wins"`
	Losses      int      `json:"losses"`
	Draws       int      `json:"draws"`
	Rating      float64  `json:"rating"` // after the last of these games
	// Trend is the change in overall rating over the last ten of them. A player's very first game only sets the rating.
	Trend      float64   `json:"trend"`
	LastPlayed time.Time `json:"last_played"`
	FormerName string    `json:"former_name,omitempty"` // the name that matched a search, if the present one did not
}

// Sort is the order of a leaderboard: best first, or A to Z.
type Sort int8

// The orders.
const (
	ByRank Sort = iota // by Rules.RankBy, then games, then name
	ByName
	ByRating
	ByGames
	ByWins
	ByTrend
	BySkill
)

// Page picks part of a list. A Limit of zero or less means all that follow Offset.
type Page struct{ Offset, Limit int }

// Bounds returns the page's part of a list of n.
func (p Page) Bounds(n int) (from, to int) {
	from = min(max(p.Offset, 0), n)
	if p.Limit <= 0 {
		return from, n
	}
	return from, from + min(p.Limit, n-from)
}

// Scope picks the matches of one game type, server and period. An empty field stands for all.
type Scope struct {
	GameType, Server string
	Span             Span
}

// BoardQuery asks for part of a leaderboard. The zero value is every ranked player, by rank.
type BoardQuery struct {
	GameType string // empty for all together
	Server   string // likewise
	Span     Span
	Sort     Sort
	Reverse  bool
	// Unranked lists the players with too few games for a rank, instead of the ranked. Under ByRank, most games come first.
	Unranked bool
	// Everyone lists the ranked, and then the others. It overrides Unranked.
	Everyone bool
	// Search finds this text in present and former names, ignoring case, accents and spaces. It implies Everyone.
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

	MinGames int `json:"min_games"` // how many games a rank needs here
	Matches  int `json:"matches"`   // how many matches the leaderboard covers
	Players  int `json:"players"`   // how many players are on it, ranked or not
}

// WinnersQuery asks for the winners of the finished periods of one kind, newest first.
type WinnersQuery struct {
	Kind             SpanKind
	GameType, Server string
	Now              time.Time
	Page
}

// WinnersList is part of the list of past winners.
type WinnersList struct {
	Rows  []Winners `json:"rows"`
	Total int       `json:"total"`
}

// Winners are the first three of one period. There are none if nobody had the games for a rank.
type Winners struct {
	Span Span  `json:"period"`
	Rows []Row `json:"rows"`
}

// Overview summarises what is stored.
type Overview struct {
	Players      int       `json:"players"` // with a game, and not hidden
	Ranked       int       `json:"ranked"`
	Matches      int       `json:"matches"`
	GameTypes    []string  `json:"game_types"`      // most played first
	Latest       time.Time `json:"latest,omitzero"` // start of the newest match
	RankMinGames int       `json:"rank_min_games"`
	RankBy       string    `json:"rank_by"`        // RankBySkill or RankByRating
	Servers      []string  `json:"servers"`        // most played first
	Seasons      []string  `json:"seasons"`        // oldest first
	First        time.Time `json:"first,omitzero"` // start of the oldest match
}

// Profile is all that is public of one player.
type Profile struct {
	Row
	Uncertainty  float64        `json:"uncertainty"` // of Rating, one standard deviation
	Seconds      float64        `json:"seconds"`
	ClockSeconds float64        `json:"clock_seconds"`
	Kills        int            `json:"kills"`
	Deaths       int            `json:"deaths"`
	FirstPlayed  time.Time      `json:"first_played"`
	FormerNames  []string       `json:"former_names"` // newest first
	Clan         string         `json:"clan"`         // its tag, or empty
	ByGameType   []Figures      `json:"by_game_type"` // most played first
	ByMap        []Figures      `json:"by_map"`       // most played first
	Mates        []Companion    `json:"mates"`        // over the last CompanionGames games
	Rivals       []Companion    `json:"rivals"`
	History      []HistoryPoint `json:"history"` // oldest first, thinned evenly to at most 200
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
	Losses     int     `json:"losses"`
	Draws      int     `json:"draws"`
	// RecentSkill is the mean score of the last ten of these games.
	RecentSkill float64 `json:"recent_skill"`
	// Form has a letter for each of the last five, oldest first: W, L, D, or - for a match cut short.
	Form string `json:"form"`
}

// Companion is someone often on a player's side, or often against them. Wins and losses are those of the player
// whose profile this is. Against a rival in a free-for-all, the higher score of the two wins.
type Companion struct {
	ID     PlayerID `json:"id"`
	Name   string   `json:"name"`
	Games  int      `json:"games"`
	Wins   int      `json:"wins"`
	Losses int      `json:"losses"`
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
	// Namesakes is how many other players go by the name, where the name was all there was to go on.
	Namesakes int
	// Untagged is true where nobody has the name as it was given, and one player has it with a clan tag.
	Untagged bool
}

// Candidate is a player as the admin sees them, hidden or not.
type Candidate struct {
	Row
	Hidden bool
	Merged []PlayerID // the IDs that were merged into this one
	Void   bool
	// StartRating is what the admin has rated them to start from, or zero.
	StartRating float64
	// SameAs is an earlier player who is probably the same person on another key. Only Reader.Review sets it.
	SameAs PlayerID
}

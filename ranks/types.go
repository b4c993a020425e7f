package ranks

import (
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Causes that callers can test for with errors.Is.
var (
	ErrLocked   = storage.ErrLocked  // another process has the file open
	ErrNewer    = storage.ErrNewer   // a newer version wrote the file or the export
	ErrDamaged  = storage.ErrDamaged // the file is cut short, fails a checksum, or was replaced while in use
	ErrBug      = storage.ErrBug     // the store's own code panicked; the message has the stack
	ErrNotFound = model.ErrNotFound
	ErrInvalid  = model.ErrInvalid // a result is outside the limits of Result.Validate
)

// A result and its parts.
//
//nolint:revive // package model describes each
type (
	MatchID    = model.MatchID
	PlayerID   = model.PlayerID
	Result     = model.Result
	Reading    = model.Reading
	Entry      = model.Entry
	Spell      = model.Spell
	ScorePoint = model.ScorePoint
	WeaponUse  = model.WeaponUse
	Stat       = model.Stat
	Event      = model.Event
	EventKind  = model.EventKind
)

// The counts and events of a result.
const (
	UnknownDifficulty = model.UnknownDifficulty
	NoPlayer          = model.NoPlayer
	Captures          = model.Captures
	Assists           = model.Assists
	Returns           = model.Returns
	Goals             = model.Goals
	NodesBuilt        = model.NodesBuilt
	NodesDestroyed    = model.NodesDestroyed
	Cores             = model.Cores
	Objectives        = model.Objectives
	FirstBlood        = model.FirstBlood
	Headshots         = model.Headshots
	Sprees            = model.Sprees
	MultiKills        = model.MultiKills
	BestSpree         = model.BestSpree
	BestMultiKill     = model.BestMultiKill
	WeaponKills       = model.WeaponKills
	Accuracy          = model.Accuracy
	Pickups           = model.Pickups
	RoundWon          = model.RoundWon
	FlagCaptured      = model.FlagCaptured
	GoalScored        = model.GoalScored
	ObjectiveDone     = model.ObjectiveDone
	FirstKill         = model.FirstKill
)

// Settings, queries and their answers.
//
//nolint:revive // package model describes each
type (
	Rules        = model.Rules
	ClanRule     = model.ClanRule
	Season       = model.Season
	Span         = model.Span
	SpanKind     = model.SpanKind
	Rank         = model.Rank
	Row          = model.Row
	Sort         = model.Sort
	Page         = model.Page
	Scope        = model.Scope
	BoardQuery   = model.BoardQuery
	Board        = model.Board
	WinnersQuery = model.WinnersQuery
	WinnersList  = model.WinnersList
	Winners      = model.Winners
	Overview     = model.Overview
	Profile      = model.Profile
	Figures      = model.Figures
	Companion    = model.Companion
	HistoryPoint = model.HistoryPoint
	Who          = model.Who
	Standing     = model.Standing
	Candidate    = model.Candidate
	MatchQuery   = model.MatchQuery
	MatchList    = model.MatchList
	MatchInfo    = model.MatchInfo
	MatchRow     = model.MatchRow
	Part         = model.Part
	Line         = model.Line
	Scoreboard   = model.Scoreboard
	RatedLine    = model.RatedLine
	Match        = model.Match
	ClanRow      = model.ClanRow
	Record       = model.Record
	ClanList     = model.ClanList
	Clan         = model.Clan
	Versus       = model.Versus
)

// Their constants.
const (
	RankBySkill    = model.RankBySkill
	RankByRating   = model.RankByRating
	Ever           = model.Ever
	Day            = model.Day
	Week           = model.Week
	Month          = model.Month
	Year           = model.Year
	SeasonSpan     = model.SeasonSpan
	MaxFound       = model.MaxFound
	CompanionGames = model.CompanionGames
	ByRank         = model.ByRank
	ByName         = model.ByName
	ByRating       = model.ByRating
	ByGames        = model.ByGames
	ByWins         = model.ByWins
	ByTrend        = model.ByTrend
	BySkill        = model.BySkill
)

// DefaultRules are those of a database that was never given any.
func DefaultRules() Rules { return model.DefaultRules() }

// ParsePlayerID parses the text that PlayerID.String returns.
func ParsePlayerID(s string) (PlayerID, error) { return model.ParsePlayerID(s) }

// ParseMatchID parses the text that MatchID.String returns.
func ParseMatchID(s string) (MatchID, error) { return model.ParseMatchID(s) }

package ranks

import (
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/stats"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Statistics; see package [model].
type (
	PlayerRef       = model.PlayerRef
	PlayerStats     = model.PlayerStats
	Counts          = model.Counts
	Count           = model.Count
	WeaponRow       = model.WeaponRow
	PickupRow       = model.PickupRow
	Award           = model.Award
	Story           = model.Story
	Starter         = model.Starter
	RosterChange    = model.RosterChange
	ChangeKind      = model.ChangeKind
	Career          = model.Career
	Duel            = model.Duel
	BestGame        = model.BestGame
	RecordList      = model.RecordList
	RecordHolder    = model.RecordHolder
	WeaponTotal     = model.WeaponTotal
	MapList         = model.MapList
	MapRow          = model.MapRow
	HeadToHead      = model.HeadToHead
	Outcomes        = model.Outcomes
	SharedMatch     = model.SharedMatch
	Evening         = model.Evening
	EveningPlayer   = model.EveningPlayer
	Recap           = model.Recap
	NewRecord       = model.NewRecord
	Fairness        = model.Fairness
	FairnessPeriod  = model.FairnessPeriod
	FairnessFigures = model.FairnessFigures
	ChanceBin       = model.ChanceBin
)

// Their constants.
const (
	MaxEveningRows = model.MaxEveningRows
	Score          = model.Score
	Kills          = model.Kills
	PlayerJoined   = model.PlayerJoined
	PlayerLeft     = model.PlayerLeft
	PlayerMoved    = model.PlayerMoved
	PlayerHelped   = model.PlayerHelped
	BotRetuned     = model.BotRetuned
)

// EveningOf returns the Evening.Date of a match that started at this time, in its server's zone.
func EveningOf(start time.Time) string { return model.EveningOf(start) }

// Fairness says how even the matches of one game type were, or of all if gameType is empty.
func (s *Store) Fairness(gameType string) (Fairness, error) {
	return query(s, func(v *standings.View) (Fairness, error) { return stats.Fairness(v, gameType), nil })
}

package ranks

import (
	"cmp"
	"fmt"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/stats"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// The types of the statistics.
//
//nolint:revive // package model describes each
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
	DuelGames      = model.DuelGames
	MaxEveningRows = model.MaxEveningRows
	Score          = model.Score
	RoundsWon      = model.RoundsWon
	Kills          = model.Kills
	PlayerJoined   = model.PlayerJoined
	PlayerLeft     = model.PlayerLeft
	PlayerMoved    = model.PlayerMoved
	PlayerHelped   = model.PlayerHelped
	BotRetuned     = model.BotRetuned
)

// EveningOf returns the Evening.Date of a match that started at this time, in its server's zone.
func EveningOf(start time.Time) string { return model.EveningOf(start) }

// EveningEnd returns when the evening of a date such as "2026-12-04" ends, by the clock of a server in this zone.
func EveningEnd(date string, zone *time.Location) (time.Time, error) {
	return model.EveningEnd(date, zone)
}

// Fairness reports how even the matches of one game type were, or of all if gameType is empty.
func (s *Reader) Fairness(gameType string) (Fairness, error) {
	return query(s, func(v *standings.View) (Fairness, error) { return stats.Fairness(v, gameType), nil })
}

// Statistics answers the questions that go beyond ranks and ratings. Hidden players appear in none of its answers,
// and asking about one gives ErrNotFound.
type Statistics struct{ reader *Reader }

// Statistics returns the statistics of s.
func (s *Reader) Statistics() Statistics { return Statistics{s} }

// Career returns a player's weapons, counts, nemeses and best games.
func (s Statistics) Career(id PlayerID, scope Scope) (Career, error) {
	return aboutPlayer(s.reader, id, func(v *standings.View, p *standings.Player) (Career, error) { return stats.Career(v, p, scope), nil })
}

// Totals is like Reader.Player but quicker, because the profile has no clan, first game, history, companions or figures by map and game type.
func (s Statistics) Totals(id PlayerID) (Profile, error) {
	return aboutPlayer(s.reader, id, func(v *standings.View, p *standings.Player) (Profile, error) {
		return standings.Profiles{View: v}.ShortProfile(p), nil
	})
}

// HeadToHead compares two players. It returns ErrNotFound if they are one and the same.
func (s Statistics) HeadToHead(a, b PlayerID) (HeadToHead, error) {
	return aboutPlayer(s.reader, a, func(v *standings.View, first *standings.Player) (HeadToHead, error) {
		second, err := v.ListedPlayer(b)
		if err != nil || second == first {
			return HeadToHead{}, cmp.Or(err, fmt.Errorf("a player against themselves: %w", ErrNotFound))
		}
		return stats.HeadToHead(v, first, second), nil
	})
}

// Recap returns a player's place, rating change and new records in a match, or in their latest if match is zero.
// It returns ErrNotFound if the match did not count for them.
func (s Statistics) Recap(match MatchID, player PlayerID) (Recap, error) {
	return aboutPlayer(s.reader, player, func(v *standings.View, p *standings.Player) (Recap, error) { return stats.Recap(v, match, p) })
}

func aboutPlayer[T any](s *Reader, id PlayerID, answer func(*standings.View, *standings.Player) (T, error)) (T, error) {
	return query(s, func(v *standings.View) (none T, _ error) {
		p, err := v.ListedPlayer(id)
		if err != nil {
			return none, err
		}
		return answer(v, p)
	})
}

// Maps returns part of the list of maps, most played first.
func (s Statistics) Maps(scope Scope, page Page) (MapList, error) {
	return query(s.reader, func(v *standings.View) (MapList, error) { return stats.Maps(v, scope, page), nil })
}

// Weapons returns the humans' use of each weapon, most kills first.
func (s Statistics) Weapons(scope Scope) ([]WeaponTotal, error) {
	return query(s.reader, func(v *standings.View) ([]WeaponTotal, error) { return stats.Weapons(v, scope), nil })
}

// Records returns the best games of each kind that has any.
func (s Statistics) Records(scope Scope) ([]RecordList, error) {
	return query(s.reader, func(v *standings.View) ([]RecordList, error) { return stats.Records(v, scope), nil })
}

// Evening returns the play of a date such as "2026-12-04", or of the latest if date is empty, on one server or on all.
// It returns ErrNotFound if there was none.
func (s Statistics) Evening(date, server string) (Evening, error) {
	return query(s.reader, func(v *standings.View) (Evening, error) { return stats.Evening(v, date, server) })
}

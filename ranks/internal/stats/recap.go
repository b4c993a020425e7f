package stats

import (
	"fmt"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A personal best or a record is only announced after this many games or matches. Before that, nearly every game would set one.
const gamesForOwnBest, matchesForRecord = 10, 30

// Recap returns a listed player's place, rating change and new records in a match, or in their latest match if id is zero.
// It returns ErrNotFound unless the match counted for them.
func Recap(v *standings.View, id model.MatchID, p *standings.Player) (model.Recap, error) {
	number, found := p.Total.Last, true
	if id != 0 {
		number, found = v.FindMatch(id)
	}
	if found {
		if m := v.Match(number); m.ParticipantOf(p.Number) != nil {
			return recapOf(v, m, p), nil
		}
	}
	return model.Recap{}, fmt.Errorf("match %v of player %v: %w", id, p.ID, model.ErrNotFound)
}

func recapOf(v *standings.View, m *standings.Match, p *standings.Player) model.Recap {
	own := m.ParticipantOf(p.Number)
	recap := model.Recap{Place: 1, Rating: own.After.Float(), RatingChange: (own.After - own.Before).Float(), Records: []model.NewRecord{}}
	for i := range m.Participants {
		other := &m.Participants[i]
		if !other.Counts {
			continue
		}
		recap.Of++
		ahead := other.Score > own.Score
		if !m.TeamGame && (own.Ending == standings.Won) != (other.Ending == standings.Won) { // the last man standing need not have the most points
			ahead = other.Ending == standings.Won
		}
		if ahead {
			recap.Place++
		}
	}

	scope := model.Scope{GameType: m.GameType}
	records, enoughMatches := &summarize(v, scope).records, len(v.Select(standings.Filter{Scope: scope})) > matchesForRecord
	isNew := func(best performance) bool {
		return best.match == m.Number && best.player == p.Number && best.value > 1
	}
	var ownBests []model.NewRecord
	for kind, best := range wholeCareer(v, p).bests {
		if enoughMatches && len(records[kind]) > 0 && isNew(records[kind][0]) {
			recap.Records = append(recap.Records, model.NewRecord{Kind: kinds[kind], Value: valueOf(kind, records[kind][0].value), AllTime: true})
		} else if p.Total.Games > gamesForOwnBest && isNew(best) {
			ownBests = append(ownBests, model.NewRecord{Kind: kinds[kind], Value: valueOf(kind, best.value)})
		}
	}
	recap.Records = append(recap.Records, ownBests...)
	return recap
}

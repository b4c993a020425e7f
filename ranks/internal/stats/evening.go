package stats

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/model"
)

type eveningKey struct{ date, server string }

// Evening returns the matches, players and awards of one evening, or of the latest if date is empty.
// It returns ErrNotFound if nothing was played then.
func Evening(v *standings.View, date, server string) (model.Evening, error) {
	all := v.Select(standings.Filter{Scope: model.Scope{Server: server}})
	if date == "" && len(all) > 0 {
		date = model.EveningOf(v.Match(all[len(all)-1]).Start)
	}
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		e := standings.Cached(v, eveningKey{date, server}, func(model.Evening, int) model.Evening { return buildEvening(v, matchesAround(v, all, day), date) })
		if e.TotalMatches > 0 {
			e.Matches, e.Players, e.Awards = slices.Clone(e.Matches), slices.Clone(e.Players), slices.Clone(e.Awards)
			return e, nil
		}
	}
	return model.Evening{}, fmt.Errorf("evening %.40q: %w", date, model.ErrNotFound)
}

// matchesAround returns the matches that could belong to the evening of day in any time zone.
// It adds one more on each side, from which the previous and the next evening are found.
func matchesAround(v *standings.View, matches []uint32, day time.Time) []uint32 {
	position := func(t time.Time) int {
		return sort.Search(len(matches), func(i int) bool { return v.Start(matches[i]) >= t.Unix() })
	}
	return matches[max(position(day.Add(-12*time.Hour))-1, 0):min(position(day.Add(48*time.Hour))+1, len(matches))]
}

// An eveningSum is one player's totals over an evening.
type eveningSum struct {
	*standings.Player
	model.Outcomes
	counts              counts
	deaths, shots, hits int
	ratingChange        standings.Points
}

// buildEvening sums up those of matches that belong to the evening of date.
func buildEvening(v *standings.View, matches []uint32, date string) model.Evening {
	e := model.Evening{Date: date, Players: []model.EveningPlayer{}}
	var rd lineReader
	var players []*eveningSum
	byNumber := map[uint32]*eveningSum{}
	for _, number := range matches {
		switch other := model.EveningOf(v.ReadMatch(number, &rd.match).Start); {
		case other < date:
			e.Previous = max(e.Previous, other)
			continue
		case other > date:
			e.Next = min(cmp.Or(e.Next, other), other)
			continue
		}
		m, lines := rd.read(v, number, 0)
		if e.TotalMatches++; len(e.Matches) < model.MaxEveningRows {
			e.Matches = append(e.Matches, v.MatchRow(m))
		}
		for i := range lines {
			l := &lines[i]
			if p := v.PlayerAt(l.player); l.Counts && p.Listed() {
				if byNumber[l.player] == nil {
					byNumber[l.player] = &eveningSum{Player: p}
					players = append(players, byNumber[l.player])
				}
				byNumber[l.player].add(l, &m.Participants[l.entry])
			}
		}
	}
	slices.SortFunc(players, func(a, b *eveningSum) int {
		return cmp.Or(cmp.Compare(b.counts[scoreKind], a.counts[scoreKind]), cmp.Compare(a.ID, b.ID))
	})
	e.TotalPlayers, e.Awards = len(players), eveningAwards(players)
	for _, a := range players[:min(len(players), model.MaxEveningRows)] {
		e.Players = append(e.Players, model.EveningPlayer{
			PlayerRef: refOf(a.Player), Outcomes: a.Outcomes, Score: valueOf(scoreKind, a.counts[scoreKind]),
			Kills: int(a.counts[killsKind]), Deaths: a.deaths, RatingChange: a.ratingChange.Float(),
		})
	}
	return e
}

func (a *eveningSum) add(l *line, part *standings.Participant) {
	if part.Counts {
		countEnding(&a.Outcomes, part.Ending)
		a.ratingChange += part.After - part.Before
	}
	a.counts.add(&l.counts)
	a.deaths += l.Deaths
	for _, w := range l.Weapons {
		a.shots, a.hits = a.shots+w.Shots, a.hits+w.Hits
	}
}

func eveningAwards(players []*eveningSum) []model.Award {
	return model.GiveAwards(len(players), func(stat model.Stat) func(int) float64 {
		if stat == model.Accuracy {
			return func(i int) float64 { return model.HitRate(players[i].shots, players[i].hits) }
		}
		kind := slices.Index(kinds[:], stat)
		return func(i int) float64 { return valueOf(kind, players[i].counts[kind]) }
	}, func(i int) model.PlayerRef { return refOf(players[i].Player) })
}

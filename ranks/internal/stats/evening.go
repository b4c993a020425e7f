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

// Evening returns the play of one date, or of the latest if date is empty. It returns ErrNotFound if there was none.
func Evening(v *standings.View, date, server string) (model.Evening, error) {
	all := v.Select(standings.Filter{Scope: model.Scope{Server: server}})
	if date == "" && len(all) > 0 {
		date = model.EveningOf(v.Match(all[len(all)-1]).Start)
	}
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		e := standings.Cached(v, eveningKey{date, server}, func(model.Evening, int) model.Evening { return eveningAmong(v, around(v, all, day), date) })
		if e.TotalMatches > 0 {
			e.Matches, e.Players, e.Awards = slices.Clone(e.Matches), slices.Clone(e.Players), slices.Clone(e.Awards)
			return e, nil
		}
	}
	return model.Evening{}, fmt.Errorf("evening %.40q: %w", date, model.ErrNotFound)
}

// around returns those of the matches that the evening of day could hold in any time zone, and one more on each side.
func around(v *standings.View, matches []uint32, day time.Time) []uint32 {
	position := func(t time.Time) int {
		return sort.Search(len(matches), func(i int) bool { return v.Start(matches[i]) >= t.Unix() })
	}
	return matches[max(position(day.Add(-12*time.Hour))-1, 0):min(position(day.Add(48*time.Hour))+1, len(matches))]
}

// An attendee is one player's totals over an evening.
type attendee struct {
	*standings.Player
	model.Outcomes
	counts              counts
	deaths, shots, hits int
	ratingChange        standings.Points
}

func eveningAmong(v *standings.View, matches []uint32, date string) model.Evening {
	e := model.Evening{Date: date, Players: []model.EveningPlayer{}}
	var rd reader
	var people []*attendee
	byNumber := map[uint32]*attendee{}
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
					byNumber[l.player] = &attendee{Player: p}
					people = append(people, byNumber[l.player])
				}
				byNumber[l.player].add(l, &m.Seats[l.seat])
			}
		}
	}
	slices.SortFunc(people, func(a, b *attendee) int {
		return cmp.Or(cmp.Compare(b.counts[scoreKind], a.counts[scoreKind]), cmp.Compare(a.ID, b.ID))
	})
	e.TotalPlayers, e.Awards = len(people), eveningAwards(people)
	for _, a := range people[:min(len(people), model.MaxEveningRows)] {
		e.Players = append(e.Players, model.EveningPlayer{
			PlayerRef: refOf(a.Player), Outcomes: a.Outcomes, Score: valueOf(scoreKind, a.counts[scoreKind]),
			Kills: int(a.counts[killsKind]), Deaths: a.deaths, RatingChange: a.ratingChange.Float(),
		})
	}
	return e
}

func (a *attendee) add(l *line, seat *standings.Seat) {
	if seat.Counts {
		countEnding(&a.Outcomes, seat.Ending)
		a.ratingChange += seat.After - seat.Before
	}
	a.counts.add(&l.counts)
	a.deaths += l.Deaths
	for _, w := range l.Weapons {
		a.shots, a.hits = a.shots+w.Shots, a.hits+w.Hits
	}
}

func eveningAwards(people []*attendee) []model.Award {
	return model.GiveAwards(len(people), func(stat model.Stat) func(int) float64 {
		if stat == model.Accuracy {
			return func(i int) float64 { return model.HitRate(people[i].shots, people[i].hits) }
		}
		kind := slices.Index(kinds[:], stat)
		return func(i int) float64 { return valueOf(kind, people[i].counts[kind]) }
	}, func(i int) model.PlayerRef { return refOf(people[i].Player) })
}

package stats

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A summary sums up everyone's play in some matches.
type summary struct {
	maps    []mapSum // by name and game type
	weapons arsenal
	records [recordKinds]podium
	killers []killers
}

type mapSum struct {
	name, gameType string
	matches        int
	wins           [3]int // by balancer.Team, where NoTeam stands for a draw
	milliseconds   int64
	last           time.Time
}

// killers are those with the most kills in one match with a weapon.
type killers struct {
	weapon string
	best   podium
}

func (s *summary) add(m *standings.Match, lines []line) {
	sum := mapSum{name: m.Map, gameType: m.GameType, matches: 1, milliseconds: int64(math.Round(1000 * m.ClockSeconds)), last: m.Start}
	if m.TeamGame && m.PlayedOut {
		sum.wins[m.Winner]++
	}
	s.addMap(sum)
	for i := range lines {
		l := &lines[i]
		if s.weapons.add(l.weapons); !l.Counts {
			continue
		}
		for kind := range s.records {
			s.records[kind].offer(l.mark(l.counts[kind]))
		}
		for j := range l.Weapons {
			if w := &l.Weapons[j]; w.Kills > 0 {
				s.killersWith(w.Name).offer(l.mark(killsWith(l.Weapons, w.Name)))
			}
		}
	}
}

func killsWith(uses []model.WeaponUse, weapon string) (kills int64) {
	for i := range uses {
		if uses[i].Name == weapon {
			kills += int64(uses[i].Kills)
		}
	}
	return kills
}

func (s *summary) killersWith(weapon string) *podium {
	for i := range s.killers {
		if s.killers[i].weapon == weapon {
			return &s.killers[i].best
		}
	}
	s.killers = append(s.killers, killers{weapon: weapon})
	return &s.killers[len(s.killers)-1].best
}

func (s *summary) addMap(more mapSum) {
	at, found := slices.BinarySearchFunc(s.maps, more, func(a, b mapSum) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.gameType, b.gameType))
	})
	if !found {
		s.maps = slices.Insert(s.maps, at, more)
		return
	}
	sum := &s.maps[at]
	sum.matches += more.matches
	sum.milliseconds += more.milliseconds
	for team, n := range more.wins {
		sum.wins[team] += n
	}
	if more.last.After(sum.last) {
		sum.last = more.last
	}
}

// merge adds other, and shares no memory with it.
func (s *summary) merge(other *summary) {
	for _, m := range other.maps {
		s.addMap(m)
	}
	s.weapons.add(other.weapons)
	for kind := range s.records {
		s.records[kind].merge(other.records[kind])
	}
	for _, k := range other.killers {
		s.killersWith(k.weapon).merge(k.best)
	}
}

// A week is the summary of one server and game type from a Monday at midnight UTC.
type week struct {
	number           int64
	server, gameType string
	summary
}

const secondsPerWeek = 7 * secondsPerDay

// Unix time began on a Thursday.
func weekOf(unix int64) int64      { return (unix + 3*secondsPerDay) / secondsPerWeek }
func weekStart(number int64) int64 { return number*secondsPerWeek - 3*secondsPerDay }

func weekKey(m *standings.Match) string {
	return storage.Key32(uint32(weekOf(m.Start.Unix()))) + storage.Key32(uint32(len(m.Server))) + m.Server + m.GameType
}

// Fields implements storage.Record.
func (w *week) Fields(c *storage.Codec) {
	storage.Uint(c, &w.number)
	c.Word(&w.server)
	c.Word(&w.gameType)
	storage.Values(c, &w.maps, func(c *storage.Codec, m *mapSum) {
		c.Word(&m.name)
		c.Word(&m.gameType)
		for _, n := range [...]*int{&m.matches, &m.wins[0], &m.wins[1], &m.wins[2]} {
			storage.Uint(c, n)
		}
		storage.Uint(c, &m.milliseconds)
		c.Time(&m.last)
	})
	w.weapons.fields(c)
	for kind := range w.records {
		podiumFields(c, &w.records[kind])
	}
	storage.Values(c, &w.killers, func(c *storage.Codec, k *killers) {
		c.Word(&k.weapon)
		podiumFields(c, &k.best)
	})
}

// summarize returns the summary of a scope. The caller must not change it.
func summarize(v *standings.View, scope model.Scope) *summary {
	const catchUp = 500 // more new matches than this are quicker read as weeks
	return standings.Cached(v, keyOf(scope), func(old *summary, since int) *summary {
		var added []uint32
		if old != nil {
			for _, number := range v.Select(standings.Filter{Scope: scope}) {
				if int(number) >= since {
					added = append(added, number)
				}
			}
		}
		s := new(summary)
		if old != nil && len(added) <= catchUp {
			s.merge(old)
		} else {
			added = s.mergeWeeks(v, scope)
		}
		for _, number := range added {
			s.add(read(v, number))
		}
		return s
	})
}

// mergeWeeks adds the weeks that lie wholly within a scope, and returns the scope's other matches.
func (s *summary) mergeWeeks(v *standings.View, scope model.Scope) (rest []uint32) {
	between := func(from, to int64) []uint32 {
		part := scope
		part.Span = model.Span{From: time.Unix(from, 0), To: time.Unix(to, 0)}
		return v.Select(standings.Filter{Scope: part})
	}
	key := keyOf(scope)
	first, end := weekOf(key.from-1)+1, weekOf(key.to)
	if first >= end {
		return between(key.from, key.to)
	}
	for _, w := range standings.Each[week](v, weeksTable, "") {
		if w.number >= end {
			break
		}
		if w.number >= first && cmp.Or(scope.Server, w.server) == w.server && cmp.Or(scope.GameType, w.gameType) == w.gameType {
			s.merge(&w.summary)
		}
	}
	return slices.Concat(between(key.from, weekStart(first)), between(weekStart(end), key.to))
}

// Maps returns part of the list of maps, most played first.
func Maps(v *standings.View, scope model.Scope, page model.Page) model.MapList {
	maps := slices.Clone(summarize(v, scope).maps)
	slices.SortStableFunc(maps, func(a, b mapSum) int { return b.matches - a.matches })
	from, to := page.Bounds(len(maps))
	list := model.MapList{Rows: make([]model.MapRow, 0, to-from), Total: len(maps)}
	for _, m := range maps[from:to] {
		list.Rows = append(list.Rows, model.MapRow{
			Name: m.name, GameType: m.gameType, Matches: m.matches, RedWins: m.wins[balancer.Red], BlueWins: m.wins[balancer.Blue],
			Draws: m.wins[balancer.NoTeam], Seconds: math.Round(standings.Milli(m.milliseconds).Mean(m.matches)), LastPlayed: m.last,
		})
	}
	return list
}

// Weapons returns the humans' use of each weapon, most kills first.
func Weapons(v *standings.View, scope model.Scope) []model.WeaponTotal {
	s := summarize(v, scope)
	totals := []model.WeaponTotal{}
	for _, row := range model.WeaponRows(s.weapons.uses()) {
		total := model.WeaponTotal{WeaponRow: row}
		if at := slices.IndexFunc(s.killers, func(k killers) bool { return k.weapon == row.Name }); at >= 0 {
			if best := s.killers[at].best.holders(v, killsKind, 1); len(best) > 0 {
				total.Best = &best[0]
			}
		}
		totals = append(totals, total)
	}
	return totals
}

// Records returns the best games of each kind that has any.
func Records(v *standings.View, scope model.Scope) []model.RecordList {
	lists := []model.RecordList{}
	for kind, best := range summarize(v, scope).records {
		if holders := best.holders(v, kind, shownMarks); len(holders) > 0 {
			lists = append(lists, model.RecordList{Kind: kinds[kind], Holders: holders})
		}
	}
	return lists
}

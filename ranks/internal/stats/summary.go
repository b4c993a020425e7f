package stats

import (
	"cmp"
	"math"
	"slices"
	"sort"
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

// add counts a match. Only the players that eligible accepts can set records.
func (s *summary) add(m *standings.Match, lines []line, eligible func(player uint32) bool) {
	sum := mapSum{name: m.Map, gameType: m.GameType, matches: 1, milliseconds: int64(math.Round(1000 * m.ClockSeconds)), last: m.Start}
	if m.TeamGame && m.PlayedOut {
		sum.wins[m.Winner]++
	}
	s.addMap(sum)
	for i := range lines {
		l := &lines[i]
		if s.weapons.add(l.weapons); !l.Counts || !eligible(l.player) {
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

// dropHidden takes hidden players out of the records, and reports whether those that are shown are still known.
func (s *summary) dropHidden(v *standings.View) (complete bool) {
	complete = true
	for kind := range s.records {
		complete = s.records[kind].dropHidden(v, shownMarks) && complete
	}
	for i := range s.killers {
		complete = s.killers[i].best.dropHidden(v, 1) && complete
	}
	return complete
}

// A summary is stored for each block of some days, server and game type. A period is its whole blocks and the matches at its edges.
// Shorter blocks would leave fewer of those to read, and be more to merge.
const secondsPerBlock = 3 * secondsPerDay

func blockKey(unix int64, server, gameType string) string {
	return storage.Key32(uint32(unix/secondsPerBlock)) + storage.Key32(uint32(len(server))) + server + gameType
}

// Fields implements storage.Record.
func (s *summary) Fields(c *storage.Codec) {
	storage.Values(c, &s.maps, func(c *storage.Codec, m *mapSum) {
		c.Word(&m.name)
		c.Word(&m.gameType)
		for _, n := range [...]*int{&m.matches, &m.wins[0], &m.wins[1], &m.wins[2]} {
			storage.Uint(c, n)
		}
		storage.Uint(c, &m.milliseconds)
		c.Time(&m.last)
	})
	s.weapons.fields(c)
	for kind := range s.records {
		podiumFields(c, &s.records[kind])
	}
	storage.Values(c, &s.killers, func(c *storage.Codec, k *killers) {
		c.Word(&k.weapon)
		podiumFields(c, &k.best)
	})
}

// summarize returns the summary of a scope, whose records are those of public players. The caller must not change it.
func summarize(v *standings.View, scope model.Scope) *summary {
	const catchUp = 500 // more new matches than this are quicker read as blocks
	return standings.Cached(v, keyOf(scope), func(old *summary, since int) *summary {
		matches := v.Select(standings.Filter{Scope: scope})
		added := slices.DeleteFunc(slices.Clone(matches), func(number uint32) bool { return int(number) < since })
		s := new(summary)
		if old != nil && len(added) <= catchUp {
			s.merge(old)
		} else {
			added = s.mergeBlocks(v, keyOf(scope), matches)
		}
		var rd reader
		for _, number := range added {
			m, lines := rd.read(v, number, 0)
			s.add(m, lines, func(player uint32) bool { return v.PlayerAt(player).Listed() })
		}
		return s
	})
}

// mergeBlocks adds the blocks that lie wholly within the span of a scope, and returns the others of its matches.
// It also returns the matches of a block in which hidden players have crowded others out of the records.
func (s *summary) mergeBlocks(v *standings.View, span scopeKey, matches []uint32) (rest []uint32) {
	type venue struct{ server, gameType string }
	for len(matches) > 0 {
		from := v.Start(matches[0]) / secondsPerBlock * secondsPerBlock
		to := from + secondsPerBlock
		n := sort.Search(len(matches), func(i int) bool { return v.Start(matches[i]) >= to })
		inBlock := matches[:n]
		if matches = matches[len(inBlock):]; from < span.from || to > span.to {
			rest = append(rest, inBlock...)
			continue
		}
		merged := map[venue]bool{}
		for _, number := range inBlock {
			at := venue{v.Venue(number).Server, v.Venue(number).GameType}
			if _, tried := merged[at]; !tried {
				block, _ := standings.Get[summary](v, blocksTable, blockKey(from, at.server, at.gameType))
				if merged[at] = block.dropHidden(v); merged[at] {
					s.merge(&block)
				}
			}
			if !merged[at] {
				rest = append(rest, number)
			}
		}
	}
	return rest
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

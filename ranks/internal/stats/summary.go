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
	maps          []mapSum // sorted by name and game type
	weapons       weaponSums
	records       [recordKinds]bestList
	weaponRecords []weaponRecords
}

type mapSum struct {
	name, gameType string
	matches        int
	wins           [3]int // by balancer.Team, where NoTeam stands for a draw
	milliseconds   int64
	last           time.Time
}

// weaponRecords lists the most kills in one match with one weapon.
type weaponRecords struct {
	weapon string
	best   bestList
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
			s.records[kind].add(l.performance(l.counts[kind]))
		}
		for j := range l.Weapons {
			if w := &l.Weapons[j]; w.Kills > 0 {
				s.recordsWith(w.Name).add(l.performance(killsWith(l.Weapons, w.Name)))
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

func (s *summary) recordsWith(weapon string) *bestList {
	for i := range s.weaponRecords {
		if s.weaponRecords[i].weapon == weapon {
			return &s.weaponRecords[i].best
		}
	}
	s.weaponRecords = append(s.weaponRecords, weaponRecords{weapon: weapon})
	return &s.weaponRecords[len(s.weaponRecords)-1].best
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

// merge adds other to s. Afterwards they share no memory.
func (s *summary) merge(other *summary) {
	for _, m := range other.maps {
		s.addMap(m)
	}
	s.weapons.add(other.weapons)
	for kind := range s.records {
		s.records[kind].merge(other.records[kind])
	}
	for _, k := range other.weaponRecords {
		s.recordsWith(k.weapon).merge(k.best)
	}
}

// dropHidden removes hidden players from the records, and reports whether enough are left to fill what the pages show.
func (s *summary) dropHidden(v *standings.View) (complete bool) {
	complete = true
	for kind := range s.records {
		complete = s.records[kind].dropHidden(v, shownRecords) && complete
	}
	for i := range s.weaponRecords {
		complete = s.weaponRecords[i].best.dropHidden(v, 1) && complete
	}
	return complete
}

// A summary is stored for each block of three days, on each server and in each game type. The summary of a period merges
// the blocks that lie inside it, and reads the matches at its two ends. Shorter blocks would mean fewer matches to read, but more blocks to merge.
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
		bestListFields(c, &s.records[kind])
	}
	storage.Values(c, &s.weaponRecords, func(c *storage.Codec, k *weaponRecords) {
		c.Word(&k.weapon)
		bestListFields(c, &k.best)
	})
}

// summarize returns the summary of a scope, without the records of hidden players. The caller must not change it.
func summarize(v *standings.View, scope model.Scope) *summary {
	const maxAdded = 500 // with more new matches than this, it is quicker to start again from the blocks
	return standings.Cached(v, keyOf(scope), func(old *summary, since int) *summary {
		matches := v.Select(standings.Filter{Scope: scope})
		added := slices.DeleteFunc(slices.Clone(matches), func(number uint32) bool { return int(number) < since })
		s := new(summary)
		if old != nil && len(added) <= maxAdded {
			s.merge(old)
		} else {
			added = s.mergeBlocks(v, keyOf(scope), matches)
		}
		var rd lineReader
		for _, number := range added {
			m, lines := rd.read(v, number, 0)
			s.add(m, lines, func(player uint32) bool { return v.PlayerAt(player).Listed() })
		}
		return s
	})
}

// mergeBlocks adds the blocks that lie wholly inside span, and returns the matches that the caller must still add: those outside
// these blocks, and those of any block that has too few records left without its hidden players.
func (s *summary) mergeBlocks(v *standings.View, span scopeKey, matches []uint32) (rest []uint32) {
	type blockID struct{ server, gameType string }
	for len(matches) > 0 {
		from := v.Start(matches[0]) / secondsPerBlock * secondsPerBlock
		to := from + secondsPerBlock
		n := sort.Search(len(matches), func(i int) bool { return v.Start(matches[i]) >= to })
		inBlock := matches[:n]
		if matches = matches[len(inBlock):]; from < span.from || to > span.to {
			rest = append(rest, inBlock...)
			continue
		}
		merged := map[blockID]bool{}
		for _, number := range inBlock {
			at := blockID{v.Labels(number).Server, v.Labels(number).GameType}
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
		if at := slices.IndexFunc(s.weaponRecords, func(k weaponRecords) bool { return k.weapon == row.Name }); at >= 0 {
			if best := s.weaponRecords[at].best.holders(v, killsKind, 1); len(best) > 0 {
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
		if holders := best.holders(v, kind, shownRecords); len(holders) > 0 {
			lists = append(lists, model.RecordList{Kind: kinds[kind], Holders: holders})
		}
	}
	return lists
}

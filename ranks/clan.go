package ranks

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// A clan is everyone whose present name bears one tag, and those whom the configuration adds.
type clan struct {
	index   uint32
	key     string // the tag, folded
	rule    *ClanRule
	members map[uint32]struct{} // player indexes
	versus  map[*clan]Record

	// What review derives from the above.
	clock  uint32
	listed bool
	ranked bool
	row    ClanRow
	roster []*player
}

type clans struct {
	list     []*clan
	byKey    map[string]*clan
	byMember map[string]*clan // configured names, folded
	touched  []uint32
	ranking  order
}

func clanKey(tag string) string { return fold(cmp.Or(bareTag(tag), tag)) }

func newClans(rules []ClanRule) clans {
	cs := clans{byKey: map[string]*clan{}, byMember: map[string]*clan{}}
	for _, rule := range rules {
		if rule.Tag = cmp.Or(rule.Tag, rule.Name); rule.Tag == "" {
			continue
		}
		c := cs.of(rule.Tag)
		c.rule = &rule
		for _, member := range rule.Members {
			cs.byMember[fold(member)] = c
		}
	}
	return cs
}

func (cs *clans) of(tag string) *clan {
	key := clanKey(tag)
	c := cs.byKey[key]
	if c == nil {
		c = &clan{index: uint32(len(cs.list)), key: key, members: map[uint32]struct{}{}, versus: map[*clan]Record{}}
		cs.list, cs.touched, cs.byKey[key] = append(cs.list, c), append(cs.touched, 0), c
	}
	return c
}

// place moves p to the clan that lists one of their names, or else to that of their tag.
func (cs *clans) place(p *player) {
	if p.clan != nil {
		delete(p.clan.members, p.index)
		p.clan = nil
	}
	if p.hidden || len(p.names) == 0 {
		return
	}
	if at := slices.IndexFunc(p.names, func(n name) bool { return cs.byMember[n.folded] != nil }); at >= 0 {
		p.clan = cs.byMember[p.names[at].folded]
	} else if tag := clanTag(p.name.text); tag != "" {
		p.clan = cs.of(tag)
	}
	if p.clan != nil {
		p.clan.members[p.index] = struct{}{}
	}
}

// countClanMatch enters the latest match in the records of two clans, if each made up most of a team.
func (l *ledger) countClanMatch(m *match, s *step) {
	if !m.teamGame || !m.playedOut {
		return
	}
	red := l.fielded(m.seats, balancer.Red)
	if red == nil {
		return
	}
	blue := l.fielded(m.seats, balancer.Blue)
	if blue == nil || blue == red {
		return
	}
	winner := m.winner
	count := func(n int) {
		red.count(blue, winner, balancer.Red, n)
		blue.count(red, winner, balancer.Blue, n)
		l.clans.touched[red.index], l.clans.touched[blue.index] = l.clock, l.clock
	}
	count(+1)
	s.undo = append(s.undo, func() { count(-1) })
}

// fielded finds the clan of at least two, and more than half, of a team's humans.
func (l *ledger) fielded(seats []seat, team balancer.Team) *clan {
	var leader *clan
	lead, size, members := 0, 0, 0
	for _, s := range seats { // Boyer and Moore's majority vote
		if s.counts() && s.team() == team {
			if size++; lead == 0 {
				leader = l.seated(s).clan
			}
			lead += 2*int(flag(l.seated(s).clan == leader, 1)) - 1
		}
	}
	for _, s := range seats {
		if leader != nil && s.counts() && s.team() == team && l.seated(s).clan == leader {
			members++
		}
	}
	if members < 2 || 2*members <= size {
		return nil
	}
	return leader
}

func (c *clan) count(other *clan, winner, side balancer.Team, n int) {
	r := c.versus[other]
	switch winner {
	case balancer.NoTeam:
		r.Draws += n
	case side:
		r.Wins += n
	default:
		r.Losses += n
	}
	if c.versus[other] = r; r == (Record{}) {
		delete(c.versus, other)
	}
}

// review brings c's row and roster up to date. One person with a tag is no clan, unless it is configured.
func (l *ledger) review(c *clan) *clan {
	if c.clock >= l.clans.touched[c.index] {
		return c
	}
	b, members := l.overall(), slices.Collect(maps.Keys(c.members))
	items := b.ranked[ByRank].sort(members)
	ranked := len(items)
	c.clock, c.roster, c.row = l.clock, c.roster[:0], ClanRow{}
	for _, it := range append(items, b.unranked[ByRank].sort(members)...) {
		c.roster = append(c.roster, l.players[it.index])
	}
	c.listed, c.ranked = len(c.roster) >= 2 || c.rule != nil && len(c.roster) > 0, ranked >= 2
	if !c.listed {
		return c
	}
	row := &c.row
	if c.rule != nil {
		row.Tag, row.Name = cmp.Or(bareTag(c.rule.Tag), c.rule.Tag), c.rule.Name
	} else {
		row.Tag = clanTag(c.roster[0].name.text)
	}
	row.Name, row.Members = cmp.Or(row.Name, row.Tag), len(c.roster)
	for _, p := range c.roster {
		row.Games += len(p.games)
	}
	best := c.roster[:cmp.Or(ranked, len(c.roster))]
	for _, p := range best {
		row.Skill += p.total.skill()
		row.Rating += p.total.rating.float()
	}
	row.Skill, row.Rating = row.Skill/float64(len(best)), toPoints(row.Rating/float64(len(best))).float()
	for _, r := range c.versus {
		row.Record = Record{row.Wins + r.Wins, row.Losses + r.Losses, row.Draws + r.Draws}
	}
	return c
}

func (l *ledger) clanRanking() []item {
	cs := &l.clans
	if cs.ranking.place == nil {
		cs.ranking.place = func(index uint32) (item, bool) {
			c := l.review(cs.list[index])
			if c.ranked {
				return item{c.row.Skill, float32(c.row.Games), index}, true
			}
			return item{math.Inf(-1), float32(c.row.Games), index}, c.listed
		}
		cs.ranking.tie = func(a, b uint32) int { return cmp.Compare(cs.list[a].key, cs.list[b].key) }
	}
	return cs.ranking.catchUp(l.clock, cs.touched)
}

func (l *ledger) clanRow(c *clan) ClanRow {
	l.clanRanking()
	row := c.row
	if c.ranked {
		row.Rank = l.clans.ranking.rank(c.index)
	}
	return row
}

package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// maxVersus is how many opposing clans a model.Clan lists.
const maxVersus = 50

// clanRules give the configured tag for a member's folded name.
type clanRules map[string]string

func configuredTag(rule model.ClanRule) string {
	tag := cmp.Or(rule.Tag, rule.Name)
	return cmp.Or(identity.BareTag(tag), tag)
}

func newClanRules(rules []model.ClanRule) clanRules {
	tags := clanRules{}
	for _, rule := range rules {
		for _, member := range rule.Members {
			tags[identity.Fold(member)] = configuredTag(rule)
		}
	}
	return tags
}

// tagOf returns the tag of the clan that lists one of a player's names, or else the one that they wear.
func (tags clanRules) tagOf(names []string, worn string) string {
	for _, name := range names {
		if tag := tags[identity.Fold(name)]; tag != "" {
			return tag
		}
	}
	return worn
}

// clansOf returns the tags of red and blue, if m was played out between two clans.
func clansOf(m *Match, players []*loadedPlayer) (none [2]string) {
	if !m.TeamGame || !m.PlayedOut {
		return none
	}
	red, blue := clanOfTeam(m, players, balancer.Red), clanOfTeam(m, players, balancer.Blue)
	if red == "" || blue == "" || strings.EqualFold(red, blue) {
		return none
	}
	return [2]string{red, blue}
}

// clanOfTeam returns the tag that at least two, and more than half, of a team's humans have, or "".
func clanOfTeam(m *Match, players []*loadedPlayer, team balancer.Team) string {
	var tags []string
	size := 0
	for i, s := range m.Participants {
		if s.Counts && s.Team == team {
			if size++; players[i].clan != "" {
				tags = append(tags, players[i].clan)
			}
		}
	}
	for _, tag := range tags[:max(len(tags)-size/2, 0)] { // A majority has a member among these.
		members := 0
		for _, other := range tags {
			if strings.EqualFold(tag, other) {
				members++
			}
		}
		if members >= 2 && 2*members > size {
			return tag
		}
	}
	return ""
}

// A clan is everyone whose current name has one tag, and those whom the configuration adds.
type clan struct {
	key        string
	row        model.ClanRow
	configured bool
	listed     bool     // One person with a tag is no clan, unless it is configured.
	members    []uint32 // players, ranked ones first
	versus     map[*clan]*model.Record
}

type clanList struct {
	ranking []*clan // the listed ones
	byKey   map[string]*clan
	byTag   map[string]*clan
}

// of returns the clan with this tag, and adds it if it is new.
func (l *clanList) of(tag string) *clan {
	c := l.byTag[tag]
	if c == nil {
		key := identity.ClanKey(tag)
		c = cmp.Or(l.byKey[key], &clan{key: key, row: model.ClanRow{Tag: tag, Name: tag}})
		l.byKey[key], l.byTag[tag] = c, c
	}
	return c
}

func (v *View) clanList() *clanList {
	return v.clans.get(v, func(*clanList, int) *clanList {
		l := &clanList{byKey: map[string]*clan{}, byTag: map[string]*clan{}}
		for _, rule := range v.settings.Clans {
			if tag := configuredTag(rule); tag != "" {
				c := l.of(tag)
				c.configured, c.row.Name = true, cmp.Or(rule.Name, tag)
			}
		}
		board := v.Board(model.Scope{})
		for _, member := range board.sorted(model.ByRank) {
			if tag := v.PlayerAt(member).clan; tag != "" {
				c := l.of(tag)
				c.members = append(c.members, member)
			}
		}
		x := v.matchIndex()
		for _, number := range x.byTime {
			if labels := x.labelsOf(number); labels.Clans[0] != "" {
				red, blue := l.of(labels.Clans[0]), l.of(labels.Clans[1])
				red.count(blue, labels.Winner, balancer.Red)
				blue.count(red, labels.Winner, balancer.Blue)
			}
		}
		l.rank(board, v.Rules().RankBy)
		return l
	})
}

func (c *clan) count(other *clan, winner, side balancer.Team) {
	if c.versus == nil {
		c.versus = map[*clan]*model.Record{}
	}
	if c.versus[other] == nil {
		c.versus[other] = new(model.Record)
	}
	for _, r := range [...]*model.Record{&c.row.Record, c.versus[other]} {
		switch winner {
		case balancer.NoTeam:
			r.Draws++
		case side:
			r.Wins++
		default:
			r.Losses++
		}
	}
}

func (c *clan) sumMembers(board *Board) {
	var rating Points
	for _, player := range c.members {
		member := board.totalsOf(player)
		c.row.Games += int(member.Games)
		c.row.Skill += member.Skill() / float64(len(c.members))
		if rating += member.Rating; board.isRanked(player) {
			c.row.Ranked++
		}
	}
	c.row.Members, c.row.Rating = len(c.members), toPoints(rating.Float()/float64(len(c.members))).Float()
}

// rank lists the clans with two ranked members, best first, and then the others, most games first.
func (l *clanList) rank(board *Board, by string) {
	for _, c := range l.byKey {
		if c.listed = len(c.members) >= 2 || c.configured && len(c.members) > 0; c.listed {
			c.sumMembers(board)
			l.ranking = append(l.ranking, c)
		}
	}
	value := func(c *clan) float64 {
		switch {
		case c.row.Ranked < 2:
			return -1e9 // below any score
		case by == model.RankByRating:
			return c.row.Rating
		default:
			return c.row.Skill
		}
	}
	slices.SortFunc(l.ranking, func(a, b *clan) int {
		return cmp.Or(cmp.Compare(value(b), value(a)), b.row.Games-a.row.Games, cmp.Compare(a.key, b.key))
	})
	for i, c := range l.ranking {
		if c.row.Ranked >= 2 {
			c.row.Rank = model.Rank(i + 1)
		}
	}
}

// Clans returns part of the ranking of the clans whose tag or name has text in it.
func (v *View) Clans(text string, page model.Page) model.ClanList {
	clans := v.clanList().ranking
	if text = identity.SearchForm(cmp.Or(identity.BareTag(text), text)); text != "" {
		clans = slices.DeleteFunc(slices.Clone(clans), func(c *clan) bool {
			return !strings.Contains(identity.SearchForm(c.row.Tag), text) && !strings.Contains(identity.SearchForm(c.row.Name), text)
		})
	}
	from, to := page.Bounds(len(clans))
	list := model.ClanList{Rows: make([]model.ClanRow, 0, to-from), Total: len(clans)}
	for _, c := range clans[from:to] {
		list.Rows = append(list.Rows, c.row)
	}
	return list
}

// Clan returns a clan with a page of its members, or ErrNotFound.
func (v *View) Clan(tag string, members model.Page) (model.Clan, error) {
	c := v.clanList().byKey[identity.ClanKey(tag)]
	if c == nil || !c.listed {
		return model.Clan{}, fmt.Errorf("clan %.40q: %w", tag, model.ErrNotFound)
	}
	from, to := members.Bounds(len(c.members))
	found := model.Clan{ClanRow: c.row, Players: v.Board(model.Scope{}).rows(c.members[from:to]), Versus: []model.Versus{}}
	for other, record := range c.versus {
		found.Versus = append(found.Versus, model.Versus{Tag: other.row.Tag, Name: other.row.Name, Gone: !other.listed, Record: *record})
	}
	slices.SortFunc(found.Versus, func(a, b model.Versus) int {
		return cmp.Or(cmp.Compare(b.Wins+b.Losses+b.Draws, a.Wins+a.Losses+a.Draws), cmp.Compare(a.Tag, b.Tag))
	})
	found.Versus = found.Versus[:min(len(found.Versus), maxVersus)]
	return found, nil
}

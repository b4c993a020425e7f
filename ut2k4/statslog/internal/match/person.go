package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// person is the connections of one human or bot, in order of login.
type person []*connection

// people groups connections by person. Each key is one person, unless two connections on it both scored while both were open.
func people(all []*connection) []person {
	var order []string
	byKey := make(map[string][]person, len(all))
	for _, c := range all {
		key := c.identifier()
		if key == "" {
			continue
		}
		if c.key == "" && !c.isBot() { // as when a reconnect's C line is damaged
			if i := slices.IndexFunc(all, c.isSameHuman); i >= 0 {
				key = all[i].key
			}
		}
		if byKey[key] == nil {
			order = append(order, key)
		}
		byKey[key] = append(byKey[key], person{c})
	}
	everyone := make([]person, 0, len(order))
	for _, key := range order {
		// Where two people share a key, only the name shows which of them has reconnected, so names are matched first.
		byName := mergeAlike(byKey[key], func(a, b person) bool { return strings.EqualFold(a[0].name, b[0].name) })
		everyone = append(everyone, mergeAlike(byName, func(_, _ person) bool { return true })...)
	}
	return everyone
}

// identifier returns the key or, without one, the Global ID or the name. It is empty if the log gives none of them.
func (c *connection) identifier() string {
	switch {
	case c.key != "":
		return c.key
	case c.isBot():
		return "bot:" + c.name
	case c.alias != "":
		return c.alias
	case c.name != "":
		return "name:" + strings.ToLower(c.name)
	}
	return ""
}

// isSameHuman reports whether other has a key, and the same Global ID or name as c, which has no key.
func (c *connection) isSameHuman(other *connection) bool {
	return other.key != "" && (c.alias != "" && c.alias == other.alias || c.alias == "" && strings.EqualFold(c.name, other.name))
}

// mergeAlike merges each part into the first earlier one that is alike and has not played at the same time.
func mergeAlike(parts []person, alike func(a, b person) bool) []person {
	merged := parts[:1]
	for _, part := range parts[1:] {
		i := slices.IndexFunc(merged, func(p person) bool { return alike(p, part) && !part.playedAlongside(p) })
		if i < 0 {
			merged = append(merged, part)
		} else {
			merged[i] = append(merged[i], part...)
		}
	}
	return merged
}

// playedAlongside reports whether a connection of each has scored while both were open.
func (p person) playedAlongside(other person) bool {
	for _, c := range p {
		for _, t := range c.sameKeys {
			if t.scored && slices.Contains(t.other.sameKeys, sameKey{c, true}) && slices.Contains(other, t.other) {
				return true
			}
		}
	}
	return false
}

// entry sums up a person's match, which ran from start to end.
func (p person) entry(start, end float64) ranks.Entry {
	e := ranks.Entry{Name: placeholderName, Bot: p[0].isBot(), Left: true}
	var spells []spell
	namedAt := -1.0
	for _, c := range p {
		if c.name != "" && c.namedAt >= namedAt {
			e.Name, namedAt = c.name, c.namedAt
		}
		e.Key, e.Alias = cmp.Or(c.key, e.Key), cmp.Or(c.alias, e.Alias)
		e.Helped = e.Helped || c.helped
		e.Score += c.score
		e.Kills += c.kills
		e.Deaths += c.deaths
		e.Suicides += c.suicides
		spells = append(spells, c.spells...)
		if c.playing {
			e.Left = false
			spells[len(spells)-1].to = end
		}
	}
	if e.Bot {
		e.Name = strings.TrimPrefix(e.Name, botPrefix)
	} else {
		e.Key = cmp.Or(e.Key, p[0].identifier())
	}
	e.Score, e.Spells = hundredths(e.Score), joinSpells(spells, start, e.Bot)
	var seconds [3]float64
	for _, s := range e.Spells {
		seconds[s.Team] += s.To - s.From
	}
	for _, s := range spells {
		e.Team = cmp.Or(s.team, e.Team)
	}
	if seconds[e.Team.Other()] > seconds[e.Team] {
		e.Team = e.Team.Other()
	}
	e.Seconds = hundredths(seconds[balancer.NoTeam] + seconds[balancer.Red] + seconds[balancer.Blue])
	e.TeamSeconds = [2]float64{hundredths(seconds[balancer.Red]), hundredths(seconds[balancer.Blue])}
	return e
}

// joinSpells sorts spells, merges those that continue one another, and gives their times in seconds from the start.
// Where a dropped connection is still open after the reconnect, the time counts once.
func joinSpells(spells []spell, start float64, bot bool) (joined []ranks.Spell) {
	slices.SortStableFunc(spells, func(a, b spell) int { return cmp.Compare(a.from, b.from) })
	covered := 0.0
	for _, s := range spells {
		next := ranks.Spell{Team: s.team, From: max(hundredths(s.from-start), covered), To: hundredths(s.to - start)}
		if bot {
			next.Difficulty, next.Score = s.difficulty, hundredths(s.score)
		}
		switch last := len(joined) - 1; {
		case last >= 0 && next.To <= next.From:
			joined[last].Score = hundredths(joined[last].Score + next.Score)
		case last >= 0 && next.From == covered && next.Team == joined[last].Team && next.Difficulty == joined[last].Difficulty:
			joined[last].To, joined[last].Score = next.To, hundredths(joined[last].Score+next.Score)
		case next.To > next.From:
			joined = append(joined, next)
		default:
			continue
		}
		covered = joined[len(joined)-1].To
	}
	return joined
}

func (p person) histories() []scoreHistory {
	histories := make([]scoreHistory, len(p))
	for i, c := range p {
		histories[i] = c.history
	}
	return histories
}

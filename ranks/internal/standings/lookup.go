package standings

import (
	"cmp"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A Finder finds the players of a View by key, alias, name or ID.
type Finder struct{ *View }

// Lookup returns the standing of one person, with the rating for a match of gameType that starts now.
func (v Finder) Lookup(who model.Who, gameType string, now time.Time) model.Standing {
	var s model.Standing
	var p *Player
	if id := v.idOf(who); id != 0 {
		p, s.ID, s.Verified = v.Player(id), v.applied.Survivor(id), true
	} else if holders, untagged := v.holders(who.Name); len(holders) > 0 && (who.Alias == "" || !v.hasAlias(holders[0])) {
		// A name is not enough if the person's alias is unknown and the name's holder has a known one.
		p, s.ID, s.Namesakes, s.Untagged = holders[0], holders[0].ID, len(holders)-1, untagged
	}
	rules, rated := v.Rules(), startingRating(v.applied, s.ID, v.Model())
	s.Name, s.Skill, s.Hidden = who.Name, rules.InitialSkill, v.hidden[s.ID]
	if p != nil {
		s.Name, s.Games, s.Rank, rated = p.Name, int(p.Total.Games), v.Board(model.Scope{}).Rank(p), v.details(p).Rating
	}
	if s.Known = s.Games > 0; s.Known {
		s.Skill = p.Total.Skill()
	}
	s.GamesNeeded, s.Estimate = max(rules.MinGames(model.Span{})-s.Games, 0), v.Model().Estimate(rated, gameType, now)
	return s
}

// idOf returns the ID that a game of this person would go to, or zero if only the name is known.
func (v Finder) idOf(who model.Who) model.PlayerID {
	key := who.Key
	if key == "" && who.Alias != "" && !v.bucket(aliasesBucket).Load(who.Alias, &key) {
		key = v.tx.Link(who.Alias)
	}
	if who.ID != 0 || key == "" {
		return who.ID
	}
	account, _ := Get[identity.Account](v.View, accountsBucket, key)
	return account.Identify(key, []string{who.Name}, v.applied)[0]
}

// hasAlias reports whether a result or a link gives an alias for p.
func (v Finder) hasAlias(p *Player) bool {
	c := v.details(p)
	return c.Aliases || slices.ContainsFunc(c.Keys, v.tx.IsLinked)
}

// holders returns the players with a game who go by name, most games first, so that someone who borrows a name comes second.
// If there are none, it returns the one who has the name with a clan tag, unless there are several.
func (v Finder) holders(name string) (holders []*Player, untagged bool) {
	if identity.IsDefault(name) {
		return nil, false
	}
	folded := identity.Fold(name)
	var tagged []*Player
	for _, p := range v.Players()[1:] {
		if p.Total.Games > 0 && p.folded == folded {
			holders = append(holders, p)
		} else if p.Total.Games > 0 && p.untagged == folded {
			tagged = append(tagged, p)
		}
	}
	if len(holders) == 0 && len(tagged) == 1 {
		return tagged, true
	}
	slices.SortFunc(holders, mostGames)
	return holders, false
}

func mostGames(a, b *Player) int {
	return cmp.Or(cmp.Compare(b.Total.Games, a.Total.Games), cmp.Compare(a.ID, b.ID))
}

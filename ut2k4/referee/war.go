package referee

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// minClanSize is how many of each clan it takes to start a war.
const minClanSize = 3

// war holds the tags of the clans that play red and blue. The zero value is no war.
// A war lasts over map changes, until an outsider plays, someone changes sides, both clans call for a balance, or a map ends with too few.
type war [2]string

func (w war) on() bool { return w != war{} }

func (w war) String() string {
	return fmt.Sprintf("Clan war, %s against %s: the teams stay as they are, without bots.", w[0], w[1])
}

// side is the team of a player's clan, or NoTeam for an outsider.
func (w war) side(p Player) balancer.Team {
	if !w.on() {
		return balancer.NoTeam
	}
	tag := clanOf(p)
	return balancer.TeamAt(slices.IndexFunc(w[:], func(clan string) bool { return strings.EqualFold(clan, tag) }))
}

// clanOf goes by the stored name of someone who has reconnected, and is called takenName for now.
func clanOf(p Player) string {
	if p.Name == takenName {
		return ranks.ClanTag(p.Standing.Name)
	}
	return ranks.ClanTag(p.Name)
}

// among returns the war that these humans are in. Before the start, the teams that they chose count too:
// the draw will have mixed the first few before the rest had loaded.
func (w war) among(humans []Player, chosen lineup, phase Phase) war {
	if w.on() && !slices.ContainsFunc(humans, func(p Player) bool { return w.side(p) == balancer.NoTeam }) {
		return w
	}
	if found := findWar(humans, lineupOf(humans)); found.on() || phase != Waiting {
		return found
	}
	return findWar(humans, chosen)
}

// afterMap ends a war for which too few are left.
func (w war) afterMap(humans []Player) war {
	if w.on() && len(humans) > 0 {
		return findWar(humans, lineupOf(humans))
	}
	return w
}

func findWar(humans []Player, teams lineup) (w war) {
	var size [2]int
	for _, p := range humans {
		side, tag := teams[p.ID].Index(), clanOf(p)
		if tag == "" || size[side] > 0 && !strings.EqualFold(tag, w[side]) {
			return war{}
		}
		w[side] = tag
		size[side]++
	}
	if min(size[0], size[1]) < minClanSize || strings.EqualFold(w[0], w[1]) {
		return war{}
	}
	return w
}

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

// clans holds the tag that each player last wore, by identity. Whoever reconnects is called takenName for a while.
type clans map[string]string

// mark returns a copy of players with each one's clan filled in.
func (c clans) mark(players []Player) []Player {
	players = slices.Clone(players)
	for i, p := range players {
		if p.Bot {
			continue
		}
		if _, seen := c[p.identity()]; p.Name != takenName {
			c[p.identity()] = ranks.ClanTag(p.Name)
		} else if !seen {
			c[p.identity()] = ranks.ClanTag(p.Standing.Name)
		}
		players[i].clan = c[p.identity()]
	}
	return players
}

// war holds the tags of the clans that play red and blue. The zero value is no war.
// A war lasts over map changes, until an outsider plays, someone changes sides, both clans call for a balance, or a map ends with too few.
type war [2]string

// warNotes is what the referee knows of a war on this map only.
type warNotes struct {
	announced war
	outsider  string  // who has just ended it by joining
	peace     [2]bool // which clans have called for mixed teams; once both have, this map has no war
	// liningUp is true once a player has changed sides before the start, with only two clans present.
	// A draw would undo each such step, so that they could never come to stand apart or change colours.
	liningUp bool
}

func (n warNotes) atPeace() bool { return n.peace[0] && n.peace[1] }

func (w war) on() bool { return w != war{} }

func (w war) String() string {
	return fmt.Sprintf("Clan war, %s against %s: the teams stay as they are, without bots.", w[0], w[1])
}

// side is the team of a player's clan, or NoTeam for an outsider.
func (w war) side(p Player) balancer.Team {
	if !w.on() {
		return balancer.NoTeam
	}
	return balancer.TeamAt(slices.IndexFunc(w[:], func(clan string) bool { return strings.EqualFold(clan, p.clan) }))
}

// followWar starts or ends a war. switchers are the humans who have just changed teams by their own wish.
func (r *Referee) followWar(humans, switchers []Player) {
	w, notes, waiting := &r.evening.war, &r.match.war, r.roster.Phase == Waiting
	if notes.atPeace() {
		return
	}
	notes.liningUp = waiting && (notes.liningUp || len(switchers) > 0) && onlyTwoClans(humans)
	if i := slices.IndexFunc(humans, func(p Player) bool { return w.side(p) == balancer.NoTeam }); w.on() && i >= 0 {
		*w, notes.outsider = war{}, humans[i].Name
	}
	if slices.ContainsFunc(switchers, func(p Player) bool { return w.side(p) != p.Team }) {
		*w = war{}
	}
	if !w.on() {
		*w = findWar(humans, lineupOf(humans))
	}
	if !w.on() && waiting { // the draw will have mixed the first few before the rest had loaded
		*w = findWar(humans, r.match.chosen)
	}
}

// warNews says once that a war is on, or that an outsider has ended it.
func (r *Referee) warNews() []string {
	w, notes := r.evening.war, &r.match.war
	outsider := notes.outsider
	notes.outsider = ""
	switch {
	case !w.on() && outsider != "":
		notes.announced = w
		return []string{"The clan war is off, because " + outsider + " is in neither clan.", "To play on as you are, have an admin type !balance off"}
	case w.on() && w != notes.announced && len(r.roster.Humans()) >= 2*minClanSize:
		notes.announced = w
		return []string{w.String()}
	}
	return nil
}

// offerPeace notes a call for mixed teams, which ends a war once both clans or an admin have made it.
func (r *Referee) offerPeace(caller Player, admin bool) {
	notes := &r.match.war
	notes.liningUp = false
	if !r.evening.war.on() {
		return
	}
	for i, team := range Teams {
		notes.peace[i] = notes.peace[i] || admin || r.evening.war.side(caller) == team
	}
	if notes.atPeace() {
		r.evening.war = war{}
	}
}

// afterMap ends a war for which too few are left.
func (w war) afterMap(humans []Player) war {
	if w.on() && len(humans) > 0 {
		return findWar(humans, lineupOf(humans))
	}
	return w
}

// onlyTwoClans reports whether these humans would be at war if their clans stood apart.
func onlyTwoClans(humans []Player) bool {
	apart := lineup{}
	for _, p := range humans {
		apart[p.ID] = balancer.Blue
		if strings.EqualFold(p.clan, humans[0].clan) {
			apart[p.ID] = balancer.Red
		}
	}
	return findWar(humans, apart).on()
}

func findWar(humans []Player, teams lineup) (w war) {
	var size [2]int
	for _, p := range humans {
		side := teams[p.ID].Index()
		if p.clan == "" || size[side] > 0 && !strings.EqualFold(p.clan, w[side]) {
			return war{}
		}
		w[side] = p.clan
		size[side]++
	}
	if min(size[0], size[1]) < minClanSize || strings.EqualFold(w[0], w[1]) {
		return war{}
	}
	return w
}

package referee

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// minClanSize is how many players of each clan it takes to start a war.
const minClanSize = 3

// clanWar detects a match between two clans, in which the teams are left as they are.
// A war lasts over map changes. It ends when an outsider plays, someone changes sides,
// both clans or an admin call for a balance, or a map ends with too few players.
type clanWar struct {
	sides   warSides
	thisMap warOnMap
}

// warOnMap is the part of a clanWar that is reset at each map change.
type warOnMap struct {
	announced warSides
	outsider  string  // the name of the player who has just ended the war by joining
	votes     [2]bool // which clans have called for a balance; once both have, this map has no war
	// liningUp is true once a player has changed sides before the start, with only two clans present.
	// It stops the draws, which would undo each switch before the clans had reached their sides.
	liningUp bool
}

// see starts or ends a war. switchers are the humans who have just changed teams by themselves,
// and chosen has the teams that the humans would be on without the referee's moves.
func (w *clanWar) see(humans, switchers []Player, chosen lineup, phase Phase) {
	if w.votedOff() {
		return
	}
	w.thisMap.liningUp = phase == Waiting && (w.thisMap.liningUp || len(switchers) > 0) && onlyTwoClans(humans)
	if i := slices.IndexFunc(humans, func(p Player) bool { return w.sides.teamOf(p) == balancer.NoTeam }); w.sides.on() && i >= 0 {
		w.sides, w.thisMap.outsider = warSides{}, humans[i].Name
	}
	if slices.ContainsFunc(switchers, func(p Player) bool { return w.sides.teamOf(p) != p.Team }) {
		w.sides = warSides{}
	}
	if !w.sides.on() {
		w.sides = findWar(humans, lineupOf(humans))
	}
	if !w.sides.on() && phase == Waiting { // a draw will have mixed the first few players before the rest had loaded
		w.sides = findWar(humans, chosen)
	}
}

// announcement returns, once, the lines that say that a war is on or that an outsider has ended it.
func (w *clanWar) announcement(humans int) []string {
	outsider := w.thisMap.outsider
	w.thisMap.outsider = ""
	switch {
	case !w.sides.on() && outsider != "":
		w.thisMap.announced = w.sides
		return []string{"The clan war is off, because " + outsider + " is in neither clan.", "To play on as you are, have an admin type !balance off"}
	case w.sides.on() && w.sides != w.thisMap.announced && humans >= 2*minClanSize:
		w.thisMap.announced = w.sides
		return []string{w.sides.String()}
	}
	return nil
}

// voteToEnd records a call for a balance. The war ends once both clans or an admin have made one.
func (w *clanWar) voteToEnd(caller Player, admin bool) {
	w.thisMap.liningUp = false
	if !w.sides.on() {
		return
	}
	for i, team := range Teams {
		w.thisMap.votes[i] = w.thisMap.votes[i] || admin || w.sides.teamOf(caller) == team
	}
	if w.votedOff() {
		w.sides = warSides{}
	}
}

func (w *clanWar) votedOff() bool { return w.thisMap.votes[0] && w.thisMap.votes[1] }

// endMap takes the humans who were there at the end of a map, and ends the war if they are too few.
func (w *clanWar) endMap(humans []Player) {
	w.thisMap = warOnMap{}
	if w.sides.on() && len(humans) > 0 {
		w.sides = findWar(humans, lineupOf(humans))
	}
}

// warSides holds the tags of the clans that play red and blue. The zero value means that there is no war.
type warSides [2]string

func (s warSides) on() bool { return s != warSides{} }

func (s warSides) String() string {
	return fmt.Sprintf("Clan war, %s against %s: the teams stay as they are, without bots.", s[0], s[1])
}

// teamOf returns the team of a player's clan, or NoTeam for an outsider.
func (s warSides) teamOf(p Player) balancer.Team {
	if !s.on() {
		return balancer.NoTeam
	}
	return balancer.TeamAt(slices.IndexFunc(s[:], func(clan string) bool { return strings.EqualFold(clan, p.clan) }))
}

// findWar returns the two clans if each of the teams is one clan with enough players, and otherwise the zero value.
func findWar(humans []Player, teams lineup) (s warSides) {
	var size [2]int
	for _, p := range humans {
		side := teams[p.ID].Index()
		if p.clan == "" || size[side] > 0 && !strings.EqualFold(p.clan, s[side]) {
			return warSides{}
		}
		s[side] = p.clan
		size[side]++
	}
	if min(size[0], size[1]) < minClanSize || strings.EqualFold(s[0], s[1]) {
		return warSides{}
	}
	return s
}

// onlyTwoClans reports whether these humans would be at war if each clan had a team to itself.
func onlyTwoClans(humans []Player) bool {
	byClan := lineup{}
	for _, p := range humans {
		byClan[p.ID] = balancer.Blue
		if strings.EqualFold(p.clan, humans[0].clan) {
			byClan[p.ID] = balancer.Red
		}
	}
	return findWar(humans, byClan).on()
}

// clanTags holds the tag that each player last had in their name, by identity.
// It is needed because someone who reconnects has fallbackName for a while.
type clanTags map[string]string

// fillIn returns a copy of players with each human's clan set.
func (c clanTags) fillIn(players []Player) []Player {
	players = slices.Clone(players)
	for i, p := range players {
		if p.Bot {
			continue
		}
		if _, seen := c[p.identity()]; p.Name != fallbackName {
			c[p.identity()] = ranks.ClanTag(p.Name)
		} else if !seen {
			c[p.identity()] = ranks.ClanTag(p.Standing.Name)
		}
		players[i].clan = c[p.identity()]
	}
	return players
}

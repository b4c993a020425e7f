package balancer

import (
	"cmp"
	"slices"
)

// Gap returns how uneven the teams are once their bots are fitted, as a share of an average team's strength.
// Under Fair, a gap that only a very strong or very weak bot makes up counts in part:
// it opens again as soon as a typical player takes that bot's place.
func Gap(players []Player, s Settings) float64 { return s.gap(totalsNow(players)) }

const (
	// nextJoinerWeight is the weight of the gap after the next arrival. The present gap has the remaining weight.
	nextJoinerWeight = 0.3
	// missingPairPenalty is added for every two humans that one team has more than the other, however well bots make up for them.
	missingPairPenalty = 0.06
)

func (s Settings) gap(t totals) float64 {
	return s.skillGap(t) + missingPairPenalty*float64(abs(t.size[Red]-t.size[Blue])/2)
}

func (s Settings) skillGap(t totals) float64 {
	if !s.Rated() {
		return s.withBots(t).relativeGap()
	}
	s.AddBotScaleFactor = neutralScale // bots that the admin wants stronger are no reason to move people
	now, later := s.withBots(t), t
	for _, team := range [...]Team{Red, Blue} {
		later.skill[team] += float64(now.size[team]-t.size[team]) * s.typical(t)
	}
	return (1-nextJoinerWeight)*now.relativeGap() + nextJoinerWeight*later.relativeGap()
}

// relativeGap is the gap divided by the mean of the two teams' totals.
func (t totals) relativeGap() float64 { return t.gap() / max(1, t.total()/2) }

// Change is one player's move to the smaller team, or a swap of two.
type Change struct {
	Players []int   // who changes teams, by index
	Gap     float64 // afterwards
}

// Changes returns every move and swap that narrows the Gap by more than the tolerance, the best first.
// It leaves out pinned players, and under Fair those who would leave a friend behind.
func Changes(players []Player, s Settings) []Change {
	now := totalsNow(players)
	var free []int
	for i, p := range players {
		withFriend := s.Rated() && slices.ContainsFunc(partyOf(players, p.Party), func(j int) bool { return j != i && players[j].Team == p.Team })
		if p.Team != NoTeam && !p.Pinned && !withFriend {
			free = append(free, i)
		}
	}
	var changes []Change
	worthwhile := s.gap(now) - s.Tolerance - 1e-9
	consider := func(after totals, who ...int) {
		if gap := s.gap(after); gap < worthwhile {
			changes = append(changes, Change{who, gap})
		}
	}
	for _, i := range free {
		after := now.moved(players[i])
		if players[i].Team.Other() == now.shorter() {
			consider(after, i)
		}
		for _, j := range free {
			if players[i].Team == Red && players[j].Team == Blue {
				consider(after.moved(players[j]), i, j)
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Gap, b.Gap) })
	return changes
}

// Place returns the team for a joiner, who must not be among players. That is the team with fewer humans.
// If the sizes are equal it is the one that leaves the smaller gap or, if that costs little, the one with a friend on it.
// If both are as good, the joiner keeps their own Team.
func Place(players []Player, joiner Player, s Settings) Team {
	now := totalsNow(players)
	switch {
	case joiner.pinned():
		return joiner.Team
	case now.shorter() != NoTeam:
		return now.shorter()
	}
	team, allowance := cmp.Or(joiner.Team, Red), 1e-9
	if friends := partyOf(players, joiner.Party); s.Rated() && len(friends) > 0 {
		team, allowance = cmp.Or(players[friends[0]].Team, team), partyAllowance/float64(now.size[Red]+1)
	}
	stay, cross := now, now
	stay.add(team, joiner.Skill)
	cross.add(team.Other(), joiner.Skill)
	better := s.gap(cross) < s.gap(stay)-allowance
	if !s.Rated() {
		// Snake and Beta8 only guess what bots are worth, so the gap between the humans comes first.
		gain := stay.gap() - cross.gap()
		better = gain > s.allowedGap(now) || gain >= 0 && better
	}
	if better {
		return team.Other()
	}
	return team
}

package balancer

import (
	"cmp"
	"slices"
)

// Gap is how uneven the teams are, as a share of a team's strength, once their bots are fitted.
// Under Fair, a gap that only a very strong or very weak bot makes up counts in part:
// it opens again as soon as a typical player takes that bot's place.
func Gap(players []Player, s Settings) float64 { return s.gap(sidesNow(players)) }

const (
	// nextJoiner is the weight of the gap after the next arrival. The rest is that of the gap now.
	nextJoiner = 0.3
	// missingPair is added for every two humans that one team has more than the other, however well bots make up for them.
	missingPair = 0.06
)

func (s Settings) gap(t sides) float64 {
	return s.skillGap(t) + missingPair*float64(abs(t.heads[Red]-t.heads[Blue])/2)
}

func (s Settings) skillGap(t sides) float64 {
	if !s.Rated() {
		return s.withBots(t).share()
	}
	s.AddBotScaleFactor = neutralScale // bots that the admin wants stronger are no reason to move people
	now, later := s.withBots(t), t
	for _, team := range [...]Team{Red, Blue} {
		later.skill[team] += float64(now.heads[team]-t.heads[team]) * s.typical(t)
	}
	return (1-nextJoiner)*now.share() + nextJoiner*later.share()
}

// share is the gap over the mean of the two teams' totals.
func (t sides) share() float64 { return t.gap() / max(1, t.total()/2) }

// Change is one player's move to the smaller team, or a swap of two.
type Change struct {
	Players []int   // who changes teams, by index
	Gap     float64 // afterwards
}

// Changes returns every move and swap that narrows the Gap by more than the tolerance, the best first.
// It leaves out pinned players, and under Fair those who would leave a friend behind.
func Changes(players []Player, s Settings) []Change {
	now := sidesNow(players)
	var free []int
	for i, p := range players {
		withFriend := s.Rated() && slices.ContainsFunc(partyOf(players, p.Party), func(j int) bool { return j != i && players[j].Team == p.Team })
		if p.Team != NoTeam && !p.Pinned && !withFriend {
			free = append(free, i)
		}
	}
	var changes []Change
	worthwhile := s.gap(now) - s.Tolerance - 1e-9
	consider := func(after sides, who ...int) {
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

// Place returns the team for someone who joins players, who do not include them: the one with fewer humans,
// else the one that leaves the smaller gap, or has their friend at little cost.
// Only where both are as good does the joiner keep their own Team.
func Place(players []Player, joiner Player, s Settings) Team {
	now := sidesNow(players)
	switch {
	case joiner.pinned():
		return joiner.Team
	case now.shorter() != NoTeam:
		return now.shorter()
	}
	team, allowance := cmp.Or(joiner.Team, Red), 1e-9
	if friends := partyOf(players, joiner.Party); s.Rated() && len(friends) > 0 {
		team, allowance = cmp.Or(players[friends[0]].Team, team), partyAllowance/float64(now.heads[Red]+1)
	}
	stay, cross := now, now
	stay.add(team, joiner.Skill)
	cross.add(team.Other(), joiner.Skill)
	better := s.gap(cross) < s.gap(stay)-allowance
	if !s.Rated() {
		// The mutator's rule only guesses at its bots, so the humans come first.
		gain := stay.gap() - cross.gap()
		better = gain > s.slack(now) || gain >= 0 && better
	}
	if better {
		return team.Other()
	}
	return team
}

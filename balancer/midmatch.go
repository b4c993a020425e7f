package balancer

// BestSwap names the red and the blue player, by index, whose swap would help most as the teams stand.
// A swap helps if it brings the humans closer, and the teams with their bots closer by more than the tolerance.
func BestSwap(players []Player, s Settings) (red, blue int, ok bool) {
	now := sidesNow(players)
	rounding := now.mean() * 1e-9
	best, worthwhile := now.gap()-rounding, s.fieldGap(now)-s.slack(now)-rounding
	for i, p := range players {
		if p.Team != Red || p.Pinned {
			continue
		}
		for j, q := range players {
			if q.Team != Blue || q.Pinned {
				continue
			}
			after := now.withLead(now.lead() - 2*(p.Skill-q.Skill))
			if after.gap() < best && s.fieldGap(after) < worthwhile {
				best, red, blue, ok = after.gap(), i, j, true
			}
		}
	}
	return red, blue, ok
}

// Place returns the team for someone who joins players, who do not include them: the one with fewer humans,
// else the one that leaves the smaller gap. Only where both are as good does the joiner keep their own Team.
func Place(players []Player, joiner Player, s Settings) Team {
	now := sidesNow(players)
	switch {
	case joiner.pinned():
		return joiner.Team
	case now.heads[Red] < now.heads[Blue]:
		return Red
	case now.heads[Blue] < now.heads[Red]:
		return Blue
	}
	team := Red
	if joiner.Team != NoTeam {
		team = joiner.Team
	}
	stay, cross := now, now
	stay.add(team, joiner.Skill)
	cross.add(team.Other(), joiner.Skill)
	// As in a draw: the humans first, and the bots where the humans are as even either way.
	if gain := stay.gap() - cross.gap(); gain > s.slack(now) || gain >= 0 && s.fieldGap(cross) < s.fieldGap(stay) {
		return team.Other()
	}
	return team
}

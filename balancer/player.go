package balancer

import "math"

// Player is a human to be put on a team.
type Player struct {
	Name string // orders players of equal skill
	// Skill is the rating under Fair, and otherwise the average score. A team's strength is the sum.
	// It may be zero or negative.
	Skill    float64
	Newcomer bool // Skill is mostly a guess
	Team     Team // where they are now
	LastTeam Team // where they played the previous map
	Pinned   bool // stays on Team, if they have one
	// Party is the same for friends who want to play together, and empty for everyone else. Only Fair uses it.
	Party string
}

// IsNewcomer reports whether this many games are too few to know someone's skill.
func IsNewcomer(games int) bool { return games < 5 }

func (p Player) pinned() bool { return p.Pinned && p.Team != NoTeam }

// totals holds the number of players and their summed skill, indexed by Team.
type totals struct {
	size  [3]int
	skill [3]float64
}

// totalsNow counts players on their present teams.
func totalsNow(players []Player) (t totals) {
	for _, p := range players {
		t.add(p.Team, p.Skill)
	}
	return t
}

// totalsDrawn counts players where teams puts them.
func totalsDrawn(players []Player, teams []Team) (t totals) {
	for i, p := range players {
		t.add(teams[i], p.Skill)
	}
	return t
}

func (t *totals) add(team Team, skill float64) {
	t.size[team]++
	t.skill[team] += skill
}

// lead is how much stronger red is than blue.
func (t totals) lead() float64 { return t.skill[Red] - t.skill[Blue] }

func (t totals) gap() float64 { return math.Abs(t.lead()) }

func (t totals) total() float64 { return t.skill[Red] + t.skill[Blue] }

// mean is the average player's skill. It is at least 1, because scores can be zero or negative.
func (t totals) mean() float64 { return max(1, t.total()/float64(max(1, t.size[Red]+t.size[Blue]))) }

// moved returns the totals after p has changed teams.
func (t totals) moved(p Player) totals {
	t.size[p.Team]--
	t.skill[p.Team] -= p.Skill
	t.add(p.Team.Other(), p.Skill)
	return t
}

// shorter is the team with fewer humans, or NoTeam.
func (t totals) shorter() Team {
	switch {
	case t.size[Red] < t.size[Blue]:
		return Red
	case t.size[Blue] < t.size[Red]:
		return Blue
	}
	return NoTeam
}

// allowedGap is the tolerance in units of skill.
func (s Settings) allowedGap(t totals) float64 { return s.Tolerance * math.Abs(t.total()) / 2 }

package balancer

import "math"

// Player is a human.
type Player struct {
	Name string // orders players of equal skill
	// Skill adds up to a team's strength: the rating under Fair, else the average score. It may be zero or negative.
	Skill    float64
	Newcomer bool // Skill is mostly a guess
	Team     Team // where they are now
	LastTeam Team // where they played the previous map
	Pinned   bool // stays on Team, if they have one
	// Party is the same for friends who want to play together, and empty for everyone else. Only Fair heeds it.
	Party string
}

// IsNewcomer reports whether someone with this many games is still mostly a guess.
func IsNewcomer(games int) bool { return games < 5 }

func (p Player) pinned() bool { return p.Pinned && p.Team != NoTeam }

// sides sums up the humans of both teams, indexed by Team.
type sides struct {
	heads [3]int
	skill [3]float64
}

// sidesNow counts players where they are.
func sidesNow(players []Player) (t sides) {
	for _, p := range players {
		t.add(p.Team, p.Skill)
	}
	return t
}

// sidesDrawn counts players where teams puts them.
func sidesDrawn(players []Player, teams []Team) (t sides) {
	for i, p := range players {
		t.add(teams[i], p.Skill)
	}
	return t
}

func (t *sides) add(team Team, skill float64) {
	t.heads[team]++
	t.skill[team] += skill
}

// lead is how much stronger red is than blue.
func (t sides) lead() float64 { return t.skill[Red] - t.skill[Blue] }

func (t sides) gap() float64 { return math.Abs(t.lead()) }

func (t sides) total() float64 { return t.skill[Red] + t.skill[Blue] }

// mean is held to at least 1, because scores can be zero or negative.
func (t sides) mean() float64 { return max(1, t.total()/float64(max(1, t.heads[Red]+t.heads[Blue]))) }

// moved returns the sides after p has changed teams.
func (t sides) moved(p Player) sides {
	t.heads[p.Team]--
	t.skill[p.Team] -= p.Skill
	t.add(p.Team.Other(), p.Skill)
	return t
}

// shorter is the team with fewer humans, or NoTeam.
func (t sides) shorter() Team {
	switch {
	case t.heads[Red] < t.heads[Blue]:
		return Red
	case t.heads[Blue] < t.heads[Red]:
		return Blue
	}
	return NoTeam
}

// slack is the tolerance in units of skill.
func (s Settings) slack(t sides) float64 { return s.Tolerance * math.Abs(t.total()) / 2 }

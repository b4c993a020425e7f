package balancer

import "testing"

func TestBestSwap(t *testing.T) {
	players := on("rrrbbb-", withSkills(30, 22, 10, 19, 13, 12, 21))
	if red, blue, ok := BestSwap(players, DefaultSettings()); !ok || red != 1 || blue != 4 {
		t.Errorf("got %d, %d, %v; want 22 for 13", red, blue, ok)
	}
	players[1].Pinned = true
	if red, blue, ok := BestSwap(players, DefaultSettings()); !ok || red != 0 || blue != 3 {
		t.Errorf("with 22 pinned: got %d, %d, %v; want 30 for 19", red, blue, ok)
	}
	for name, players := range map[string][]Player{
		"a swap only mirrors the gap": on("rb", withSkills(0.3, 0.1)),
		"the gain is too small":       on("rrbb", withSkills(1002, 1001, 1000, 999)),
		"a bot makes up the gap":      on("rbb", withSkills(10, 12, 8)),
	} {
		if red, blue, ok := BestSwap(players, DefaultSettings()); ok {
			t.Errorf("%s: got %d for %d", name, red, blue)
		}
	}
}

func TestPlace(t *testing.T) {
	for name, c := range map[string]struct {
		players []Player
		joiner  Player
		want    Team
	}{
		"the smaller team, even if stronger": {on("rrb", withSkills(1, 1, 50)), Player{Skill: 10, Team: Red}, Blue},
		"the weaker team":                    {on("rb", withSkills(20, 10)), Player{Skill: 10, Team: Red}, Blue},
		"a burden goes to the stronger":      {on("rb", withSkills(20, 10)), Player{Skill: -5, Team: Blue}, Red},
		"a tie moves nobody":                 {on("rb", withSkills(10, 10)), Player{Skill: 10, Team: Blue}, Blue},
		"a pin holds":                        {on("r", withSkills(10)), Player{Skill: 10, Team: Red, Pinned: true}, Red},
		"an empty server":                    {nil, Player{Skill: 10}, Red},
	} {
		if got := Place(c.players, c.joiner, DefaultSettings()); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

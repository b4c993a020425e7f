package balancer

import (
	"slices"
	"testing"
)

func TestChanges(t *testing.T) {
	with := func(players []Player, edit func([]Player)) []Player { edit(players); return players }
	uneven := func() []Player { return on("rrrbbb-", withSkills(30, 22, 10, 19, 13, 12, 21)) }
	for name, c := range map[string]struct {
		players []Player
		want    []int
	}{
		"the best swap":               {uneven(), []int{1, 4}},
		"a pin holds":                 {with(uneven(), func(p []Player) { p[1].Pinned = true }), []int{0, 3}},
		"friends are not parted":      {with(uneven(), func(p []Player) { p[1].Party, p[2].Party = "a", "a" }), []int{0, 3}},
		"four against one":            {on("rrrrb", withSkills(10, 10, 10, 10, 10)), []int{0}},
		"three strong against one":    {on("rrrb", withSkills(20, 20, 10, 10)), []int{0}},
		"a swap only mirrors the gap": {on("rb", withSkills(30, 10)), nil},
		"the gain is too small":       {on("rrbb", withSkills(1002, 1001, 1000, 999)), nil},
		"a bot makes up the gap":      {on("rbb", withSkills(10, 12, 8)), nil},
	} {
		var got []int
		if changes := Changes(c.players, DefaultSettings()); len(changes) > 0 {
			got = changes[0].Players
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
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
		"the weaker team":                    {on("rb", withSkills(12, 10)), Player{Skill: 13, Team: Red}, Blue},
		"a burden goes to the stronger":      {on("rb", withSkills(12, 10)), Player{Skill: 7, Team: Blue}, Red},
		"a tie moves nobody":                 {on("rb", withSkills(10, 10)), Player{Skill: 10, Team: Blue}, Blue},
		"a pin holds":                        {on("r", withSkills(10)), Player{Skill: 10, Team: Red, Pinned: true}, Red},
		"with a friend":                      {[]Player{{Skill: 11, Team: Red, Party: "a"}, {Skill: 10, Team: Blue}}, Player{Skill: 10, Team: Blue, Party: "a"}, Red},
		"an empty server":                    {nil, Player{Skill: 10}, Red},
	} {
		if got := Place(c.players, c.joiner, DefaultSettings()); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

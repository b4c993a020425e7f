package balancer

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func withSkills(skills ...float64) []Player {
	players := make([]Player, len(skills))
	for i, skill := range skills {
		players[i] = Player{Name: fmt.Sprintf("p%02d", i), Skill: skill}
	}
	return players
}

// on puts players on teams, written as "rb-".
func on(teams string, players []Player) []Player {
	for i, c := range teams {
		players[i].Team = Team(strings.IndexRune("-rb", c))
	}
	return players
}

func letters(teams []Team) string {
	var s strings.Builder
	for _, team := range teams {
		s.WriteByte("-rb"[team])
	}
	return s.String()
}

func using(strategy Strategy) Settings {
	s := DefaultSettings()
	s.Strategy = strategy
	return s
}

func mustDraw(t interface{ Fatal(...any) }, players []Player, s Settings) Lineup {
	lineup, err := Draw(players, s)
	if err != nil {
		t.Fatal(err)
	}
	return lineup
}

// anyPlayers draws lobbies whose skills are spread, tied, negative or far apart.
func anyPlayers(t *rapid.T, most int) []Player {
	skill := rapid.SampledFrom([]*rapid.Generator[float64]{
		rapid.Float64Range(300, 2500),
		rapid.Map(rapid.IntRange(-3, 6), func(n int) float64 { return float64(n) }),
		rapid.Map(rapid.IntRange(0, 400), func(n int) float64 { return float64(n) / 10 }),
		rapid.Map(rapid.IntRange(0, 20), func(n int) float64 { return math.Ldexp(1, n) }),
	}).Draw(t, "kind")
	n := rapid.IntRange(0, most).Draw(t, "players")
	return withSkills(rapid.SliceOfN(skill, n, n).Draw(t, "skills")...)
}

var anyTeam = rapid.SampledFrom([]Team{NoTeam, Red, Blue})

func TestDrafts(t *testing.T) {
	players := withSkills(10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
	for strategy, want := range map[Strategy]string{Snake: "rbbrrbbrrb", Beta8: "rbbrbrbrbr"} {
		for n := range len(players) + 1 {
			if got := letters(mustDraw(t, players[:n], using(strategy)).Teams); got != want[:n] {
				t.Errorf("%s of %d: got %s, want %s", strategy, n, got, want[:n])
			}
		}
	}
}

func TestFewestMove(t *testing.T) {
	for _, c := range []struct {
		players []Player
		want    string
	}{
		{on("brrr", withSkills(4, 3, 2, 1)), "brrb"},
		{on("-r--", withSkills(4, 3, 2, 1)), "brrb"},
		{on("rrrbbb", withSkills(5, 5, 5, 5, 5, 5)), "rrrbbb"},
	} {
		if got := letters(mustDraw(t, c.players, using(Snake)).Teams); got != c.want {
			t.Errorf("%v: got %s, want %s", c.players, got, c.want)
		}
	}
}

func TestDrawKeepsSizesAndPinsAndIsStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players := anyPlayers(t, MaxPlayers)
		pins := rapid.Bool().Draw(t, "pins")
		var pinned [3]int
		for i := range players {
			p := &players[i]
			p.Team, p.LastTeam, p.Newcomer = anyTeam.Draw(t, "team"), anyTeam.Draw(t, "last"), rapid.Bool().Draw(t, "new")
			if rapid.IntRange(0, 3).Draw(t, "friend") == 0 {
				p.Party = fmt.Sprint(i / MaxParty)
			}
			if p.Pinned = pins && p.Team != NoTeam && rapid.Bool().Draw(t, "pinned"); p.Pinned {
				pinned[p.Team]++
			}
		}
		s := using(rapid.SampledFrom([]Strategy{Fair, Snake, Beta8}).Draw(t, "strategy"))
		teams := mustDraw(t, players, s).Teams

		size := totalsDrawn(players, teams).size
		if size[NoTeam] > 0 || max(size[Red], size[Blue]) > max((len(players)+1)/2, pinned[Red], pinned[Blue]) {
			t.Fatalf("sizes %v with pins %v", size, pinned)
		}
		reversed := slices.Clone(players)
		slices.Reverse(reversed)
		fromReversed := mustDraw(t, reversed, s).Teams
		if slices.Reverse(fromReversed); !slices.Equal(fromReversed, teams) {
			t.Fatalf("%s, but %s from the reverse order", letters(teams), letters(fromReversed))
		}
		for i, p := range players {
			if p.Pinned && teams[i] != p.Team {
				t.Fatalf("%s is pinned and was moved", p.Name)
			}
			players[i].Team = teams[i]
		}
		if again := mustDraw(t, players, s).Teams; !slices.Equal(again, teams) {
			t.Fatalf("%s, then %s", letters(teams), letters(again))
		}
	})
}

func TestRefusals(t *testing.T) {
	change := func(edit func(*Settings)) Settings {
		s := DefaultSettings()
		edit(&s)
		return s
	}
	for want, c := range map[string]struct {
		players []Player
		s       Settings
	}{
		"65 players are too many": {make([]Player, 65), DefaultSettings()},
		`skill of "p01" is NaN`:   {withSkills(1, math.NaN()), DefaultSettings()},
		"strategy":                {nil, using("best")},
		`party "a" is too large`:  {slices.Repeat([]Player{{Party: "a"}}, 4), DefaultSettings()},
		"midmatch":                {nil, change(func(s *Settings) { s.Midmatch = "always" })},
		"tolerance":               {nil, change(func(s *Settings) { s.Tolerance = 1 })},
		"min_players_per_team":    {nil, change(func(s *Settings) { s.MinPlayersPerTeam = -1 })},
		"add_bot_scale_factor":    {nil, change(func(s *Settings) { s.AddBotScaleFactor = math.NaN() })},
		"max_team_diff":           {nil, change(func(s *Settings) { s.MaxTeamDiff = -1 })},
	} {
		if _, err := Draw(c.players, c.s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

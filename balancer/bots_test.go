package balancer

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSkillBalancerRuleForBots(t *testing.T) {
	for name, c := range map[string]struct {
		players         []Player
		minimum, spread int
		scale           float64
		want            []Bot
	}{
		"even sizes":                {on("rb", withSkills(30, 10)), 0, 1, 2, nil},
		"one average player short":  {on("rbb", withSkills(10, 10, 10)), 0, 1, 2, []Bot{{Red, 4, 10}}},
		"only the first is skilled": {on("rbbb", withSkills(20, 10, 5, 10)), 0, 1, 2, []Bot{{Red, 2, 5.625}, {Red, 0, 0}}},
		"short but stronger":        {on("rbb", withSkills(40, 10, 10)), 0, 1, 2, []Bot{{Red, 0, 0}}},
		"clamped to Godlike":        {on("bb", withSkills(8, 8)), 0, 1, 2, []Bot{{Red, 7, 14}, {Red, 0, 0}}},
		"minimum size":              {on("rb", withSkills(25, 15)), 2, 1, 2, []Bot{{Red, 0, 0}, {Blue, 2, 10}}},
		"longer but weaker":         {on("rbb", withSkills(40, 10, 10)), 3, 1, 2, []Bot{{Red, 0, 0}, {Red, 0, 0}, {Blue, 4, 20}}},
		"below max_team_diff":       {on("rbb", withSkills(10, 10, 10)), 0, 2, 2, nil},
		"at max_team_diff":          {on("rbbb", withSkills(30, 10, 10, 10)), 0, 2, 2, []Bot{{Red, 0, 0}, {Red, 0, 0}}},
		"scale factor":              {on("rbb", withSkills(10, 10, 10)), 0, 1, 3, []Bot{{Red, 6, 10}}},
		"scale factor 0":            {on("rbb", withSkills(10, 10, 10)), 0, 1, 0, []Bot{{Red, 0, 0}}},
		"mean clamped to 1":         {on("rbb", withSkills(-1, 0, 0)), 0, 1, 2, []Bot{{Red, 4, 1}}},
		"spectators do not count":   {on("r-", withSkills(10, 99)), 0, 1, 2, []Bot{{Blue, 4, 10}}},
		"nobody":                    {nil, 1, 1, 2, []Bot{{Red, 0, 0}, {Blue, 0, 0}}},
	} {
		s := Settings{Strategy: Snake, Bots: true, MinPlayersPerTeam: c.minimum, MaxTeamDiff: c.spread, AddBotScaleFactor: c.scale}
		if diff := cmp.Diff(c.want, FitBots(c.players, s)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFairFitsEveryBot(t *testing.T) {
	for name, c := range map[string]struct {
		players []Player
		edit    func(*Settings)
		want    []int
	}{
		"one":             {on("rbb", withSkills(10, 10, 12)), func(*Settings) {}, []int{5}},
		"two share a gap": {on("rbbb", withSkills(10, 10, 12, 15)), func(*Settings) {}, []int{6, 5}},
		"a Novice counts": {on("rbbb", withSkills(20, 10, 10, 10)), func(*Settings) {}, []int{0, 0}},
		"on both teams":   {on("rb", withSkills(12, 8)), func(s *Settings) { s.MinPlayersPerTeam = 2 }, []int{3, 5}},
		"scaled up":       {on("rbb", withSkills(10, 10, 10)), func(s *Settings) { s.AddBotScaleFactor = 3 }, []int{6}},
		"scaled to 0":     {on("rbb", withSkills(10, 10, 10)), func(s *Settings) { s.AddBotScaleFactor = 0 }, []int{0}},
		"switched off":    {on("rbb", withSkills(10, 10, 10)), func(s *Settings) { s.Bots = false }, nil},
	} {
		s := DefaultSettings()
		s.BotSkills = botTable{5, 6, 7, 8, 10, 12, 15, 18}
		c.edit(&s)
		var got []int
		for _, bot := range FitBots(c.players, s) {
			got = append(got, bot.Difficulty)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

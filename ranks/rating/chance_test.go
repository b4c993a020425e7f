package rating_test

import (
	"math"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

func (c *community) chance(teams [2][]*member, mode gameMode) float64 {
	var estimates [2][]rating.Estimate
	for side, team := range teams {
		for _, m := range team {
			estimates[side] = append(estimates[side], c.estimate(m, mode))
		}
	}
	return c.model.Chance(mode.name, estimates[0], estimates[1])
}

func TestChancesAreCalibrated(t *testing.T) {
	asTheyCome := func(_ *community, present []*member, _ gameMode) [2][]*member {
		return [2][]*member{present[:len(present)/2], present[len(present)/2:]}
	}
	fair := func(c *community, present []*member, mode gameMode) [2][]*member {
		return c.draw(present, mode, balancer.Fair)
	}
	for _, server := range []struct {
		name string
		odd  int // 1 to have an odd number of players in half of the matches
		draw func(*community, []*member, gameMode) [2][]*member
	}{
		{"random teams", 0, asTheyCome},
		{"random unequal teams", 1, asTheyCome},
		{"our own teams", 0, fair},
		{"our own unequal teams", 1, fair},
	} {
		t.Run(server.name, func(t *testing.T) {
			var bands [5]struct{ matches, given, won float64 }
			for seed, w := range scenarios {
				c := newCommunity(w, uint64(seed))
				for match := range 2000 {
					present, mode := c.gather(c.evenCount() - match%2*server.odd)
					teams := server.draw(c, present, mode)
					chance, result := c.chance(teams, mode), c.play(teams, mode)
					c.record(teams, result)
					if match < 200 {
						continue
					}
					favourite := max(chance, 1-chance)
					band := &bands[int(favourite*10)-5]
					band.matches++
					band.given += favourite
					if (chance > 0.5) == (result.Outcome == rating.RedWon) {
						band.won++
					}
				}
			}
			for _, b := range bands {
				if b.matches < 30 {
					continue
				}
				given, won := b.given/b.matches, b.won/b.matches
				if luck := 2 * math.Sqrt(given*(1-given)/b.matches); math.Abs(given-won) > 0.015+luck {
					t.Errorf("%.0f teams given %.1f%% won %.1f%%", b.matches, 100*given, 100*won)
				}
				t.Logf("%5.0f teams given %.1f%% won %.1f%%", b.matches, 100*given, 100*won)
			}
		})
	}
}

// The log leaves out the bot that fills the shorter team, so the extra human must come to count for nothing.
func TestChanceLearnsThatUnseenBotsEvenTheTeams(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	given := 0.0
	for match := range 600 {
		present, mode := c.gather(10)
		result := c.play([2][]*member{present[:5], present[5:]}, mode)
		result.Entries = result.Entries[:9]
		humans := [2][]*member{present[:5], present[5:9]}
		if match >= 300 {
			given += c.chance(humans, mode) / 300
		}
		c.record(humans, result)
	}
	if math.Abs(given-0.5) > 0.05 {
		t.Errorf("five against four and a bot were given %.1f%% on average", 100*given)
	}
}

func TestChanceIsSymmetricAndRisesWithStrength(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	c.run(200, balancer.Fair)
	for _, model := range []*rating.Model{&c.model, {}} {
		blue := []rating.Estimate{{Value: 900, Uncertainty: 100}, {Value: 1100, Uncertainty: 300}}
		last := 0.0
		for value := 200.0; value < 2000; value += 200 {
			red := []rating.Estimate{{Value: 1000}, {Value: value}}
			chance := model.Chance("CTF", red, blue)
			if chance <= last || (value == 1000) != (chance == 0.5) || math.Abs(chance+model.Chance("CTF", blue, red)-1) > 1e-12 {
				t.Errorf("chance %v with a player of %v, after %v", chance, value, last)
			}
			last = chance
		}
		if got := model.Chance("", nil, nil); got != 0.5 {
			t.Errorf("chance of nobody against nobody = %v", got)
		}
	}
}

func TestALeaverAndTheirReplacementCountAsOne(t *testing.T) {
	var model rating.Model
	chance := func(seconds ...[2]float64) (float64, bool) {
		match := rating.Match{GameType: "CTF", Seconds: 600}
		for _, s := range seconds {
			match.Entries = append(match.Entries, rating.Entry{Player: new(rating.Player), Seconds: s[0] + s[1], TeamSeconds: s})
		}
		return model.ChanceAtStart(match)
	}
	if got, ok := chance([2]float64{200, 0}, [2]float64{400, 0}, [2]float64{0, 600}); !ok || math.Abs(got-0.5) > 1e-9 {
		t.Errorf("two in turn against one: %v, %t", got, ok)
	}
	if got, _ := chance([2]float64{600, 0}, [2]float64{600, 0}, [2]float64{0, 600}); got < 0.55 {
		t.Errorf("two at once against one: %v", got)
	}
	if _, ok := chance([2]float64{600, 0}, [2]float64{600, 0}); ok {
		t.Error("a match with nobody on blue has a chance")
	}
}

// Red began with two against one and a bot. What happened later must not change the chance at the start.
func TestTheRecordedChanceIsTheLiveOneAtTheStart(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	c.run(200, balancer.Fair)
	spell := func(team balancer.Team, from, to float64) []ranks.Spell {
		return []ranks.Spell{{Team: team, From: from, To: to}}
	}
	r := ranks.Result{GameType: "CTF", Start: c.now, Seconds: 600, TeamGame: true, Players: []ranks.Entry{
		{Counts: true, Team: balancer.Red, Seconds: 600, Spells: spell(balancer.Red, 0, 600)},
		{Team: balancer.Red, Seconds: 30, Spells: spell(balancer.Red, 0, 30)},
		{Counts: true, Team: balancer.Blue, Seconds: 600, Spells: spell(balancer.Blue, 0, 600)},
		{Counts: true, Team: balancer.Blue, Seconds: 500, Spells: spell(balancer.Blue, 100, 600)},
		{Bot: true, Team: balancer.Blue, Spells: []ranks.Spell{{Team: balancer.Blue, From: 2, To: 40, Difficulty: 5}, {Team: balancer.Blue, From: 40, To: 100}}},
	}}
	of := func(i int) rating.Estimate { return c.estimate(c.members[i], gameModes[0]) }
	live := c.model.ChanceDuring("CTF", []rating.Estimate{of(0), of(1)}, []rating.Estimate{of(2), c.model.Bots("").Estimate(5)}, rating.Progress{Goal: 3, TimeLimit: 1200})
	rated := r.Rated(func(i int) *rating.Player { return &c.members[i].rating })
	if recorded, ok := c.model.ChanceAtStart(rated); !ok || math.Abs(recorded-live) > 1e-12 {
		t.Errorf("recorded %v (%t), shown %v", recorded, ok, live)
	}
	before := c.members[1].rating
	if c.model.Update(rated); c.members[1].rating != before {
		t.Error("a match that did not count for a player changed their rating")
	}
}

func TestTheScoreOutweighsTheRatings(t *testing.T) {
	var model rating.Model
	strong, weak := []rating.Estimate{{Value: 1250}, {Value: 1300}}, []rating.Estimate{{Value: 950}, {Value: 950}}
	start := model.Chance("CTF", strong, weak)
	for _, rules := range []rating.Progress{{}, {Goal: 7}, {TimeLimit: 1200}, {Goal: 7, TimeLimit: 1200}} {
		if rules.Seconds = 0.001; math.Abs(model.ChanceDuring("CTF", strong, weak, rules)-start) > 0.001 {
			t.Errorf("%+v: the chance jumps from %v as play begins", rules, start)
		}
		rules.Seconds, rules.Scores = 800, [2]float64{0, 5}
		if got := model.ChanceDuring("CTF", strong, weak, rules); start < 0.75 || !(got < 0.25) {
			t.Errorf("%+v: from %v to %v", rules, start, got)
		}
	}
}

package rating_test

import (
	"math"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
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
			for seed, w := range worlds {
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
	c := newCommunity(worlds[0], 1)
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
	c := newCommunity(worlds[0], 1)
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
		return model.ChanceAsPlayed(match)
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

package rating_test

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

func TestTypicalPlayerStaysNearAThousand(t *testing.T) {
	for _, w := range scenarios {
		c := newCommunity(w, 1)
		c.run(1500, balancer.Snake)
		mean := 0.0
		for range 100 {
			present, mode := c.gather(10)
			for _, m := range present {
				mean += c.estimate(m, mode).Value / 1000
			}
		}
		if math.Abs(mean-rating.Typical) > 50 {
			t.Errorf("%s: those who play average %.0f", w.name, mean)
		}
	}
}

func TestNewcomersAreRatedAsEarlierOnesPlayed(t *testing.T) {
	for _, talent := range []float64{0.6, 1.5} {
		c := newCommunity(scenarios[0], 1)
		var typical, debutants float64
		var debuts int
		for range 400 {
			present, mode := c.gather(12)
			present[0] = &member{name: "new", talent: talent}
			typical += totalSkill(present) / (12 * 400)
			for _, m := range present {
				if m.games == 0 {
					debutants += m.skill()
					debuts++
				}
			}
			teams := c.draw(present, mode, balancer.Fair)
			c.record(teams, c.play(teams, mode))
		}
		got := c.model.Estimate(rating.Player{}, "CTF", c.now).Value / rating.Typical
		if want := min(debutants/float64(debuts)/typical, 1); math.Abs(got-want) > 0.05 {
			t.Errorf("newcomers of skill %v start at %.2f of typical, want about %.2f", talent, got, want)
		}
	}
}

func TestUncertaintyMatchesTheError(t *testing.T) {
	for _, w := range steadyScenarios {
		c := newCommunity(w, 1)
		c.run(400, balancer.Fair)
		var skill, value, squares float64
		for _, m := range c.members {
			skill += m.skill()
			value += c.estimate(m, gameMode{}).Value
		}
		for _, m := range c.members {
			e := c.estimate(m, gameMode{})
			squares += math.Pow((e.Value-m.skill()*value/skill)/e.Uncertainty, 2)
		}
		if ratio := math.Sqrt(squares / float64(len(c.members))); ratio < 0.7 || ratio > 1.3 {
			t.Errorf("%s: errors are %.2f times the stated uncertainty", w.name, ratio)
		}
	}
}

func TestTimeAwayMakesARatingLessSure(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	c.run(300, balancer.Fair)
	regular := c.members[0].rating
	now, later := c.model.Estimate(regular, "", c.now), c.model.Estimate(regular, "", c.now.AddDate(1, 0, 0))
	newcomer := c.model.Estimate(rating.Player{}, "", c.now)
	if later.Uncertainty < 2*now.Uncertainty || later.Uncertainty >= newcomer.Uncertainty {
		t.Errorf("uncertainty is %.0f now, %.0f after a year and %.0f for a newcomer", now.Uncertainty, later.Uncertainty, newcomer.Uncertainty)
	}
}

func TestSpecialistIsRatedHigherInTheirGameType(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	for range 800 {
		present, mode := c.gather(12)
		teams := c.draw(present, mode, balancer.Fair)
		result := c.play(teams, mode)
		for i, m := range append(teams[0], teams[1]...) {
			if m.favourite == mode.name {
				result.Entries[i].Score *= 1.4
			}
		}
		c.record(teams, result)
	}
	for _, m := range c.members[:5] {
		for _, mode := range gameModes {
			if best, other := c.estimate(m, gameMode{name: m.favourite}), c.estimate(m, mode); mode.name != m.favourite && best.Value < 1.15*other.Value {
				t.Errorf("player %s is rated %.0f in their %s and %.0f in %s", m.name, best.Value, m.favourite, other.Value, mode.name)
			}
		}
	}
}

func TestWinningWithoutScoringIsRewarded(t *testing.T) {
	c := newCommunity(scenarios[2], 1)
	defenders := c.members[:50]
	for _, m := range c.members {
		m.talent, m.attendance, m.lateness = 1, 1, 0
	}
	for range 1500 {
		present, mode := c.gather(8)
		teams := [2][]*member{present[:4], present[4:]}
		for _, m := range defenders {
			m.talent = 1.5
		}
		outcome := c.play(teams, mode).Outcome
		for _, m := range defenders {
			m.talent = 1
		}
		result := c.play(teams, mode)
		result.Outcome = outcome
		c.record(teams, result)
	}
	red, blue := defenders[:4], c.members[50:54]
	if chance := c.chance([2][]*member{red, blue}, gameModes[0]); chance < 0.8 {
		t.Errorf("four who win without outscoring anyone are given %.0f%% against four others", 100*chance)
	}
}

func TestFreeForAllFindsTheOrderOfSkill(t *testing.T) {
	c := newCommunity(scenarios[1], 1)
	for range 400 {
		present, mode := c.gather(10)
		teams := [2][]*member{present[:5], present[5:]}
		result := c.play(teams, mode)
		result.Outcome = rating.Undecided
		for i := range result.Entries {
			result.Entries[i].TeamSeconds = [2]float64{}
		}
		c.record(teams, result)
	}
	right, pairs := 0, 0
	for _, a := range c.members {
		for _, b := range c.members {
			if a.skill() > b.skill() {
				pairs++
				if c.estimate(a, gameMode{}).Value > c.estimate(b, gameMode{}).Value {
					right++
				}
			}
		}
	}
	if right < pairs*85/100 {
		t.Errorf("%d of %d pairs are in order", right, pairs)
	}
}

func TestScaleOfScoresDoesNotMatter(t *testing.T) {
	var values [2]float64
	for i, factor := range []float64{1, 1024} {
		c := newCommunity(scenarios[1], 1)
		for range 100 {
			present, mode := c.gather(10)
			teams := [2][]*member{present[:5], present[5:]}
			result := c.play(teams, mode)
			for e := range result.Entries {
				if mode.name == "ONS" {
					result.Entries[e].Score *= factor
				}
			}
			c.record(teams, result)
		}
		values[i] = c.estimate(c.members[0], gameModes[0]).Value
	}
	if values[0] != values[1] {
		t.Errorf("rated %v, but %v where one game type pays more", values[0], values[1])
	}
}

func TestAnyMatchesLeaveUsableRatings(t *testing.T) {
	odd := rapid.SampledFrom([]float64{0, 1, 60, 600, -1, 1e-12, 1e14, -1e14, 1e300, math.Inf(1), math.NaN()})
	number := rapid.OneOf(odd, rapid.Float64Range(-50, 1200))
	rapid.Check(t, func(t *rapid.T) {
		var model rating.Model
		var players [6]rating.Player
		for range rapid.IntRange(1, 40).Draw(t, "matches") {
			match := rating.Match{
				GameType: rapid.SampledFrom([]string{"", "a", "b", "c", "d"}).Draw(t, "type"),
				Start:    time.Unix(rapid.Int64Range(0, 1e10).Draw(t, "start"), 0),
				Seconds:  rapid.Float64Range(0, 1e6).Draw(t, "length"),
				Outcome:  rating.Outcome(rapid.IntRange(0, 3).Draw(t, "outcome")),
			}
			for i := range rapid.IntRange(0, len(players)).Draw(t, "players") {
				e := rating.Entry{Player: &players[i], Score: number.Draw(t, "score"), Seconds: number.Draw(t, "seconds"), Suicides: rapid.IntRange(0, 50).Draw(t, "suicides")}
				red := rapid.SampledFrom([]float64{0, 0.5, 1}).Draw(t, "red")
				e.TeamSeconds = [2]float64{red * e.Seconds, (1 - red) * e.Seconds}
				match.Entries = append(match.Entries, e)
			}
			model.Update(match)
			var all []rating.Estimate
			for _, p := range players {
				e := model.Estimate(p, match.GameType, match.Start)
				if !(e.Value > 0 && e.Value < 100*rating.Typical && e.Uncertainty >= 0 && e.Uncertainty < 100*rating.Typical) {
					t.Fatalf("estimate %+v", e)
				}
				all = append(all, e)
			}
			if chance := model.Chance(match.GameType, all[:2], all[2:]); !(chance > 0 && chance < 1) {
				t.Fatalf("chance %v", chance)
			}
		}
	})
}

func TestSavingAndLoadingChangesNothing(t *testing.T) {
	straight, reloaded := newCommunity(scenarios[0], 1), newCommunity(scenarios[0], 1)
	straight.run(100, balancer.Fair)
	for range 100 {
		reloaded.run(1, balancer.Fair)
		saved, _ := reloaded.model.AppendBinary(nil)
		reloaded.model = rating.Model{}
		if err := reloaded.model.UnmarshalBinary(saved); err != nil {
			t.Fatal(err)
		}
		for _, m := range reloaded.members {
			saved, _ := m.rating.AppendBinary(nil)
			m.rating = rating.Player{}
			if err := m.rating.UnmarshalBinary(saved); err != nil {
				t.Fatal(err)
			}
		}
	}
	want, _ := straight.model.AppendBinary(nil)
	if got, _ := reloaded.model.AppendBinary(nil); !bytes.Equal(got, want) {
		t.Error("the models differ")
	}
	for i, m := range straight.members {
		if m.rating != reloaded.members[i].rating {
			t.Fatalf("player %d differs", i)
		}
	}
	if new(rating.Model).UnmarshalBinary(want[:len(want)-1]) == nil || new(rating.Player).UnmarshalBinary(want) == nil {
		t.Error("state of the wrong length was accepted")
	}
}

func BenchmarkUpdate(b *testing.B) {
	c := newCommunity(scenarios[0], 1)
	matches := make([]rating.Match, 2000)
	for i := range matches {
		present, mode := c.gather(12)
		teams := [2][]*member{present[:6], present[6:]}
		matches[i] = c.play(teams, mode)
		c.record(teams, matches[i])
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		match := matches[i%len(matches)]
		match.Start = c.now.Add(time.Duration(i) * time.Minute)
		c.model.Update(match)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(12*b.N), "ns/player")
}

func TestAGivenStartHoldsUntilGamesSayOtherwise(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	c.run(300, balancer.Fair)
	for _, model := range []*rating.Model{&c.model, {}} {
		for _, value := range []float64{500, 1000, 1600} {
			if got := model.Estimate(rating.StartAt(value), "CTF", c.now).Value; math.Abs(got-value) > 150 {
				t.Errorf("a start at %v is rated %v", value, got)
			}
		}
	}
}

func TestHelpingCostsNoRating(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	c.run(200, balancer.Fair)
	gains := 0
	for range 200 {
		present, mode := c.gather(10)
		teams := c.draw(present, mode, balancer.Fair)
		match, helper := c.play(teams, mode), teams[0][0]
		match.Entries[0].Helped = true
		before := helper.rating
		c.model.Update(match)
		for _, gameType := range []string{"", mode.name} {
			if was, is := c.model.Estimate(before, gameType, c.now), c.model.Estimate(helper.rating, gameType, c.now); is.Value < was.Value {
				t.Fatalf("a helper went from %v to %v", was, is)
			}
		}
		if helper.rating != before {
			gains++
		}
	}
	if gains < 50 {
		t.Errorf("only %d of 200 helpers gained by a good game", gains)
	}
}

func TestEachServerLearnsItsOwnBots(t *testing.T) {
	c := newCommunity(scenarios[0], 1)
	worth := map[string]float64{"easy": 0.4, "hard": 1.5}
	for range 150 {
		for _, server := range []string{"easy", "hard"} {
			present, mode := c.gather(10)
			teams := c.draw(present, mode, balancer.Fair)
			match := c.play(teams, mode)
			score := mode.points * c.score(c.random, worth[server], totalSkill(teams[1])/5, match.Seconds/mode.seconds, mode)
			match.Server, match.Bots = server, []rating.BotSpell{{Team: balancer.Red, Difficulty: 4, Score: score, Seconds: match.Seconds}}
			c.record(teams, match)
		}
	}
	saved, _ := c.model.MarshalBinary()
	var loaded rating.Model
	if err := loaded.UnmarshalBinary(saved); err != nil {
		t.Fatal(err)
	}
	worth["new"] = (worth["easy"] + worth["hard"]) / 2
	for server, want := range worth {
		bots := loaded.Clone().Bots(server)
		if math.Abs(bots.Worth[4]/rating.Typical-want) > 0.15 || bots.Worth[0] <= 0 || !slices.IsSorted(bots.Worth[:]) {
			t.Errorf("%s: an Adept plays like %v, and the bots are worth %.0f", server, want, bots.Worth)
		}
	}
}

// Any bytes are either refused, or give a model that encodes and decodes to itself.
func FuzzUnmarshalModel(f *testing.F) {
	c := newCommunity(scenarios[0], 1)
	c.run(5, balancer.Fair)
	saved, _ := c.model.MarshalBinary()
	f.Add(saved)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second rating.Model
		if first.UnmarshalBinary(data) != nil {
			return
		}
		want, _ := first.MarshalBinary()
		err := second.UnmarshalBinary(want)
		if got, _ := second.MarshalBinary(); err != nil || !bytes.Equal(got, want) {
			t.Errorf("the model changed when it was saved and loaded: %v", err)
		}
	})
}

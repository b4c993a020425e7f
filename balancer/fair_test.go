package balancer

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// everySplit calls visit with each split into even sizes that respects the pins, as a bit for each red player.
func everySplit(players []Player, visit func(red uint32, t totals)) {
	n := len(players)
next:
	for red := range uint32(1) << n {
		if abs(2*bits.OnesCount32(red)-n) > 1 {
			continue
		}
		var t totals
		for i, p := range players {
			team := Blue - Team(red>>i&1)
			if p.Pinned && team != p.Team {
				continue next
			}
			t.add(team, p.Skill)
		}
		visit(red, t)
	}
}

func redBits(teams []Team) (red uint32) {
	for i, team := range teams {
		if team == Red {
			red |= 1 << i
		}
	}
	return red
}

func TestFairAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players := anyPlayers(t, 20)
		for i := range rapid.IntRange(0, len(players)/2).Draw(t, "pins") {
			players[2*i].Pinned, players[2*i].Team = true, rapid.SampledFrom([]Team{Red, Blue}).Draw(t, "team")
		}
		s := DefaultSettings()
		s.Tolerance = rapid.SampledFrom([]float64{0, 0.001, 0.01, 0.1}).Draw(t, "tolerance")
		s.Bots = len(players)%2 == 0 // or an odd count would leave room for one
		got := totalsDrawn(players, mustDraw(t, players, s).Teams)

		best := math.Inf(1)
		everySplit(players, func(_ uint32, t totals) { best = min(best, t.gap()) })
		if got.gap() > best+s.allowedGap(got)+1e-9*max(1, math.Abs(got.total())) {
			t.Fatalf("gap %v; the most even split has %v", got.gap(), best)
		}
	})
}

func TestFairMakesTheFewestSwapsAndSeparatesTheTwoBest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		skills := make([]float64, 2+2*random.IntN(7))
		for i := range skills {
			skills[i] = 100 * math.Exp(random.NormFloat64()/2)
		}
		slices.Sort(skills)
		slices.Reverse(skills)
		players, s := withSkills(skills...), DefaultSettings()
		s.Tolerance = random.Float64() * 0.03
		snake := redBits(mustDraw(t, players, using(Snake)).Teams)
		// Twice the moves, and one more if the two best are together.
		cost := func(red uint32) int { return 2*bits.OnesCount32(red^snake) + int(^(red^red>>1)&1) }

		best, least := math.Inf(1), math.MaxInt
		everySplit(players, func(_ uint32, t totals) { best = min(best, t.gap()) })
		everySplit(players, func(red uint32, t totals) {
			if t.gap() <= best+s.allowedGap(t) {
				least = min(least, cost(red))
			}
		})
		if got := cost(redBits(mustDraw(t, players, s).Teams)); got != least {
			t.Fatalf("%v at tolerance %v: cost %d, but %d is possible", skills, s.Tolerance, got, least)
		}
	}
}

func TestFairFindsAPlantedSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s := DefaultSettings()
	s.Tolerance = 0
	for range 20 {
		// With numbers this large, the planted split is almost surely the only even one.
		skills := make([]float64, maxExactPlayers)
		for i := range len(skills) - 1 {
			skills[i] = float64(random.Int64N(1e10))
			skills[len(skills)-1] += skills[i] * float64(1-i%2*2)
		}
		players := withSkills(skills...)
		if gap := totalsDrawn(players, mustDraw(t, players, s).Teams).gap(); gap != 0 {
			t.Fatalf("%v: gap %v", skills, gap)
		}
	}
}

func TestFairBeyondExact(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := maxExactPlayers + 1; n <= MaxPlayers; n++ {
		skills := make([]float64, n)
		for i := range skills {
			skills[i] = 1000 * math.Exp(random.NormFloat64()/2)
		}
		skills[0] *= float64(1 + n%3*2)
		players := withSkills(skills...)
		s := DefaultSettings()
		s.Bots = false
		if got := totalsDrawn(players, mustDraw(t, players, s).Teams); got.gap() > 0.0101*got.total()/2 {
			t.Errorf("%d players: gap %v of %v", n, got.gap(), got.total())
		}
	}
}

func TestFairLeavesRoomForATypicalPlayer(t *testing.T) {
	// 1500 and 1400 against the other three would be even now, and 1000 apart after the next arrival.
	players, s := withSkills(1500, 1400, 1100, 1000, 800), DefaultSettings()
	s.TypicalSkill = 1000
	lineup := mustDraw(t, players, s)
	if gap := totalsDrawn(players, lineup.Teams).gap(); gap < 900 || gap > 1100 || len(lineup.Bots) != 1 || lineup.Bots[0].Difficulty < 4 {
		t.Errorf("got %+v, with humans %v apart", lineup, gap)
	}
}

func TestFairAcceptsAWiderGapToSpreadNewcomers(t *testing.T) {
	// The closest split has all four newcomers on one team.
	players := withSkills(1500, 1130, 760, 610, 1000, 1000, 1000, 1000)
	for i := range 4 {
		players[4+i].Newcomer = true
	}
	if teams := letters(mustDraw(t, players, DefaultSettings()).Teams); strings.Count(teams[4:], "r") != 2 {
		t.Errorf("got %s", teams)
	}
}

func TestSixRegularsSeldomGetTheSameTeams(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	repeats := 0
	for range 100 {
		players := withSkills(make([]float64, 6)...)
		for i := range players {
			players[i].Skill = 1000 * math.Exp(0.275*random.NormFloat64())
		}
		for range 10 {
			same := true
			for i, team := range mustDraw(t, players, DefaultSettings()).Teams {
				same = same && team == players[i].LastTeam
				players[i].Team, players[i].LastTeam = team, team
			}
			if same {
				repeats++
			}
		}
	}
	if repeats > 200 {
		t.Errorf("%d of 1000 maps had the teams of the last", repeats)
	}
}

func TestFriendsStayTogetherWhileThatCostsLittle(t *testing.T) {
	for name, c := range map[string]struct {
		skills        []float64
		parties, want string // in want, those with one letter share a team
	}{
		"a pair":                {[]float64{12, 11, 10, 10, 9, 8, 10, 10}, "aa------", "aa------"},
		"three and two":         {[]float64{12, 11, 10, 10, 9, 8, 10, 10}, "a-a-bab-", "a-a-bab-"},
		"two stars":             {[]float64{30, 29, 10, 10}, "aa--", "ab--"},
		"only the costly split": {[]float64{30, 29, 10, 10, 10, 10, 10, 10}, "aa-b--b-", "ac-d--d-"},
		"three among four":      {[]float64{10, 10, 10, 10}, "aaa-", "----"},
	} {
		players := withSkills(c.skills...)
		for i := range players {
			players[i].Party = strings.Trim(c.parties[i:i+1], "-")
		}
		teams := letters(mustDraw(t, players, DefaultSettings()).Teams)
		for i := range teams {
			for j := range i {
				friends := c.want[i] != '-' && c.want[j] != '-' && c.parties[i] == c.parties[j]
				if friends && (teams[i] == teams[j]) != (c.want[i] == c.want[j]) || 2*strings.Count(teams, "r") != len(teams) {
					t.Errorf("%s: got %s", name, teams)
				}
			}
		}
	}
}

func TestPartiesHoldThreeAtMost(t *testing.T) {
	chain := func(i, j int) bool { return j == i+1 && j < 5 }
	if got := strings.Join(Parties(6, chain), ","); got != "0,0,0,3,3," {
		t.Errorf("got %s", got)
	}
}

func TestFairSpreadsNewcomers(t *testing.T) {
	players := withSkills(1010, 1005, 1000, 1000, 1000, 1000, 995, 990)
	players[3].Newcomer, players[4].Newcomer = true, true // the snake puts both on team 1
	if teams := mustDraw(t, players, DefaultSettings()).Teams; teams[3] == teams[4] || teams[0] == teams[1] {
		t.Errorf("got %s", letters(teams))
	}
}

func TestFairVariesTheTeams(t *testing.T) {
	players := withSkills(1500, 1400, 1300, 1200, 1100, 1000, 900, 800, 700, 600, 500, 400)
	for range 10 {
		teams, stayed := mustDraw(t, players, DefaultSettings()).Teams, 0
		for i := range players {
			if players[i].LastTeam == teams[i] {
				stayed++
			}
			players[i].Team, players[i].LastTeam = teams[i], teams[i]
		}
		if stayed == len(players) || totalsNow(players).gap() > 0 {
			t.Fatalf("%s, where %d stayed", letters(teams), stayed)
		}
	}
}

// BenchmarkFair reports the mean and the 99th percentile of a draw, for skills chosen to be hard.
func BenchmarkFair(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	spread := func(int) float64 { return 1000 * math.Exp(random.NormFloat64()/3) }
	for _, c := range []struct {
		name      string
		players   int
		tolerance float64
		skill     func(i int) float64
	}{
		{"12/spread", 12, 0.01, spread},
		{"32/spread", 32, 0.01, spread},
		{"32/spread-tolerance-0", 32, 0, spread},
		{"31/spread-tolerance-0", 31, 0, spread},
		{"31/pinned-tolerance-0", 31, 0, spread},
		{"32/equal", 32, 0, func(int) float64 { return 1000 }},
		{"32/ties", 32, 0, func(int) float64 { return float64(1 + random.IntN(3)) }},
		{"32/powers-of-two", 32, 0, func(i int) float64 { return math.Ldexp(1, i) }},
		{"31/one-star", 31, 0.01, func(i int) float64 { return spread(i) + 1e4*float64(1/(i+1)) }},
		{"64/spread-tolerance-0", 64, 0, spread},
	} {
		b.Run(c.name, func(b *testing.B) {
			players, s := withSkills(make([]float64, c.players)...), DefaultSettings()
			s.Tolerance = c.tolerance
			players[0].Team, players[0].Pinned = Red, strings.Contains(c.name, "pinned")
			var took []time.Duration
			for b.Loop() {
				for i := range players {
					players[i].Skill, players[i].Newcomer, players[i].LastTeam = c.skill(i), random.IntN(4) == 0, Team(random.IntN(3))
				}
				start := time.Now()
				mustDraw(b, players, s)
				took = append(took, time.Since(start))
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

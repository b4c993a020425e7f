package referee

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

func TestSameMapAgainWithoutAWaitIsANewMatch(t *testing.T) {
	r := New(balancer.DefaultSettings())
	ann := []Player{{Name: "ann", Team: balancer.Blue}}
	for _, next := range []Roster{{Phase: Playing, Players: ann}, {Phase: Ended, Players: ann}, {Phase: Playing}} {
		r.Observe(time.Time{}, next)
	}
	if len(r.match.latecomers.played) != 0 || r.lastTeams["ann"] != balancer.Blue {
		t.Errorf("this match has %v, and the last had %v", r.match.latecomers.played, r.lastTeams)
	}
}

func TestWhoeverIsMovedThereAndBackHearsNothing(t *testing.T) {
	on := func(id int, team balancer.Team) Player { return Player{ID: id, Team: team} }
	moved := moveLog{}
	moved.add([]Move{{on(1, balancer.Red), balancer.Blue}, {on(2, balancer.Red), balancer.Blue}})
	moved.add([]Move{{on(1, balancer.Blue), balancer.Red}})
	humans := []Player{on(1, balancer.Red), on(2, balancer.Blue)}
	if notes := append(moved.notes(humans), moved.notes(humans)...); len(notes) != 1 || notes[0].To.ID != 2 {
		t.Errorf("told %v", notes)
	}
}

func TestNoSwapIsRequestedOfATeamThatIsTwoShort(t *testing.T) {
	roster := Roster{Phase: Playing, TeamGame: true, FreeSwitch: true}
	for i, rating := range []float64{500, 500, 500, 500, 2000, 2000} {
		p := Player{ID: i, Name: string(rune('A' + i)), Team: Teams[i/4]}
		p.Standing.Estimate.Value = rating
		roster.Players = append(roster.Players, p)
	}
	for _, canSwitch := range []bool{false, true} {
		r, now := New(balancer.DefaultSettings()), time.Now()
		roster.Can.Switch = canSwitch
		r.Observe(now, roster)
		r.Decide(now)
		if o := r.Decide(now.Add(offerDelay)); len(o.Announce) > 0 || canSwitch && len(o.Questions) != 2 {
			t.Errorf("with Can.Switch %t: %+v", canSwitch, o)
		}
	}
}

// Only some of those who are asked in chat do switch. In the worst case, they are all those who were asked to join one team.
func TestRequestsCannotStackATeam(t *testing.T) {
	requests := 0
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		roster := Roster{Phase: []Phase{Waiting, Playing}[seed%2], TeamGame: true, FreeSwitch: true}
		for i := range 6 + rng.IntN(8) {
			p := Player{ID: i, Name: string(rune('A' + i)), Team: Teams[rng.IntN(2)]}
			p.Standing.Estimate.Value = 500 + 1500*rng.Float64()
			roster.Players = append(roster.Players, p)
		}
		r, now := New(balancer.DefaultSettings()), time.Now()
		r.Observe(now, roster)
		r.Decide(now)
		r.Decide(now.Add(offerDelay))
		lead := map[balancer.Team]int{}
		for _, to := range r.match.offers.waitingOn {
			lead[to] += 2
			requests++
		}
		for team, gain := range lead {
			if size, other := OnTeam(roster.Players, team), OnTeam(roster.Players, team.Other()); size-other+gain > 2 {
				t.Fatalf("seed %d, %s: at %d against %d, %d more are asked to join", seed, roster.Phase, size, other, gain/2)
			}
		}
	}
	if requests < 200 {
		t.Errorf("only %d players were asked", requests)
	}
}

func TestReuseBots(t *testing.T) {
	for name, c := range map[string]struct{ present, wanted, want []int }{
		"a new bot makes up the difference": {[]int{5, 5}, []int{4, 4, 4}, []int{5, 5, 2}},
		"one step off is near enough":       {[]int{4, 4, 4}, []int{4, 5}, []int{4, 4}},
		"only the newest is replaced":       {[]int{3, 3, 3}, []int{4, 4, 4}, []int{3, 3, 6}},
		"too weak to keep":                  {[]int{0, 0}, []int{7, 6}, []int{6, 7}},
		"of unknown difficulty":             {[]int{UnknownDifficulty}, []int{0}, []int{0}},
		"none wanted":                       {[]int{0}, nil, nil},
	} {
		var present []Player
		for i, difficulty := range c.present {
			present = append(present, Player{ID: i, Bot: true, Team: balancer.Blue, Difficulty: difficulty})
		}
		var wanted []balancer.Bot
		for _, difficulty := range c.wanted {
			wanted = append(wanted, balancer.Bot{Team: balancer.Blue, Difficulty: difficulty})
		}
		var got []int
		for _, bot := range reuseBots(present, wanted) {
			got = append(got, bot.Difficulty)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

package ut2k4_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

var (
	firstSeed = flag.Uint64("seed", 1, "TestWholeMatch: the seed of the first community")
	matches   = flag.Int("matches", 10, "TestWholeMatch: how many matches to play under each policy")
	crowdSize = flag.Int("crowd", 12, "TestWholeMatch: how many people tend to be on the server")
	delay     = flag.Duration("delay", 0, "TestWholeMatch: how long a line takes over the bridge, each way, such as 150ms")
)

const (
	// matchesPerSeed is how long one community is followed. Longer runs go on to the next seed.
	matchesPerSeed = 34
	sampleEvery    = 10 // seconds
	lopsidedAbove  = 0.1
)

// TestWholeMatch measures how far apart the teams are all through a match, on a server where people come and go.
// docs/teams.md describes the method.
func TestWholeMatch(t *testing.T) {
	if raceDetector {
		t.Skip("this is a measurement; TestTeamsStayLevelOnABusyServer runs the same code")
	}
	histories := map[uint64][]ranks.Result{}
	gaps := map[string]float64{}
	for _, policy := range []struct {
		name     string
		link     ut2k4.Link
		strategy balancer.Strategy
		midmatch balancer.Midmatch
	}{
		{"none", ut2k4.Bridge, balancer.Off, balancer.MidmatchOff},
		{"snake", ut2k4.Bridge, balancer.Snake, balancer.MidmatchOff},
		{"beta8", ut2k4.Bridge, balancer.Beta8, balancer.MidmatchOff},
		{"off", ut2k4.Bridge, balancer.Fair, balancer.MidmatchOff},
		{"ask", ut2k4.Bridge, balancer.Fair, balancer.MidmatchAsk},
		{"auto", ut2k4.Bridge, balancer.Fair, balancer.MidmatchAuto},
		{"webadmin", ut2k4.WebAdmin, balancer.Fair, balancer.MidmatchAsk},
	} {
		t.Run(policy.name, func(t *testing.T) {
			var m measure
			for seed := *firstSeed; m.matches < *matches; seed++ {
				people := sim.NewPeople(seed, 150)
				if histories[seed] == nil {
					histories[seed] = history(t, seed, people)
				}
				play(t, setup{
					links: []ut2k4.Link{policy.link}, history: histories[seed], delay: *delay, logPoll: 15 * time.Second,
					game: func(c *sim.Config) {
						c.Seed, c.People, c.Crowd, c.Maps, c.TimeLimit = seed, people, *crowdSize, sim.MapsOf(sim.CTF, sim.Onslaught), 20
						c.Peaceful, c.HoldStart = false, false
					},
					opts: func(o *ut2k4.Options) { o.Settings.Strategy, o.Settings.Midmatch = policy.strategy, policy.midmatch },
				}, func(e *env) {
					e.SetWilling(0.5)
					m.watch(e, min(*matches, m.matches+matchesPerSeed))
				})
			}
			gaps[policy.name] = m.gap / m.samples
			line := fmt.Sprintf("policy=%s %s", policy.name, m)
			if beta8 := gaps["beta8"]; beta8 > 0 {
				line += fmt.Sprintf(" of-beta8=%.3f", gaps[policy.name]/beta8)
			}
			fmt.Println(line)
		})
	}
	// A short run is too noisy for the targets, but not for this. A policy that -run has left out is not compared.
	for _, pair := range [][2]string{{"ask", "beta8"}, {"auto", "beta8"}, {"beta8", "none"}, {"snake", "none"}, {"off", "none"}, {"webadmin", "none"}} {
		if better, worse := gaps[pair[0]], gaps[pair[1]]; worse > 0 && better >= worse {
			t.Errorf("%s leaves the teams %.1f%% apart, and %s only %.1f%%", pair[0], 100*better, pair[1], 100*worse)
		}
	}
}

// history returns the results of 400 matches among these people, which end when synctest's clock starts.
func history(t *testing.T, seed uint64, people []sim.Person) (results []ranks.Result) {
	var start time.Time
	synctest.Test(t, func(*testing.T) { start = time.Now() })
	dir := t.TempDir()
	if _, err := (sim.History{Seed: seed, Matches: 400, People: people, End: start}).Write(dir); err != nil {
		t.Fatal(err)
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range logs {
		log, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if result, err := statslog.Read(log, time.Local, countingRules); err == nil { // a few were cut too short to count
			results = append(results, result)
		}
		log.Close()
	}
	return results
}

// measure sums up what the players of some matches went through.
type measure struct {
	matches, moved, asked            int
	start                            float64
	samples, gap, lopsided, skillGap float64
	// unevenStarts counts the matches that began over 6% apart in rating.
	unevenStarts int
}

func (m measure) String() string {
	n := float64(m.matches)
	return fmt.Sprintf("matches=%d start=%.1f%% gap=%.1f%% lopsided=%.0f%% moved=%.1f asked=%.1f hidden=%.1f%% uneven-starts=%.0f%%",
		m.matches, 100*m.start/n, 100*m.gap/m.samples, 100*m.lopsided/m.samples, float64(m.moved)/n, float64(m.asked)/n,
		100*m.skillGap/m.samples, 100*float64(m.unevenStarts)/n)
}

// watch plays on until the measure has this many matches.
func (m *measure) watch(e *env, matches int) {
	consent, requested := consents{}, map[string]bool{}
	deadline := time.Now().Add(time.Duration(matches-m.matches) * 5 * time.Hour)
	for played := 0; m.matches < matches; {
		if time.Now().After(deadline) {
			e.Fatalf("only %d matches have ended", m.matches)
		}
		e.waitOneStep()
		for _, event := range e.TakeEvents() {
			switch {
			case event.Kind == sim.MatchBegan:
				played = 1
			case event.Kind == sim.MatchEnded:
				played = 0
				m.matches++
				clear(requested)
			case event.Kind == sim.Asked:
				m.asked++
			case event.Kind == sim.Said && event.Name == "" && strings.Contains(event.Text, "please switch"):
				_, names, _ := strings.Cut(event.Text, ": ")
				for name := range strings.SplitSeq(names, ", ") {
					m.asked, requested[name] = m.asked+1, true
				}
			case event.Kind == sim.Switched && requested[event.Name]:
				m.moved, requested[event.Name] = m.moved+1, false
			}
			if consent.check(e, event) {
				m.moved++
			}
		}
		if played == 0 {
			continue
		}
		// The first sample waits for the bots that come with the start, which WebAdmin adds only after its next poll.
		if played++; played%sampleEvery == 5 {
			roster := e.State().Roster
			gap := gapIn(roster, math.Sqrt)
			m.samples, m.gap, m.skillGap = m.samples+1, m.gap+gap, m.skillGap+gapIn(roster, func(skill float64) float64 { return skill })
			if gap > lopsidedAbove {
				m.lopsided++
			}
			if played < sampleEvery {
				m.start += gap
				if rating := e.sidecar.View().TeamRating; apart(rating[0], rating[1]) > 0.06 {
					m.unevenStarts++
				}
			}
		}
	}
}

// gapIn compares the teams' summed worth, bots included. Score grows about as the square root of the hidden skill.
func gapIn(roster []sim.Seat, worth func(skill float64) float64) float64 {
	var sums [3]float64
	for _, seat := range roster {
		if !seat.Spectator {
			sums[seat.Team] += worth(seat.Skill)
		}
	}
	return apart(sums[sim.Red], sums[sim.Blue])
}

func apart(red, blue float64) float64 { return math.Abs(red-blue) / max((red+blue)/2, 1e-9) }

package rating_test

import (
	"bytes"
	"flag"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

var (
	seed    = flag.Uint64("seed", 1, "of the simulated server")
	matches = flag.Int("matches", 2000, "that the simulated server plays")
)

// logged is a match of the simulator as its log tells it, with the rules that it was played under.
type logged struct {
	ranks.Result
	rules rating.Progress
}

var limits = regexp.MustCompile(`GoalScore\\(\d+)\\TimeLimit\\(\d+)`)

// simulate plays team games with people coming and going. A third of the logs show the bots.
func simulate(t *testing.T, people []sim.Person) (all []logged) {
	t.Helper()
	dir := t.TempDir()
	maps := sim.MapsOf(sim.CTF, sim.TeamDeathmatch, sim.BombingRun, sim.Onslaught, sim.DoubleDomination)
	if _, err := (sim.History{Seed: *seed, Matches: *matches, Name: "Main", People: people, Maps: maps}).Write(dir); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		log, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		r, err := statslog.Read(bytes.NewReader(log), time.UTC, statslog.Rules{MinPlaySeconds: 60, MinMatchSeconds: 300})
		if err != nil {
			continue // cut short
		}
		found := limits.FindSubmatch(log)
		goal, _ := strconv.ParseFloat(string(found[1]), 64)
		minutes, _ := strconv.ParseFloat(string(found[2]), 64)
		if r.GameType == "ONS" {
			minutes = 0
		}
		all = append(all, logged{r, rating.Progress{Goal: goal, TimeLimit: 60 * minutes * r.Seconds / r.ClockSeconds}})
	}
	return all
}

// ladder is a model with its players.
type ladder struct {
	rating.Model
	players map[string]*rating.Player
}

func (l *ladder) rated(r *ranks.Result) rating.Match {
	return r.Rated(func(i int) *rating.Player {
		key := r.Players[i].Key
		if l.players[key] == nil {
			l.players[key] = new(rating.Player)
		}
		return l.players[key]
	})
}

// teamsAt returns who plays at a moment, as the sidecar would rate them.
func (l *ladder) teamsAt(r *ranks.Result, seconds float64) (teams [2][]rating.Estimate) {
	for _, e := range r.Players {
		for _, s := range e.Spells {
			if s.From > seconds || s.To <= seconds || s.Team == balancer.NoTeam {
				continue
			}
			estimate := l.Bots(r.Server).Estimate(s.Difficulty)
			if p := l.players[e.Key]; !e.Bot && p != nil {
				estimate = l.Estimate(*p, r.GameType, r.Start)
			} else if !e.Bot {
				estimate = l.Estimate(rating.Player{}, r.GameType, r.Start)
			}
			teams[s.Team.Index()] = append(teams[s.Team.Index()], estimate)
		}
	}
	return teams
}

// calibration sums up the favourite's chances in bands of a tenth.
type calibration struct {
	bands     [5]struct{ samples, given, won float64 }
	loss, all float64
}

func (c *calibration) add(redChance float64, redWon bool) {
	favourite := max(redChance, 1-redChance)
	band := &c.bands[int(favourite*10)-5]
	band.samples++
	band.given += favourite
	if c.all++; (redChance > 0.5) == redWon {
		band.won++
		c.loss -= math.Log(favourite)
	} else {
		c.loss -= math.Log(1 - favourite)
	}
}

// check allows for luck as if each perMatch samples were one.
func (c *calibration) check(t *testing.T, name string, perMatch float64) {
	t.Helper()
	line := name + ": log loss " + strconv.FormatFloat(c.loss/c.all, 'f', 3, 64) + "; given/won"
	for _, b := range c.bands {
		if b.samples < 30*perMatch {
			continue
		}
		given, won := b.given/b.samples, b.won/b.samples
		if luck := 2.5 * math.Sqrt(given*(1-given)*perMatch/b.samples); math.Abs(given-won) > 0.03+luck {
			t.Errorf("%s: teams given %.0f%% won %.0f%%", name, 100*given, 100*won)
		}
		line += " " + strconv.Itoa(int(100*given+0.5)) + "/" + strconv.Itoa(int(100*won+0.5))
	}
	t.Log(line)
}

func TestOnASimulatedServer(t *testing.T) {
	people := sim.NewPeople(*seed, 150)
	l := ladder{players: map[string]*rating.Player{}}
	var atStart, during, blind calibration
	byType := map[string]*calibration{"CTF": {}, "TDM": {}, "BR": {}, "ONS": {}, "DOM": {}}
	results := simulate(t, people)
	for i, r := range results {
		if recorded, ok := l.ChanceAtStart(l.rated(&r.Result)); ok && r.Winner != balancer.NoTeam && i >= 100 {
			redWon := r.Winner == balancer.Red
			atStart.add(recorded, redWon)
			progress, next := r.rules, 0
			for progress.Seconds = 60; progress.Seconds < r.Seconds; progress.Seconds += 60 {
				for ; r.Timeline[next].Seconds <= progress.Seconds; next++ {
					progress.Scores = r.Timeline[next].Scores
				}
				teams := l.teamsAt(&r.Result, progress.Seconds)
				chance := l.ChanceDuring(r.GameType, teams[0], teams[1], progress)
				during.add(chance, redWon)
				byType[r.GameType].add(chance, redWon)
				blind.add(l.Chance(r.GameType, teams[0], teams[1]), redWon)
			}
		}
		l.Update(l.rated(&r.Result))
	}

	t.Run("chances", func(t *testing.T) {
		atStart.check(t, "at the start", 1)
		during.check(t, "during play", 8)
		for name, c := range byType {
			c.check(t, name, c.all/float64(len(results)/len(byType)))
		}
		t.Logf("blind to the score: log loss %.3f", blind.loss/blind.all)
		if during.loss > 0.92*blind.loss {
			t.Errorf("the score adds too little: log loss %.0f against %.0f", during.loss, blind.loss)
		}
	})

	// The simulator gives a bot the hidden skill of a human, so the ratings of such humans say what it should be worth.
	t.Run("bots", func(t *testing.T) {
		now, bots := results[len(results)-1].Start, l.Bots("Main")
		for difficulty, worth := range bots.Worth {
			var sum, weights float64
			for _, p := range people {
				if player := l.players[p.Key]; player != nil {
					off := math.Log(p.Skill) - 0.3*float64(difficulty-4)
					weight := p.Attendance * math.Exp(-off*off/0.05)
					sum, weights = sum+weight*l.Estimate(*player, "", now).Value*math.Exp(-off/2), weights+weight
				}
			}
			t.Logf("difficulty %d is worth %.0f, and humans of its skill %.0f", difficulty, worth, sum/weights)
			if math.Abs(worth*weights/sum-1) > 0.15 {
				t.Errorf("difficulty %d is too far off", difficulty)
			}
		}
	})
}

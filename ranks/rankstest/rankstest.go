// Package rankstest makes up match results, for tests and benchmarks.
package rankstest

import (
	"iter"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// Community describes the results to make up. The same Community always gives the same results.
//
// Everyone plays if there are enough matches, and a few regulars play about one match in ten. Some wear clan tags,
// some rename, some leave early; some matches are between clans, some are cut short, some have a bot.
type Community struct {
	Seed     uint64
	Players  int
	Matches  int
	PerMatch int           // humans in each match; 16 if zero
	End      time.Time     // when the last match starts; a fixed date if zero
	Span     time.Duration // from the first match to the last; if zero an hour a match, and two years at most
}

type gameType struct {
	name  string
	teams bool
	rate  float64 // an average player's points in ten minutes
	goal  float64 // the winning team's score
}

// A game type is listed more than once to have it played more often.
var gameTypes = []gameType{
	{"CTF", true, 25, 5}, {"CTF", true, 25, 5}, {"CTF", true, 25, 5}, {"TDM", true, 14, 60}, {"TDM", true, 14, 60},
	{"ONS", true, 35, 3}, {"ONS", true, 35, 3}, {"BR", true, 22, 15}, {"DM", false, 14, 0},
}

var (
	places  = []string{"Foundry", "Citadel", "Glacier", "Orbit", "Canyon", "Temple", "Harbour", "Reactor"}
	servers = []string{"Main", "Pro", "Late Night"}
)

// Results yields the matches in time order.
func Results(c Community) iter.Seq[ranks.Result] {
	if c.PerMatch == 0 {
		c.PerMatch = 16
	}
	if c.End.IsZero() {
		c.End = time.Date(2026, 6, 17, 21, 0, 0, 0, time.UTC)
	}
	if c.Span == 0 {
		c.Span = time.Duration(min(c.Matches, 2*365*24)) * time.Hour
	}
	return func(yield func(ranks.Result) bool) {
		g := newGenerator(c)
		for i := range c.Matches {
			before := c.Span / time.Duration(c.Matches) * time.Duration(c.Matches-1-i)
			if !yield(g.match(c.End.Add(-before).Truncate(time.Second))) {
				return
			}
		}
	}
}

// Fill adds the community's results to store.
func Fill(store *ranks.Store, c Community) error {
	batch := make([]ranks.Result, 0, 2000)
	for r := range Results(c) {
		if batch = append(batch, r); len(batch) == cap(batch) {
			if _, err := store.Add(batch...); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if _, err := store.Add(batch...); err != nil {
		return err
	}
	return store.Sync()
}

// Open returns a store in a temporary folder that holds the community's results, and closes it after the test.
func Open(tb testing.TB, c Community) *ranks.Store {
	tb.Helper()
	store, err := ranks.Open(filepath.Join(tb.TempDir(), "fairfrag.db"), ranks.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := store.Close(); err != nil {
			tb.Error(err)
		}
	})
	if err := Fill(store, c); err != nil {
		tb.Fatal(err)
	}
	return store
}

func (g *generator) match(start time.Time) ranks.Result {
	t := gameTypes[g.IntN(len(gameTypes))]
	r := ranks.Result{
		ID: ranks.MatchID(g.Uint64()), Server: pick(g.Rand, servers), Map: t.name + "-" + pick(g.Rand, places), GameType: t.name,
		Start: start, Seconds: float64(480 + g.IntN(840)), PlayedOut: g.IntN(25) > 0, TeamGame: t.teams,
	}
	var lead float64
	for slot, p := range g.lineup(t.teams) {
		e := ranks.Entry{Key: p.key, Alias: p.alias, Name: p.name, Seconds: r.Seconds}
		if g.IntN(12) == 0 {
			e.Seconds, e.Left = math.Ceil(r.Seconds*g.Float64()), g.IntN(2) == 0
		}
		e.Counts = e.Seconds >= 60
		e.Score = math.Round(t.rate * e.Seconds / 600 * p.skill * math.Exp(0.3*g.NormFloat64()))
		if t.name == "ONS" {
			e.Score += float64(g.IntN(4)) / 4
		}
		e.Kills, e.Deaths, e.Suicides = int(e.Score*14/t.rate), int(e.Seconds/45/math.Sqrt(p.skill)), g.IntN(8)/6
		if t.teams {
			e.Team, e.TeamSeconds[slot%2] = balancer.Red+balancer.Team(slot%2), e.Seconds
			lead += float64(1-slot%2*2) * p.skill * e.Seconds / r.Seconds
		}
		r.Players = append(r.Players, e)
	}
	if t.teams && len(r.Players)%2 == 1 {
		r.Players = append(r.Players, ranks.Entry{Name: "Gorge", Bot: true, Team: balancer.Blue, Score: 4, Seconds: r.Seconds, TeamSeconds: [2]float64{0, r.Seconds}})
		lead--
	}
	g.finish(&r, t, lead/math.Sqrt(float64(max(len(r.Players), 1))))
	addDetails(&r)
	return r
}

// finish settles the winner, the team scores and the timeline. Red is likelier to win the greater its lead in skill.
func (g *generator) finish(r *ranks.Result, t gameType, lead float64) {
	var final [2]float64
	if t.teams {
		lead += 0.5 * g.NormFloat64()
		winner := balancer.Red
		final = [2]float64{t.goal, math.Floor(t.goal / (1.01 + 2*math.Abs(lead)))}
		if lead < 0 {
			winner, final = balancer.Blue, [2]float64{final[1], final[0]}
		}
		if r.TeamScores = final; r.PlayedOut {
			r.Winner = winner
		}
	} else {
		for _, e := range r.Players {
			final = [2]float64{max(final[0], e.Score), max(final[1], min(final[0], e.Score))}
		}
	}
	const points = 12
	for i := range points + 1 {
		share := float64(i) / points
		r.Timeline = append(r.Timeline, ranks.ScorePoint{
			Seconds: math.Round(share * r.Seconds), Scores: [2]float64{math.Floor(share * final[0]), math.Floor(share * share * final[1])},
		})
	}
}

// lineup picks the players of one match: those at even indexes are red.
func (g *generator) lineup(teams bool) []*person {
	var sides [2][]*person
	if teams && len(g.clans) >= 2 && g.IntN(20) == 0 {
		sides = [2][]*person{pick(g.Rand, g.clans[:min(len(g.clans), 12)]), pick(g.Rand, g.clans[:min(len(g.clans), 12)])}
	}
	var lineup []*person
	for len(lineup) < min(g.perMatch, len(g.people)) {
		var p *person
		if side := &sides[len(lineup)%2]; len(*side) > 0 {
			p, *side = (*side)[0], (*side)[1:]
		} else {
			p = g.anyone()
		}
		if !slices.Contains(lineup, p) {
			if g.IntN(400) == 0 {
				p.name = p.tag + nickname(g.Rand)
			}
			lineup = append(lineup, p)
		}
	}
	return lineup
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

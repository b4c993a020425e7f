package stats_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func storeOf(t *testing.T, results ...ranks.Result) *ranks.Store {
	s := rankstest.Open(t, rankstest.Community{Players: 1, Span: time.Hour})
	must(s.Add(results...))
	return s
}

func idOf(s *ranks.Store, key string) ranks.PlayerID {
	return must(s.Lookup([]ranks.Who{{Key: key}}, "", time.Time{}))[0].ID
}

var community = rankstest.Community{Seed: 1, Players: 30, Matches: 400, PerMatch: 9, Span: 70 * 24 * time.Hour}

func inScope(results []ranks.Result, scope ranks.Scope) []ranks.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r ranks.Result) bool {
		return !scope.Span.Contains(r.Start) || scope.Server != "" && r.Server != scope.Server || scope.GameType != "" && r.GameType != scope.GameType
	})
}

// Results arrive in batches and out of order, and the same scopes are asked for after each, so cached answers must catch up.
func TestEveryScopeAgreesWithItsResults(t *testing.T) {
	all, rng := slices.Collect(rankstest.Results(community)), rand.New(rand.NewPCG(1, 1))
	scopes := []ranks.Scope{{}, {GameType: "CTF"}, {Server: "Pro"}, {Span: ranks.Span{From: all[100].Start}}, {Span: ranks.Span{To: all[300].Start}}}
	for range 8 {
		from := rng.IntN(len(all))
		span := ranks.Span{From: all[from].Start, To: all[from+rng.IntN(len(all)-from)].Start.Add(time.Second)}
		scopes = append(scopes, ranks.Scope{Span: span}, ranks.Scope{Span: span, Server: "Main", GameType: "ONS"})
	}
	key := all[0].Players[0].Key
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	s := storeOf(t)
	for added := 100; added <= len(all); added += 100 {
		must(s.Add(all[added-100 : added]...))
		for _, scope := range scopes {
			results := inScope(all[:added], scope)
			checkMapsWeaponsAndRecords(t, s, scope, results)
			checkCareer(t, must(s.Statistics().Career(idOf(s, key), scope)), key, results)
		}
	}
}

func checkMapsWeaponsAndRecords(t *testing.T, s *ranks.Store, scope ranks.Scope, results []ranks.Result) {
	t.Helper()
	wantMaps, wantWeapons, bestScores := map[string][3]int{}, map[string][3]int{}, map[string]float64{}
	for _, r := range results {
		m := wantMaps[r.Map]
		if m[0]++; r.Winner != balancer.NoTeam {
			m[r.Winner]++
		}
		wantMaps[r.Map] = m
		for _, e := range r.Players {
			if e.Bot {
				continue
			}
			if e.Counts {
				bestScores[e.Key] = max(bestScores[e.Key], e.Score)
			}
			for _, w := range e.Weapons {
				sum := wantWeapons[w.Name]
				wantWeapons[w.Name] = [3]int{sum[0] + w.Kills, sum[1] + w.Deaths, sum[2] + w.Shots}
			}
		}
	}
	gotMaps, gotWeapons := map[string][3]int{}, map[string][3]int{}
	for _, m := range must(s.Statistics().Maps(scope, ranks.Page{})).Rows {
		gotMaps[m.Name] = [3]int{m.Matches, m.RedWins, m.BlueWins}
	}
	for _, w := range must(s.Statistics().Weapons(scope)) {
		gotWeapons[w.Name] = [3]int{w.Kills, w.Deaths, orZero(w.Shots)}
	}
	equal(t, "maps", gotMaps, wantMaps)
	equal(t, "weapons", gotWeapons, wantWeapons)

	if records := must(s.Statistics().Records(scope)); len(results) > 0 {
		want := slices.Sorted(maps.Values(bestScores))
		for i, holder := range records[0].Holders {
			equal(t, "record score", holder.Value, want[len(want)-1-i])
		}
		equal(t, "holders", len(records[0].Holders), 3)
	}
}

func orZero(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

func checkCareer(t *testing.T, got ranks.Career, key string, results []ranks.Result) {
	t.Helper()
	want, bestScore, flak, health := map[ranks.Stat]int{}, 0.0, 0, 0
	for _, r := range results {
		for _, e := range r.Players {
			if e.Key != key || !e.Counts {
				continue
			}
			bestScore, health = max(bestScore, e.Score), health+e.Pickups["Health"]
			for _, stat := range r.Logged {
				switch stat {
				case ranks.WeaponKills, ranks.Accuracy, ranks.Pickups:
				case ranks.BestSpree, ranks.BestMultiKill:
					want[stat] = max(want[stat], e.Stats[stat])
				default:
					want[stat] += e.Stats[stat]
				}
			}
			for _, w := range e.Weapons {
				if w.Name == "Flak Cannon" {
					flak += w.Kills
				}
			}
		}
	}
	counts := map[ranks.Stat]int{}
	for _, c := range got.Known() {
		counts[c.Stat] = c.Value
	}
	equal(t, "counts", counts, want)
	if flak > 0 {
		row := got.Weapons[slices.IndexFunc(got.Weapons, func(w ranks.WeaponRow) bool { return w.Name == "Flak Cannon" })]
		equal(t, "flak kills", row.Kills, flak)
		equal(t, "best score", got.BestGames[0].Value, bestScore)
	}
	if health > 0 {
		equal(t, "health", slices.Contains(got.Pickups, ranks.PickupRow{Name: "Health", Count: health}), true)
	}
}

// allStatistics returns the result of every query, as JSON.
func allStatistics(s *ranks.Store, a, b ranks.PlayerID, matches []ranks.Result) string {
	stats, all := s.Statistics(), ranks.Scope{}
	answers := []any{
		must(stats.Maps(all, ranks.Page{})), must(stats.Weapons(all)), must(stats.Records(all)), must(stats.Career(a, all)),
		must(stats.HeadToHead(a, b)), must(stats.Recap(0, a)), must(s.Fairness("")),
	}
	for _, r := range matches {
		answers = append(answers, must(stats.Evening(ranks.EveningOf(r.Start), "")), must(s.Match(r.ID)).Story)
	}
	return string(must(json.MarshalIndent(answers, "", " ")))
}

func TestOrderMakesNoDifference(t *testing.T) {
	all := slices.Collect(rankstest.Results(community))
	inOrder := storeOf(t, all...)
	reversed := storeOf(t, all[200:]...)
	must(reversed.Add(all[:200]...))
	check(reversed.Sync())
	top := must(inOrder.Top(2))
	equal(t, "answers", allStatistics(reversed, top[0].ID, top[1].ID, all[:20]), allStatistics(inOrder, top[0].ID, top[1].ID, all[:20]))
}

// A rebuild commits after every 2,000 results, and then frees the blocks that it has written.
func TestALongRebuildChangesNoAnswer(t *testing.T) {
	all := slices.Collect(rankstest.Results(rankstest.Community{Seed: 2, Players: 12, Matches: 4100, PerMatch: 4, Span: 100 * 24 * time.Hour}))
	s := storeOf(t, all...)
	top := must(s.Top(2))
	before := allStatistics(s, top[0].ID, top[1].ID, all[1995:2005])
	check(s.VoidMatches([]ranks.MatchID{all[0].ID}, true))
	check(s.VoidMatches([]ranks.MatchID{all[0].ID}, false))
	equal(t, "answers", allStatistics(s, top[0].ID, top[1].ID, all[1995:2005]), before)
}

func TestHiddenAndVoidPlayersStayHidden(t *testing.T) {
	all := slices.Collect(rankstest.Results(community))
	for name, hide := range map[string]func(*ranks.Store, ranks.PlayerID) error{
		"hidden": (*ranks.Store).Hide,
		"void":   func(s *ranks.Store, id ranks.PlayerID) error { return s.VoidPlayer(id, true) },
	} {
		s := storeOf(t, all...)
		holders := must(s.Statistics().Records(ranks.Scope{}))[0].Holders
		star, a, b := holders[0].Player, holders[1].Player.ID, holders[2].Player.ID
		if !strings.Contains(allStatistics(s, a, b, all[:50]), star.ID.String()) {
			t.Fatal("the record holder appears nowhere")
		}
		check(hide(s, star.ID))
		if answers := allStatistics(s, a, b, all[:50]); strings.Contains(answers, star.ID.String()) || strings.Contains(answers, `"`+star.Name+`"`) {
			t.Errorf("a %s player is still shown", name)
		}
		after := must(s.Statistics().Records(ranks.Scope{}))[0].Holders
		equal(t, "the new holders", []any{len(after), after[0].Player.ID}, []any{3, a})
		_, careerErr := s.Statistics().Career(star.ID, ranks.Scope{})
		_, pairErr := s.Statistics().HeadToHead(a, star.ID)
		_, recapErr := s.Statistics().Recap(0, star.ID)
		for _, err := range []error{careerErr, pairErr, recapErr} {
			equal(t, name+" is not found", errors.Is(err, ranks.ErrNotFound), true)
		}
	}
}

var friday = time.Date(2026, 12, 4, 20, 0, 0, 0, time.FixedZone("", -5*3600))

// match has Ann, Bo and Cy score as given, hours after friday. With teams, Ann and Cy beat Bo. Bo kills Ann twice.
func match(hours int, teams bool, scores ...float64) ranks.Result {
	r := ranks.Result{
		ID: ranks.MatchID(1000 + hours), Server: "Main", Map: "Deck", GameType: "DM", Start: friday.Add(time.Duration(hours) * time.Hour),
		Seconds: 600, PlayedOut: true, Logged: []ranks.Stat{ranks.WeaponKills},
	}
	for i, name := range []string{"Ann", "Bo", "Cy"} {
		r.Players = append(r.Players, ranks.Entry{Key: name, Name: name, Counts: true, Score: scores[i], Seconds: 600})
		if teams {
			r.TeamGame, r.GameType, r.Winner, r.TeamScores, r.Players[i].Team = true, "TDM", balancer.Red, [2]float64{9, 2}, balancer.TeamAt(i%2)
		}
	}
	r.Players[0].Victims, r.Players[1].Victims = []int{0, 1, 0}, []int{2, 0, 0}
	return r
}

func TestHeadToHead(t *testing.T) {
	s := storeOf(t, match(0, false, 10, 5, 25), match(1, false, 5, 5, 25), match(2, true, 1, 9, 1))
	ann, bo, cy := idOf(s, "Ann"), idOf(s, "Bo"), idOf(s, "Cy")
	got := must(s.Statistics().HeadToHead(ann, bo))
	equal(t, "against", got.Against, ranks.Outcomes{Games: 3, Wins: 2, Draws: 1})
	equal(t, "kills", *got.Kills, [2]int{3, 6})
	equal(t, "latest", got.Latest[0].Scores, [2]float64{1, 9})
	must(s.Add(match(3, false, 1, 2, 3)))
	equal(t, "after another match", must(s.Statistics().HeadToHead(ann, bo)).Against, ranks.Outcomes{Games: 4, Wins: 2, Losses: 1, Draws: 1})
	equal(t, "together", must(s.Statistics().HeadToHead(ann, cy)).Together, ranks.Outcomes{Games: 1, Wins: 1})
	equal(t, "nemeses", must(s.Statistics().Career(ann, ranks.Scope{})).Nemeses, []ranks.Duel{{PlayerRef: ranks.PlayerRef{ID: bo, Name: "Bo"}, Kills: 4, Deaths: 8}})
}

func TestStatisticsThatNoLogRecordsAreLeftOut(t *testing.T) {
	r := match(0, true, 3, 2, 1)
	r.Logged, r.Players[0].Victims, r.Players[1].Victims = nil, nil, nil
	s := storeOf(t, r)
	equal(t, "statistics", string(must(json.Marshal(must(s.Statistics().Career(idOf(s, "Ann"), ranks.Scope{})).PlayerStats))), "{}")
	equal(t, "kills", must(s.Statistics().HeadToHead(idOf(s, "Ann"), idOf(s, "Bo"))).Kills, nil)
}

func TestAnEveningRunsPastMidnightByTheServersClock(t *testing.T) {
	s := storeOf(t, match(-200, true, 1, 1, 1), match(0, true, 10, 5, 1), match(9, true, 10, 20, 1), match(10, true, 1, 1, 1))
	e := must(s.Statistics().Evening("2026-12-04", ""))
	equal(t, "dates", []string{e.Previous, e.Next, must(s.Statistics().Evening("", "Main")).Date}, []string{"2026-11-26", "2026-12-05", "2026-12-05"})
	equal(t, "best", []any{len(e.Matches), e.Players[0].Name, e.Players[0].Score, e.Players[0].Outcomes}, []any{2, "Bo", 25.0, ranks.Outcomes{Games: 2, Losses: 2}})
	equal(t, "awards", e.Awards, []ranks.Award{{Kind: ranks.Score, Player: e.Players[0].PlayerRef, Value: 25}})
	change := 0.0
	for _, row := range must(s.Matches(ranks.MatchQuery{Player: idOf(s, "Bo")})).Rows[1:3] {
		change += row.Part.RatingChange
	}
	equal(t, "rating change", math.Abs(e.Players[0].RatingChange-change) < 0.01, true)
	for _, date := range []string{"2026-12-03", "soon"} {
		_, err := s.Statistics().Evening(date, "")
		equal(t, date+" is not found", errors.Is(err, ranks.ErrNotFound), true)
	}
}

func TestRecap(t *testing.T) {
	s := storeOf(t, match(0, false, 20, 10, 5))
	recap := func(name string) ranks.Recap { return must(s.Statistics().Recap(0, idOf(s, name))) }
	equal(t, "records of a first game", recap("Ann").Records, []ranks.NewRecord{})
	for hour := range 40 {
		must(s.Add(match(1+hour, false, 20, 10, 5)))
	}
	equal(t, "records of an equalled score", recap("Ann").Records, []ranks.NewRecord{})
	must(s.Add(match(50, false, 12, 30, 12)))
	equal(t, "Bo's records", recap("Bo").Records, []ranks.NewRecord{{Kind: ranks.Score, Value: 30, AllTime: true}})
	equal(t, "Cy's records", recap("Cy").Records, []ranks.NewRecord{{Kind: ranks.Score, Value: 12}})
	equal(t, "places", []any{recap("Bo").Place, recap("Ann").Place, recap("Cy").Place, recap("Cy").Of, recap("Bo").RatingChange > 0}, []any{1, 2, 2, 3, true})
}

func TestOneRoundMeansTheSameInEachGameType(t *testing.T) {
	goals := func(teams ...balancer.Team) (events []ranks.Event) {
		for _, team := range teams {
			events = append(events, ranks.Event{Kind: ranks.GoalScored, Team: team, Player: ranks.NoPlayer})
		}
		return events
	}
	for i, c := range []struct {
		gameType       string
		scores         [2]float64
		rounds         [2]int
		events         []ranks.Event
		matches, close int
	}{
		{"CTF", [2]float64{2, 1}, [2]int{}, nil, 1, 1},
		{"CTF", [2]float64{2, 0}, [2]int{}, nil, 1, 0},
		{"ONS", [2]float64{4, 2}, [2]int{2, 1}, nil, 1, 1},
		{"ONS", [2]float64{4, 2}, [2]int{}, nil, 1, 1},
		{"ONS", [2]float64{3, 0}, [2]int{2, 0}, nil, 1, 0},
		{"AS", [2]float64{1, 0}, [2]int{1, 1}, nil, 1, 1},
		{"AS", [2]float64{1, 0}, [2]int{2, 0}, nil, 1, 0},
		{"AS", [2]float64{1, 0}, [2]int{}, nil, 0, 0},
		{"BR", [2]float64{14, 3}, [2]int{}, goals(balancer.Red, balancer.Blue, balancer.Red), 1, 1},
		{"TDM", [2]float64{60, 46}, [2]int{}, nil, 1, 1},
	} {
		r := match(0, true, 1, 1, 1)
		r.GameType, r.TeamScores, r.Rounds, r.Events = c.gameType, c.scores, c.rounds, c.events
		f := must(storeOf(t, r, match(1, false, 1, 2, 3)).Fairness(""))
		if f.Overall.Matches != c.matches || f.Overall.Close != c.close || len(f.GameTypes) != c.matches || f.WithoutRounds != 1-c.matches {
			t.Errorf("case %d: %+v in %v", i, f.Overall, f.GameTypes)
		}
	}
}

func TestAMatchListsWhoCameLeftAndMoved(t *testing.T) {
	red, blue := balancer.Red, balancer.Blue
	r := match(0, true, 5, 5, 1)
	r.Players[0].Spells = []ranks.Spell{{Team: red, To: 100}, {Team: red, From: 100, To: 200}, {Team: red, From: 300, To: 600}}
	r.Players[1].Spells = []ranks.Spell{{Team: red, From: 49, To: 50}, {Team: blue, From: 50, To: 600}}
	r.Players[0].Victims, r.Players[1].Victims = nil, nil
	r.Players[2].Spells, r.Players[2].Helped = []ranks.Spell{{Team: red, To: 250}, {Team: blue, From: 250, To: 600}}, true
	r.Players = append(r.Players, ranks.Entry{Name: "Gorge", Bot: true, Team: blue, Score: 9, Spells: []ranks.Spell{
		{Team: blue, From: 3, To: 55, Difficulty: 7}, {Team: blue, From: 55, To: 260, Difficulty: 2},
	}})
	story := must(storeOf(t, r).Match(r.ID)).Story
	var told []string
	for _, s := range story.Lineup {
		told = append(told, s.Player.Name+" "+s.Team.String())
	}
	for _, c := range story.Changes {
		told = append(told, c.Player.Name+" "+string(c.Kind))
	}
	equal(t, "story", told, []string{"Ann red", "Cy red", "Gorge blue", "Bo joined", "Gorge retuned", "Ann left", "Cy helped", "Gorge left", "Ann joined"})
	equal(t, "awards, where two humans tie below a bot", story.Awards, []ranks.Award{})
}

func TestRecordsStayRightHoweverManyHoldersAreHidden(t *testing.T) {
	r := match(0, false, 1, 1, 1)
	r.Players = nil
	for score := range 12 {
		name := fmt.Sprint("P", score+1)
		r.Players = append(r.Players, ranks.Entry{
			Key: name, Name: name, Counts: true, Score: float64(100 + score), Seconds: 600, Weapons: []ranks.WeaponUse{{Name: "Minigun", Kills: 1 + score}},
		})
	}
	s := storeOf(t, r, match(200, false, 3, 2, 1))
	for best := 12; best >= 3; best-- {
		var got []string
		for _, holder := range must(s.Statistics().Records(ranks.Scope{}))[0].Holders {
			got = append(got, holder.Player.Name)
		}
		equal(t, "best scores", got, []string{fmt.Sprint("P", best), fmt.Sprint("P", best-1), fmt.Sprint("P", best-2)})
		weapon := must(s.Statistics().Weapons(ranks.Scope{}))[0]
		equal(t, "the weapon", []any{weapon.Kills, weapon.Best.Player.Name}, []any{78, got[0]})
		check(s.Hide(idOf(s, got[0])))
	}
}

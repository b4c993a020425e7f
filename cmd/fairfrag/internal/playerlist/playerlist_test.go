package playerlist

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func TestWhichScaleIsUsed(t *testing.T) {
	now := time.Date(2026, 5, 1, 20, 0, 0, 0, time.UTC)
	store := rankstest.Open(t, rankstest.Community{Seed: 1, Players: 12, Matches: 60, PerMatch: 8, End: now})
	top, err := store.Top(3)
	if err != nil || len(top) != 3 {
		t.Fatal(top, err)
	}
	names := fmt.Sprintf("%q\n%q\n%q\n", strings.ToUpper(top[0].Name), top[1].Name, top[2].Name)
	for _, c := range []struct {
		strategy balancer.Strategy
		last     string
		rated    bool
	}{
		{balancer.Fair, "Stranger", true},
		{balancer.Fair, "Stranger,3", false},
		{balancer.Snake, "Stranger", false},
	} {
		list, err := Read(strings.NewReader(names + c.last))
		if err != nil {
			t.Fatal(err)
		}
		s := balancer.DefaultSettings()
		s.Strategy = c.strategy
		teams, err := list.Draw(s, 10, store, now)
		if err != nil || (teams.RedChance != nil) != c.rated {
			t.Fatalf("%+v: got %+v, %v", c, teams, err)
		}
		for _, p := range slices.Concat(teams.Red, teams.Blue) {
			if (p.Rating > 0) != c.rated || p.Newcomer != (p.Name == c.last) || strings.EqualFold(p.Name, top[0].Name) && p.Skill != top[0].Skill {
				t.Errorf("%+v: got %+v", c, p)
			}
		}
	}
}

func TestTooManyAreRefusedByNameAndLine(t *testing.T) {
	var list strings.Builder
	for i := range 70 {
		fmt.Fprintf(&list, "p%d,1\n", i+1)
	}
	if _, err := Read(strings.NewReader(list.String())); err == nil || !strings.Contains(err.Error(), `line 65: too many players at "p65"`) {
		t.Errorf("got %v", err)
	}
}

func TestANameIsFoundWithoutItsClanTag(t *testing.T) {
	store := rankstest.Open(t, rankstest.Community{Players: 1, Span: time.Hour})
	r := ranks.Result{ID: 1, GameType: "DM", Start: time.Now(), Seconds: 600}
	for i, name := range []string{"[FLAK]Quasar", "[FLAK]Moth", "{SR}Moth"} {
		r.Players = append(r.Players, ranks.Entry{Key: name, Name: name, Counts: true, Score: float64(30 + i), Seconds: 600})
	}
	if _, err := store.Add(r); err != nil {
		t.Fatal(err)
	}
	s := balancer.DefaultSettings()
	draw := func(names string) (Teams, error) {
		list, err := Read(strings.NewReader(names))
		if err != nil {
			t.Fatal(err)
		}
		return list.Draw(s, 10, store, r.Start)
	}
	teams, err := draw("quasar\nMoth")
	want := []string{`"Moth" is unknown, and counts as a newcomer`, `"quasar" is taken for "[FLAK]Quasar"`}
	if notes := slices.Sorted(slices.Values(teams.Notes(s))); err != nil || !slices.Equal(notes, want) {
		t.Errorf("got %q, %v", notes, err)
	}
	if _, err := draw("Quasar\n[FLAK]Quasar"); err == nil || !strings.Contains(err.Error(), "list each player once") {
		t.Errorf("one player twice: %v", err)
	}
}

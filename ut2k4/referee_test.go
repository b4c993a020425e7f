package ut2k4

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

func TestSameMapAgainWithoutAWaitIsANewMatch(t *testing.T) {
	r := newReferee(balancer.DefaultSettings())
	ann := []player{{name: "ann", team: balancer.Blue}}
	for _, next := range []roster{{phase: Playing, players: ann}, {phase: Ended, players: ann}, {phase: Playing}} {
		r.see(time.Time{}, next)
	}
	if len(r.match.sides) != 0 || r.lastSides["ann"] != balancer.Blue {
		t.Errorf("this match has %v, and the last had %v", r.match.sides, r.lastSides)
	}
}

func TestWhoeverIsMovedThereAndBackHearsNothing(t *testing.T) {
	r := newReferee(balancer.DefaultSettings())
	on := func(id int, team balancer.Team) player { return player{id: id, team: team} }
	r.noteMoves([]move{{on(1, balancer.Red), balancer.Blue}, {on(2, balancer.Red), balancer.Blue}})
	r.noteMoves([]move{{on(1, balancer.Blue), balancer.Red}})
	r.see(time.Time{}, roster{players: []player{on(1, balancer.Red), on(2, balancer.Blue)}, phase: Offline})
	if notes := append(r.tellMoved(), r.tellMoved()...); len(notes) != 1 || notes[0].to != 2 {
		t.Errorf("told %v", notes)
	}
}

func TestRosterDoesNotWaitForAnImport(t *testing.T) {
	store, err := ranks.Open(filepath.Join(t.TempDir(), "ranks.db"), ranks.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	writing, err := store.Bolt().Begin(true)
	if err != nil {
		t.Fatal(err)
	}
	defer writing.Rollback() //nolint:errcheck // it fails only after a commit

	s := New(Options{Settings: balancer.DefaultSettings(), Ranking: store})
	seen := make(chan bool)
	go func() {
		seen <- s.see(roster{link: Bridge, phase: Waiting, players: []player{{name: "Ann", key: "key", globalID: "id"}}})
	}()
	select {
	case ok := <-seen:
		if !ok || len(s.sighted) != 1 {
			t.Errorf("seen %t, with %d identities to store", ok, len(s.sighted))
		}
	case <-time.After(time.Minute):
		t.Error("the roster waits for the database's writer")
	}
}

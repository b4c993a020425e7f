package referee

import (
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

func TestSameMapAgainWithoutAWaitIsANewMatch(t *testing.T) {
	r := New(balancer.DefaultSettings())
	ann := []Player{{Name: "ann", Team: balancer.Blue}}
	for _, next := range []Roster{{Phase: Playing, Players: ann}, {Phase: Ended, Players: ann}, {Phase: Playing}} {
		r.See(time.Time{}, next)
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

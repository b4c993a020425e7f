package lobby

import (
	"testing"
	"time"
)

func TestPlayerWhoLeavesAndStepsInAgainGetsTimeToCome(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.occupy()
	w.search(2, 2, "a", "b")
	w.occupy(human("a", 0), human("b", 0))
	w.ok(w.Cancel("b"))
	w.occupy(human("a", 0))
	w.wait(2 * ServerHold)
	w.ok(w.Enter("b", last[Started](w, "a").Match, "", false))
	w.wait(ServerHold - time.Second)
	w.wantRoster("a b")
}

func TestResultOfStrangersIsNotTheMatchs(t *testing.T) {
	for who, c := range map[string]struct {
		claimed bool
		players []Occupant
		want    Stage
	}{
		"one stranger against bots":          {false, []Occupant{human("x", 8)}, playing},
		"strangers, where all have claimed":  {true, []Occupant{human("x", 8), human("y", 9)}, playing},
		"guests, perhaps under other names":  {false, []Occupant{human("x", 8), human("y", 9)}, finished},
		"claimed players, under other names": {true, []Occupant{human("x", 1), human("y", 2)}, finished},
	} {
		t.Run(who, func(t *testing.T) {
			w := newTestLobby(t, "a", "b")
			if c.claimed {
				w.claim("a", 1)
				w.claim("b", 2)
			}
			w.occupy()
			w.search(2, 2, "a", "b")
			w.occupy(c.players...)
			w.Pickups.Finish(Result{Server: "Main", Players: []string{"x", "y"}[:len(c.players)]})
			w.wantStage("a", c.want, "")
		})
	}
}

func TestMatchGetsItsResultOnAMapThatThePlayersChangedTo(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.runMap("DM-Old")
	w.search(2, 2, "a", "b")
	w.deliver()
	w.runMap(w.mapChanges[0].Map)
	w.runMap(w.mapChanges[0].Map, human("a", 0), human("b", 0))
	w.Pickups.Finish(Result{Server: "Main", Map: "DM-Old", Players: []string{"a", "b"}})
	w.wantStage("a", playing, "")
	w.runMap("DM-Voted", human("a", 0), human("b", 0))
	w.wait(10 * time.Minute)
	w.Pickups.Finish(Result{Server: "Main", Map: "DM-Voted", Players: []string{"a", "b"}})
	w.wantStage("a", finished, "")
	if got := last[Roster](w, "a").Map; got != "DM-Voted" {
		t.Errorf("the page shows %q", got)
	}
}

func TestPlayersAreNotBlamedForAServerThatGoesDown(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.occupy()
	w.search(2, 2, "a", "b")
	w.Servers.Set(mainServer(false))
	w.wait(ServerHold)
	w.wantStage("a", released, "Main has gone offline")
	w.search(2, 2, "a", "b", "c", "d")
	w.occupy()
	w.wantLink("a", link)
}

func TestOneVisitorCannotKeepAServerLoadingMaps(t *testing.T) {
	w := newTestLobby(t)
	w.client.Network = "hog"
	w.join("hog1", 0)
	w.join("hog2", 0)
	w.runMap("DM-Old")
	w.search(2, 2, "hog1", "hog2")
	w.runMap("")
	w.wait(10 * time.Second)
	w.runMap(w.mapChanges[0].Map)
	w.search(2, 2, "hog1", "hog2")
	w.wantWaiting("hog1", "server", "did not come")
	for range HandOverAfter/time.Second - 1 {
		w.search(2, 2, "hog1", "hog2")
		w.wait(time.Second)
	}
	if len(w.mapChanges) != 1 {
		t.Fatalf("map changes: %+v", w.mapChanges)
	}
	w.client.Network = ""
	w.join("a", 0)
	w.join("b", 0)
	w.search(2, 2, "a", "b")
	w.wantStage("a", loading, "")
}

func TestPlayerWhoMissesTheRematchIsOfferedTheirSeat(t *testing.T) {
	w := newPageLobby(t, "a", "b", "slow")
	w.occupy()
	w.search(3, 3, "a", "b", "slow")
	w.confirm("a", "b", "slow")
	w.Pickups.Finish(Result{Players: []string{"a", "b", "slow"}})
	w.ok(w.Pickups.Rematch("a"))
	w.ok(w.Pickups.Rematch("b"))
	w.wait(RematchWait + listSeatsEvery)
	w.ok(w.Enter("slow", last[Suggested](w, "slow").Matches[0].Match, "", false))
	w.wantStarted("a b slow")
	if got := last[Suggested](w, "slow").Matches; len(got) > 0 {
		t.Errorf("still on offer: %+v", got)
	}
}

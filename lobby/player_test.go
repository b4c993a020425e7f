package lobby

import (
	"slices"
	"testing"
)

func TestDroppedPlayerKeepsTheirPlaceButDoesNotCount(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c")
	w.search(3, 3, "a", "b")
	w.Disconnect("a")
	if got := last[Presence](w, "b"); got != (Presence{Player: "a", Name: "a", Away: true}) {
		t.Errorf("b is told %+v", got)
	}
	w.wait(Grace - 1)
	w.search(3, 3, "c")
	w.wantRoster("b c")
	none[Started](w, "b", "c")
	w.join("a", 0)
	w.wantRoster("a b c")
	w.wantStarted("a b c")
}

func TestReturningLurkerGetsTheListAsItIsNow(t *testing.T) {
	w := newTestLobby(t, "a", "host")
	w.requestRoom("a", Private, Lurk)
	w.Disconnect("a")
	w.requestRoom("host", Private, Create, "a")
	w.clearInboxes()
	w.join("a", 0)
	w.wantOffers("a", "host")
}

func TestControllerWhoIsGoneCancelsTheMatch(t *testing.T) {
	w := newTestLobby(t, "host", "a")
	w.host("host", Friend, "a")
	w.Disconnect("host")
	w.wait(HostGrace - 1)
	none[Available](w, "a")
	w.wait(1)
	w.wantOffers("a")
	if got := last[Left](w, "a").Reason; got != "closed" {
		t.Errorf("reason %q", got)
	}
}

func TestAbandonedRequestsLeaveNothingBehind(t *testing.T) {
	everyone := []PlayerID{"searcher", "host", "member", "lurker", "awaiter", "tanker", "idle", "a", "b"}
	w := newTestLobby(t, everyone...)
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "b", "searcher")
	w.host("host", Private, "member")
	w.ok(w.Rooms.Invite("host", person("never comes")))
	w.requestRoom("lurker", Friend, Lurk)
	w.ok(w.Rooms.Request("awaiter", RoomRequest{Method: Private, How: Await, Controller: "idle"}))
	w.ok(w.Tanks.Queue("tanker", TankRequest{Tier: 5, Class: "heavy", Platoon: "x"}))
	for _, id := range everyone {
		w.Disconnect(id)
	}
	w.wait(2 * HostGrace)
	w.wantEmpty()
}

func TestNewNameReachesRostersAndLists(t *testing.T) {
	w := newTestLobby(t, "host", "a", "lurker")
	w.host("host", Friend, "a")
	w.SetFriends("host", "lurker", true)
	w.requestRoom("lurker", Friend, Lurk)
	w.Update(Profile{Person: Person{ID: "host", Name: "Xan", Claimed: true, Rank: 1}})
	if last[Self](w, "host").Rank != 1 || names(last[Roster](w, "a").Players) != "Xan a" || last[Available](w, "lurker").Matches[0].Name != "Xan" ||
		last[Presence](w, "lurker").Name != "Xan" {
		t.Errorf("inboxes: %+v", w.inbox)
	}
}

func TestPlayerWhoIsBootedWhileAwayIsTold(t *testing.T) {
	w := newTestLobby(t, "host", "a")
	w.host("host", Private, "a")
	w.Disconnect("a")
	w.ok(w.Rooms.Boot("host", "a"))
	w.clearInboxes()
	w.join("a", 0)
	last[Booted](w, "a")
}

func TestPlayersWithNoMatchAheadAreIdle(t *testing.T) {
	everyone := []PlayerID{"done1", "done2", "host", "lurker", "next1", "next2", "nowhere", "searcher"}
	w := newTestLobby(t, everyone...)
	w.occupy()
	w.search(2, 2, "done1", "done2", "next1", "next2", "searcher")
	w.Pickups.Finish(Result{Players: []string{"done1", "done2"}})
	w.requestRoom("host", Friend, Create)
	w.requestRoom("lurker", Friend, Lurk)
	idle := slices.DeleteFunc(everyone, func(id PlayerID) bool { return !w.Idle(id) })
	if !slices.Equal(idle, []PlayerID{"done1", "done2", "lurker", "nowhere"}) {
		t.Errorf("idle: %v", idle)
	}
}

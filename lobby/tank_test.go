package lobby

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestTanksGetABattleWithPlatoonsTogether(t *testing.T) {
	w := newTestLobby(t)
	w.Servers.Set(mainServer(true))
	for i := range 30 {
		id, request := PlayerID(fmt.Sprint("p", i)), TankRequest{Tier: 8, Class: "medium", Modes: "standard"}
		if i == 0 || i == 29 {
			request.Platoon = "duo"
		}
		w.join(id, 0)
		w.ok(w.Tanks.Queue(id, request))
	}
	w.wantWaiting("p1", "battle", "")
	w.wantWaiting("p0", "platoon", "")
	w.wait(time.Minute)

	battle := last[Started](w, "p0")
	if len(battle.Teams[0]) != 15 || len(battle.Teams[1]) != 15 || battle.Mode != "standard" || battle.BattleTier < 8 || battle.JoinURL != "" {
		t.Fatalf("battle: %+v", battle)
	}
	if slices.Contains(battle.Teams[0], person("p0")) != slices.Contains(battle.Teams[0], person("p29")) {
		t.Error("the platoon was split")
	}
	w.ok(w.Pickups.Relay("p0", "p7", []byte("1")))
}

func TestTankThatTimesOutIsAdvised(t *testing.T) {
	w := newTestLobby(t, "a")
	w.ok(w.Tanks.Queue("a", TankRequest{Vehicle: "TOG II"}))
	w.wait(5 * time.Minute)
	if got := last[Left](w, "a"); got.Reason != "timed_out" || got.Text == "" {
		t.Errorf("a is told %+v", got)
	}
	w.search(2, 2, "a")
}

func TestPlatoonMatesStayWhenOneCancels(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	request := TankRequest{Tier: 5, Class: "td", Platoon: "trio"}
	for _, id := range []PlayerID{"a", "b", "c"} {
		w.ok(w.Tanks.Queue(id, request))
	}
	w.refused(MatchFull, func() error { return w.Tanks.Queue("d", request) })
	w.refused(Busy, func() error { return w.Tanks.Queue("a", request) })
	w.refused(BadRequest, func() error { return w.Tanks.Queue("d", TankRequest{Tier: 11, Class: "td"}) })
	w.refused(BadRequest, func() error { return w.Tanks.Queue("d", TankRequest{Tier: 5, Class: "td", Modes: "racing"}) })
	w.ok(w.Cancel("a"))
	if got := w.Tanks.matchmaker.Waiting(); got != 2 {
		t.Errorf("%d tanks wait, want 2", got)
	}
}

func TestTankThatIsAwayIsOutOfTheQueue(t *testing.T) {
	w := newTestLobby(t, "a")
	w.ok(w.Tanks.Queue("a", TankRequest{Tier: 5, Class: "td"}))
	if w.Disconnect("a"); w.Tanks.matchmaker.Waiting() != 0 {
		t.Error("still queued")
	}
	if w.join("a", 0); w.Tanks.matchmaker.Waiting() != 1 {
		t.Error("not queued again")
	}
}

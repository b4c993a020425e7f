package lobby

import (
	"testing"
	"time"
)

func TestWhoeverDoesNotAnswerIsDroppedAndTheOthersKeepTheirPlace(t *testing.T) {
	w := newPageLobby(t, "a", "b", "asleep", "gone", "c", "d", "e")
	w.search(4, 4, "a", "asleep", "b", "gone", "c", "d", "e")
	w.wantWaiting("a", "ready", "")
	none[ReadyCheck](w, "c", "d", "e")
	w.confirm("a", "b")
	if got := last[Roster](w, "a").Unready; len(got) != 2 || got[0] != "asleep" {
		t.Errorf("not ready: %v", got)
	}
	w.wait(ReadyTimeout)
	for _, id := range []PlayerID{"asleep", "gone"} {
		if got := last[Left](w, id).Reason; got != "not_ready" {
			t.Errorf("%s left as %q", id, got)
		}
	}
	w.confirm("c", "d")
	w.wantStarted("a b c d")
	if asked := len(all[ReadyCheck](w, "a")); asked != 1 {
		t.Errorf("a was asked %d times", asked)
	}
}

func TestClientThatDoesNotAskCountsAsReady(t *testing.T) {
	w := newPageLobby(t, "page")
	w.client = Client{}
	w.join("program", 0)
	w.search(2, 2, "page", "program")
	none[Started](w, "program")
	w.confirm("page")
	w.wantStarted("page program")
	none[ReadyCheck](w, "program")
	none[RollCall](w, "program")
}

func TestConnectionThatDiesAfterItsAnswerIsCaughtByTheRollCall(t *testing.T) {
	w := newPageLobby(t, "a", "cut", "b")
	w.search(2, 2, "cut", "a", "b")
	w.silent = "cut"
	w.confirm("cut", "a")
	w.wait(RollCallTimeout)
	none[Started](w, "a")
	w.confirm("b")
	w.wantStarted("a b")
	w.join("cut", 0)
	w.wantRoster("cut")
}

func TestAnAnswerRunsOut(t *testing.T) {
	w := newPageLobby(t, "a", "asleep", "b")
	w.search(2, 2, "a", "asleep")
	w.confirm("a")
	w.wait(ReadyFor + time.Second)
	w.search(2, 2, "b")
	w.confirm("b")
	none[Started](w, "b")
	w.confirm("a")
	w.wantStarted("a b")
}

func TestHostStartsAgainAfterADropOutAndLeavesOutWhoIsAway(t *testing.T) {
	w := newPageLobby(t, "host", "a", "asleep", "away")
	w.host("host", Private, "a", "asleep", "away")
	w.Disconnect("away")
	w.ok(w.Rooms.Start("host"))
	none[ReadyCheck](w, "host")
	w.confirm("a")
	w.wait(ReadyTimeout)
	last[CalledOff](w, "host")
	w.wantWaiting("a", "start", "host")
	w.ok(w.Rooms.Start("host"))
	w.wantStarted("a host")
	w.join("away", 0)
	if got := last[Left](w, "away").Reason; got != "not_ready" {
		t.Errorf("left as %q", got)
	}
}

func TestMatchThatHasWaitedIsCheckedAgainAndRefilledFromTheQueue(t *testing.T) {
	w := newPageLobby(t, "a", "asleep", "b", "later")
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "asleep")
	w.confirm("a", "asleep")
	w.search(2, 2, "b")
	w.wait(10 * time.Minute)
	w.Servers.Set(mainServer(true))
	w.confirm("a")
	w.wantLink("a", "")
	w.wait(ReadyTimeout)
	last[Requeued](w, "a")
	w.confirm("b")
	w.wantStarted("a b")
	w.wantLink("a", "ut2004://ut.example.org:7777")
}

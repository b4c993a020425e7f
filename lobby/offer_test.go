package lobby

import (
	"testing"
	"time"
)

// queueTwoMatches has a match of four and a smaller one wait for Main, until their answers have run out.
func queueTwoMatches(t *testing.T) *testLobby {
	w := newPageLobby(t, "a", "b", "c", "d", "x", "y")
	w.Servers.Set(mainServer(false))
	w.search(4, 4, "a", "b", "c", "d")
	w.search(2, 2, "x", "y")
	w.confirm("a", "b", "c", "d", "x", "y")
	w.wait(2 * ReadyFor)
	w.clearInboxes()
	w.Servers.Set(mainServer(true))
	return w
}

func TestFirstInLineHasTheServerForAWholeReadyCheck(t *testing.T) {
	w := queueTwoMatches(t)
	w.confirm("a", "b", "c")
	none[ReadyCheck](w, "x", "y")
	w.wait(secondInLineAfter)
	w.confirm("x", "y")
	w.wait(ReadyTimeout - secondInLineAfter - time.Second)
	w.confirm("d")
	w.wantLink("a", link)
	w.wantWaiting("x", "server", "kept for another match")
}

func TestNextInLineGetsTheServerWhileAPlayerOfTheFirstIsAway(t *testing.T) {
	w := queueTwoMatches(t)
	w.confirm("a", "b", "c")
	w.wait(20 * time.Second)
	w.Disconnect("d")
	w.confirm("x", "y")
	w.wait(firstInLineTimeout - 20*time.Second)
	w.wantLink("x", link)
	w.join("d", 0)
	w.wantStage("d", waiting, "kept for another match")
}

func TestAnswerThatWouldRunOutBeforeTheHandOverIsAskedForInTime(t *testing.T) {
	w := newPageLobby(t, "a", "b", "x", "y")
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "b", "x", "y")
	w.confirm("a", "b", "x", "y")
	w.wait(ReadyFor - HandOverAfter + time.Second)
	w.clearInboxes()
	w.Servers.Set(mainServer(true))
	w.wait(readyCheckAfter)
	last[ReadyCheck](w, "x")
}

func TestMatchGetsTheServerThatIsFreeFirst(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d", "x", "y")
	servers := []Server{{Name: "One", Address: "one", Watched: true, Down: true}, {Name: "Two", Address: "two", Watched: true}}
	w.Servers.Set(servers)
	w.search(2, 2, "a", "b", "c", "d", "x", "y")
	w.wait(20 * time.Second)
	servers[0].Down = false
	w.Servers.Set(servers)
	w.wait(HandOverAfter - 20*time.Second)
	w.wantLink("x", "ut2004://two")
}

func TestWaitingMatchIsToldWhenNoServerIsLeft(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "b")
	w.Servers.Set([]Server{{Name: "Main"}})
	w.wantWaiting("a", "server", "no server an address")
}

func TestGamesOfARemovedServerAreNoLongerOffered(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.runMap("DM-Old")
	w.search(2, 2, "a", "b")
	w.Servers.Set(nil)
	if games := last[Offered](w, "a").Games; len(games) > 0 {
		t.Errorf("still offered: %v", games)
	}
}

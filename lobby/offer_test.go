package lobby

import (
	"testing"
	"time"
)

// queueTwoMatches has a match of four and a smaller one wait for Main, until their answers have run out.
func queueTwoMatches(t *testing.T) *world {
	w := newPageWorld(t, "a", "b", "c", "d", "x", "y")
	w.Servers.Set(mainServer(false))
	w.search(4, 4, "a", "b", "c", "d")
	w.search(2, 2, "x", "y")
	w.confirm("a", "b", "c", "d", "x", "y")
	w.pass(2 * ReadyFor)
	w.forget()
	w.Servers.Set(mainServer(true))
	return w
}

func TestFirstInLineHasTheServerForAWholeReadyCheck(t *testing.T) {
	w := queueTwoMatches(t)
	w.confirm("a", "b", "c")
	none[ReadyCheck](w, "x", "y")
	w.pass(standByAfter)
	w.confirm("x", "y")
	w.pass(ReadyTimeout - standByAfter - time.Second)
	w.confirm("d")
	w.wantLink("a", link)
	w.wantWaiting("x", "server", "kept for another match")
}

func TestNextInLineGetsTheServerWhileAPlayerOfTheFirstIsAway(t *testing.T) {
	w := queueTwoMatches(t)
	w.confirm("a", "b", "c")
	w.pass(20 * time.Second)
	w.Disconnect("d")
	w.confirm("x", "y")
	w.pass(firstRefusal - 20*time.Second)
	w.wantLink("x", link)
	w.join("d", 0)
	w.wantStage("d", waiting, "kept for another match")
}

func TestAnswerThatWouldRunOutBeforeTheHandOverIsAskedForInTime(t *testing.T) {
	w := newPageWorld(t, "a", "b", "x", "y")
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "b", "x", "y")
	w.confirm("a", "b", "x", "y")
	w.pass(ReadyFor - HandOverAfter + time.Second)
	w.forget()
	w.Servers.Set(mainServer(true))
	w.pass(askAfter)
	last[ReadyCheck](w, "x")
}

func TestMatchGetsTheServerThatIsFreeFirst(t *testing.T) {
	w := newWorld(t, "a", "b", "c", "d", "x", "y")
	servers := []Server{{Name: "One", Address: "one", Watched: true, Down: true}, {Name: "Two", Address: "two", Watched: true}}
	w.Servers.Set(servers)
	w.search(2, 2, "a", "b", "c", "d", "x", "y")
	w.pass(20 * time.Second)
	servers[0].Down = false
	w.Servers.Set(servers)
	w.pass(HandOverAfter - 20*time.Second)
	w.wantLink("x", "ut2004://two")
}

func TestWaitingMatchIsToldWhenNoServerIsLeft(t *testing.T) {
	w := newWorld(t, "a", "b")
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "b")
	w.Servers.Set([]Server{{Name: "Main"}})
	w.wantWaiting("a", "server", "no server an address")
}

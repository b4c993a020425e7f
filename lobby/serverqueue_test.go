package lobby

import (
	"fmt"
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

func TestOneVisitorCannotHogTheServer(t *testing.T) {
	w := newTestLobby(t)
	w.occupy()
	w.client.Network = "hog"
	for i := range 20*2 + 16 {
		id, size := PlayerID(fmt.Sprint("hog", i)), 2+14*(i/40)
		w.join(id, 0)
		w.search(size, size, id)
	}
	w.client.Network = "clan" // two guests behind one router count for no more than the hog, until it has failed to turn up
	w.join("a", 0)
	w.join("b", 0)
	w.search(2, 2, "a", "b")
	w.wait(2 * HandOverAfter)
	w.wantLink("a", link)
}

func TestNobodyKeepsAServerByDrawingOutAReadyCheck(t *testing.T) {
	for how, stall := range map[string]func(*testLobby){
		"never answering":           func(*testLobby) {},
		"reconnecting all the time": func(w *testLobby) { w.join("hog0", 0); w.join("hog1", 0) },
	} {
		t.Run(how, func(t *testing.T) {
			w := newTestLobby(t, "a", "b")
			w.Servers.Set(mainServer(false))
			for i := range 20 {
				w.client = Client{ReadyCheck: true, Network: fmt.Sprint("hog", i%2)}
				id, mate := PlayerID(fmt.Sprint("hog", i)), PlayerID(fmt.Sprint("hog", i-1))
				w.join(id, 0)
				if w.search(2, 2, id); i%2 == 1 {
					w.confirm(mate, id)
				}
			}
			w.search(2, 2, "a", "b")
			w.wait(2 * ReadyFor)
			w.Servers.Set(mainServer(true))
			for range 15 {
				w.wait(10 * time.Second)
				stall(w)
			}
			w.wantLink("a", link)
		})
	}
}

func TestLargerMatchesGoFirstButNotForEver(t *testing.T) {
	for wait, first := range map[time.Duration]PlayerID{time.Minute: "c", OverdueAfter: "a"} {
		w := newTestLobby(t, "a", "b", "c", "d", "e", "f")
		w.claim("a", 1)
		w.Servers.Set(mainServer(false))
		w.search(2, 2, "a", "b")
		w.search(4, 4, "c", "d", "e", "f")
		w.wait(wait)
		w.Servers.Set(mainServer(true))
		w.wantLink(first, link)
	}
}

func TestMatchWaitsForAServerThatOffersItsGame(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.Servers.Set([]Server{{Name: "Flags", Address: "flags", Games: offered[:1]}, {Name: "Frags", Address: "frags", Games: offered[1:], Down: true}})
	w.vote("TDM", "", "a")
	w.search(2, 2, "a", "b")
	w.wantWaiting("b", "server", "Flags does not offer TDM. Frags is offline")
	w.vote("CTF", "CTF-Maul", "a")
	w.wantMapChanges("CTF CTF-Maul")
}

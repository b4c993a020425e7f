package lobby

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

func mainServer(free bool) []Server {
	return []Server{{Name: "No address"}, {Name: "Main", Address: "ut.example.org:7777", Watched: true, Down: !free}}
}

func (w *testLobby) wantLink(id PlayerID, want string) {
	w.t.Helper()
	if got := last[Started](w, id).JoinURL; got != want {
		w.t.Fatalf("%s's link is %q, want %q", id, got, want)
	}
}

func TestStartGivesBalancedTeamsAndReservesThem(t *testing.T) {
	w := newTestLobby(t)
	w.Servers.Set(mainServer(true))
	for id, value := range map[PlayerID]float64{"a": 1900, "b": 1200, "c": 1000, "d": 300} {
		w.Connect(Profile{Person: person(id), Ranked: Identity{ID: uint64(id[0])}, Skills: skill(value)}, nil, Client{})
	}
	w.search(4, 4, "a", "b", "c", "d")
	teams := last[Started](w, "a").Teams
	if names(teams[0]) != "a d" || names(teams[1]) != "b c" {
		t.Errorf("teams %v, want a d against b c", teams)
	}
	w.wantLink("d", "ut2004://ut.example.org:7777")
	if r := w.reservations; len(r) != 1 || r[0].Server != "Main" || r[0].Teams['d'] != balancer.Red || r[0].Teams['c'] != balancer.Blue {
		t.Errorf("reservations: %+v", r)
	}
}

func TestEqualPlayersGetOtherTeamsNextTime(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.search(4, 4, "a", "b", "c", "d")
	first := last[Started](w, "a").Teams
	w.search(4, 4, "a", "b", "c", "d")
	if red := names(last[Started](w, "a").Teams[0]); red == names(first[0]) || red == names(first[1]) {
		t.Errorf("%s play together again", red)
	}
}

func TestStartedIsSentWithNoServerConfigured(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.search(2, 2, "a", "b")
	w.wantLink("a", "")
	w.wantStage("a", noServer, "lists no game server")
	w.Servers.Set([]Server{{Name: "No address"}})
	if got := w.Census().NoLink; !strings.Contains(got, "no server an address") {
		t.Errorf("the census says %q", got)
	}
}

func TestPlayersKeepTheirMatchUntilAServerIsFree(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.Servers.Set(mainServer(false))
	w.search(2, 2, "a", "b", "c", "d")
	w.wantLink("a", "")
	w.wantWaiting("a", "server", "You keep your teams")
	before := last[Started](w, "a")

	w.wait(time.Hour)
	w.Servers.Set(mainServer(true))
	w.wantLink("a", "ut2004://ut.example.org:7777")
	if after := last[Started](w, "a"); after.Match != before.Match || names(after.Teams[0]) != names(before.Teams[0]) {
		t.Errorf("the match changed from %+v to %+v", before, after)
	}

	w.Disconnect("a") // on their way to the game
	w.Disconnect("b")
	w.wait(HandOverAfter - time.Second)
	w.wantLink("c", "")
	w.wait(time.Second)
	w.wantLink("c", "ut2004://ut.example.org:7777")
	w.join("a", 0)
	w.wantLink("a", "")
	w.wantStage("a", released, "gone to another match")
}

func TestMatchThatBreaksUpFreesItsServer(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.Servers.Set(mainServer(true))
	w.search(2, 2, "a", "b", "c", "d")
	w.ok(w.Cancel("a"))
	w.wantLink("c", "")
	w.search(2, 2, "b")
	w.wantLink("c", "ut2004://ut.example.org:7777")
}

func (w *testLobby) wantStage(id PlayerID, stage Stage, words string) {
	w.t.Helper()
	if got := last[Progress](w, id); got.Stage != stage || !strings.Contains(got.Text, words) {
		w.t.Fatalf("%s is told %+v, want %s with %q", id, got, stage, words)
	}
}

func (w *testLobby) claim(id PlayerID, ranked uint64) {
	w.Update(Profile{Person: Person{ID: id, Name: string(id), Claimed: true}, Ranked: Identity{ID: ranked}, Skills: skill(1000)})
}

func human(name string, id uint64) Occupant { return Occupant{Identity: Identity{ID: id, Name: name}} }

func (w *testLobby) occupy(playing ...Occupant) {
	w.Servers.Set([]Server{{Name: "Main", Address: "ut.example.org:7777", Watched: true, Occupants: playing}})
}

func TestOwnPlayersDoNotKeepAMatchOffItsServer(t *testing.T) {
	w := newTestLobby(t, "a", "big b", "c")
	w.claim("a", 1)
	w.occupy(human("[X]a", 1), human("Big_B", 2), human("[X]c", 3), human("a", 4))
	w.search(3, 3, "a", "big b", "c")
	w.wantWaiting("a", "server", "Main has 2 other players on it.")
	w.occupy(human("[X]a", 1), human("Big_B", 2), human("[X]c", 3))
	w.wantWaiting("a", "server", "Main has 1 other player on it.")
	w.wantLink("a", "")
	w.claim("c", 3)
	w.wantLink("a", "ut2004://ut.example.org:7777")
}

func TestNamesakesCannotTakeTheServerOfAMatchInPlay(t *testing.T) {
	w := newTestLobby(t, "a", "b", "A", "B")
	w.occupy()
	w.search(2, 2, "a", "b")
	w.occupy(human("a", 0), human("b", 0))
	w.wait(2 * ServerHold)
	w.search(2, 2, "A", "B")
	w.wantStage("A", waiting, "kept for another match")
	w.wantStage("a", playing, "")
}

func TestClaimAfterTheStartIsReserved(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.occupy()
	w.claim("a", 1)
	w.search(2, 2, "a", "b")
	w.Disconnect("a")
	w.wait(Grace)
	w.claim("b", 2)
	w.deliver()
	if teams := w.reservations[len(w.reservations)-1].Teams; len(teams) != 2 || teams[1] != teams[2].Other() {
		t.Errorf("reserved %v", teams)
	}
}

func TestOnePlayerHoldsNoServer(t *testing.T) {
	w := newTestLobby(t, "alone", "a", "b")
	w.occupy()
	w.search(1, 1, "alone")
	w.wantLink("alone", "ut2004://ut.example.org:7777")
	w.search(2, 2, "a", "b")
	w.wantLink("a", "ut2004://ut.example.org:7777")
	if len(w.reservations) != 1 {
		t.Errorf("reservations: %+v", w.reservations)
	}
}

func TestGuestsCannotKeepAKnownPlayerWaiting(t *testing.T) {
	w := newTestLobby(t, "g1", "g2", "g3", "g4", "known", "mate")
	w.occupy()
	w.claim("known", 1)
	w.search(2, 2, "g1", "g2", "g3", "g4", "known", "mate")
	w.wantWaiting("known", "server", "Main is kept for another match")
	w.wait(HandOverAfter)
	w.wantLink("known", "ut2004://ut.example.org:7777")
	w.wantLink("g3", "")
}

func TestRelayStaysInsideAStartedMatch(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "outsider")
	data := json.RawMessage(`{"sdp":1}`)
	w.search(3, 3, "a", "b")
	w.refused(NotStarted, func() error { return w.Pickups.Relay("a", "", data) })
	w.search(3, 3, "c")
	w.refused(NotStarted, func() error { return w.Pickups.Relay("outsider", "a", data) })
	w.refused(NoSuchPlayer, func() error { return w.Pickups.Relay("a", "outsider", data) })
	w.refused(BadRequest, func() error { return w.Pickups.Relay("a", "", nil) })

	w.ok(w.Pickups.Relay("a", "b", data))
	none[Relayed](w, "c")
	w.ok(w.Pickups.Relay("a", "", data))
	none[Relayed](w, "a", "outsider")
	if got := last[Relayed](w, "c"); got.From != "a" || string(got.Data) != string(data) || len(all[Relayed](w, "b")) != 2 {
		t.Errorf("c got %+v, and b %+v", got, all[Relayed](w, "b"))
	}
}

package lobby

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

func mainServer(free bool) []Server {
	return []Server{{Name: "No address"}, {Name: "Main", Address: "ut.example.org:7777", Down: !free}}
}

func (w *world) wantLink(id PlayerID, want string) {
	w.t.Helper()
	if got := last[Started](w, id).JoinURL; got != want {
		w.t.Fatalf("%s's link is %q, want %q", id, got, want)
	}
}

func TestStartGivesBalancedTeamsAndReservesThem(t *testing.T) {
	w := newWorld(t)
	w.SetServers(mainServer(true))
	for id, skill := range map[PlayerID]float64{"a": 1900, "b": 1200, "c": 1000, "d": 300} {
		w.Connect(Profile{Person: person(id), Claim: Claim(id[0]), Skill: skill}, nil)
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
	w := newWorld(t, "a", "b", "c", "d")
	w.search(4, 4, "a", "b", "c", "d")
	first := last[Started](w, "a").Teams
	w.search(4, 4, "a", "b", "c", "d")
	if red := names(last[Started](w, "a").Teams[0]); red == names(first[0]) || red == names(first[1]) {
		t.Errorf("%s play together again", red)
	}
}

func TestStartedIsSentWithNoServerConfigured(t *testing.T) {
	w := newWorld(t, "a", "b")
	w.search(2, 2, "a", "b")
	w.wantLink("a", "")
}

func TestPlayersKeepTheirMatchUntilAServerIsFree(t *testing.T) {
	w := newWorld(t, "a", "b", "c", "d")
	w.SetServers(mainServer(false))
	w.search(2, 2, "a", "b", "c", "d")
	w.wantLink("a", "")
	w.wantWaiting("a", "server", "You keep your teams")
	before := last[Started](w, "a")

	w.pass(time.Hour)
	w.SetServers(mainServer(true))
	w.wantLink("a", "ut2004://ut.example.org:7777")
	if after := last[Started](w, "a"); after.Match != before.Match || names(after.Teams[0]) != names(before.Teams[0]) {
		t.Errorf("the match changed from %+v to %+v", before, after)
	}

	w.Disconnect("a") // on their way to the game
	w.Disconnect("b")
	w.pass(ServerHold - 1)
	w.SetServers(mainServer(true))
	w.wantLink("c", "")
	w.pass(1)
	w.wantLink("c", "ut2004://ut.example.org:7777")
}

func TestMatchThatBreaksUpFreesItsServer(t *testing.T) {
	w := newWorld(t, "a", "b", "c", "d")
	w.SetServers(mainServer(true))
	w.search(2, 2, "a", "b", "c", "d")
	w.ok(w.Cancel("a"))
	w.wantLink("c", "")
	w.search(2, 2, "b")
	w.wantLink("c", "ut2004://ut.example.org:7777")
}

func (w *world) claim(id PlayerID, claim Claim) {
	w.Update(Profile{Person: person(id), Claim: claim, Skill: 1000})
}

func (w *world) occupy(playing ...Occupant) {
	w.SetServers([]Server{{Name: "Main", Address: "ut.example.org:7777", Playing: playing}})
}

func TestOwnPlayersDoNotKeepAMatchOffItsServer(t *testing.T) {
	w := newWorld(t, "a", "big b", "c")
	w.claim("a", 1)
	w.occupy(Occupant{"[X]a", 1}, Occupant{"Big_B", 2}, Occupant{"[X]c", 3}, Occupant{"a", 4})
	w.search(3, 3, "a", "big b", "c")
	w.wantWaiting("a", "server", "Main has 2 other players on it.")
	w.occupy(Occupant{"[X]a", 1}, Occupant{"Big_B", 2}, Occupant{"[X]c", 3})
	w.wantWaiting("a", "server", "Main has 1 other player on it.")
	w.wantLink("a", "")
	w.claim("c", 3)
	w.wantLink("a", "ut2004://ut.example.org:7777")
}

func TestClaimAfterTheStartIsReserved(t *testing.T) {
	w := newWorld(t, "a", "b")
	w.occupy()
	w.claim("a", 1)
	w.search(2, 2, "a", "b")
	w.Disconnect("a")
	w.pass(Grace)
	w.claim("b", 2)
	w.deliver()
	if teams := w.reservations[len(w.reservations)-1].Teams; len(teams) != 2 || teams[1] != teams[2].Other() {
		t.Errorf("reserved %v", teams)
	}
}

func TestOnePlayerHoldsNoServer(t *testing.T) {
	w := newWorld(t, "alone", "a", "b")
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
	w := newWorld(t, "g1", "g2", "g3", "g4", "known", "mate")
	w.occupy()
	w.claim("known", 1)
	w.search(2, 2, "g1", "g2", "g3", "g4", "known", "mate")
	w.wantWaiting("known", "server", "Main is kept for another match")
	w.pass(ServerHold)
	w.wantLink("known", "ut2004://ut.example.org:7777")
	w.wantLink("g3", "")
}

func TestRelayStaysInsideAStartedMatch(t *testing.T) {
	w := newWorld(t, "a", "b", "c", "outsider")
	data := json.RawMessage(`{"sdp":1}`)
	w.search(3, 3, "a", "b")
	w.refused(NotStarted, func() error { return w.Relay("a", "", data) })
	w.search(3, 3, "c")
	w.refused(NotStarted, func() error { return w.Relay("outsider", "a", data) })
	w.refused(NoSuchPlayer, func() error { return w.Relay("a", "outsider", data) })
	w.refused(BadRequest, func() error { return w.Relay("a", "", nil) })

	w.ok(w.Relay("a", "b", data))
	none[Relayed](w, "c")
	w.ok(w.Relay("a", "", data))
	none[Relayed](w, "a", "outsider")
	if got := last[Relayed](w, "c"); got.From != "a" || string(got.Data) != string(data) || len(all[Relayed](w, "b")) != 2 {
		t.Errorf("c got %+v, and b %+v", got, all[Relayed](w, "b"))
	}
}

package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func TestCountdownEndsInTeamsAndALinkOnceAServerIsFree(t *testing.T) {
	f := newFixture(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	f.setBusy(true)
	ann.send(`{"type":"random","min":2,"max":4,"timeout_s":600}`)
	ann.expectRoster("Ann")
	bob.send(`{"type":"random","min":2,"max":4,"timeout_s":600}`)
	roster := ann.expectRoster("Ann Bob")

	f.advanceClock(10 * time.Minute)
	started := bob.expect("started")
	if started.Match != roster.Match || len(started.Teams[0]) != 1 || len(started.Teams[1]) != 1 || *started.JoinURL != "" {
		t.Errorf("started: %+v", started)
	}
	if got := bob.expect("waiting").For; got != "server" {
		t.Errorf("waiting for %q", got)
	}
	f.setBusy(false)
	if got := *bob.expect("started").JoinURL; got != "ut2004://ut.example.org:7777" {
		t.Errorf("link %q", got)
	}
}

func TestFriendsOutliveARestart(t *testing.T) {
	store := rankstest.Open(t, rankstest.Community{})
	f := newFixtureOn(t, store)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	ann.send(`{"type":"befriend","player":%q}`, bob.id)
	ann.send(`{"type":"friend","how":"create"}`)
	match := ann.expect("roster").Match
	bob.send(`{"type":"enter","match":%q}`, match)
	bob.expectError("no_such_match")
	bob.send(`{"type":"befriend","player":%q}`, ann.id)
	bob.expect("friends")
	f.close()

	f = newFixtureOn(t, store)
	id := ann.id
	if ann, bob = f.reconnect(ann), f.reconnect(bob); ann.id != id || names(ann.expect("friends").Friends) != "Bob" {
		t.Fatal("Ann has lost her id or her friend")
	}
	bob.send(`{"type":"friend","how":"lurk"}`)
	if got := bob.expect("available").Matches; got == nil || len(got) > 0 {
		t.Errorf("the list is %#v, want []", got)
	}
	ann.send(`{"type":"friend","how":"default"}`)
	offer := bob.expect("available").Matches[0]
	bob.send(`{"type":"enter","match":%q}`, offer.Match)
	if roster := ann.expectRoster("Ann Bob"); roster.Controller != ann.id || offer.Controller != ann.id {
		t.Errorf("roster %+v, offer %+v", roster, offer)
	}
	bob.send(`{"type":"cancel"}`)
	bob.expect("available")
	ann.send(`{"type":"unfriend","player":%q}`, bob.id)
	if got := bob.expect("available").Matches; len(got) > 0 {
		t.Errorf("still offered %v", got)
	}
}

func TestPrivateMatchAndRelay(t *testing.T) {
	f := newFixture(t)
	ann, bob, cid := f.guest("Ann"), f.guest("Bob"), f.guest("Cid")
	ann.send(`{"type":"private","how":"create","invite":[%q]}`, bob.id)
	match := bob.expect("invited").Match
	bob.send(`{"type":"private","how":"await","controller":%q}`, ann.id)
	bob.expectRoster("Ann Bob")

	ann.send(`{"type":"invite","player":%q}`, cid.id)
	cid.send(`{"type":"enter","match":%q}`, cid.expect("invited").Match)
	ann.expectRoster("Ann Bob Cid")
	ann.send(`{"type":"boot","player":%q}`, cid.id)
	if got := cid.expect("booted").Match; got != match {
		t.Errorf("booted from %q", got)
	}
	ann.send(`{"type":"invite","player":%q}`, cid.id)
	ann.send(`{"type":"uninvite","player":%q}`, cid.id)
	cid.expect("uninvited")

	ann.send(`{"type":"start"}`)
	bob.expect("started")
	const data = `{"sdp":"<v=0>","n":[1e999,null]}`
	bob.send(`{"type":"relay","to":%q,"data":%s}`, ann.id, data)
	if got := ann.expect("relay"); got.From != bob.id || string(got.Data) != data {
		t.Errorf("relayed %s from %s", got.Data, got.From)
	}
}

func TestTankBattle(t *testing.T) {
	f := newFixture(t)
	var peers []*peer
	for i := range 30 {
		p := f.guest(fmt.Sprint("Tank ", i))
		p.send(`{"type":"tank","tier":6,"class":"medium","modes":"standard"}`)
		p.expect("waiting", "roster")
		peers = append(peers, p)
	}
	f.advanceClock(61 * time.Second) // the matchmaker may hold a battle back for variety
	if teams := peers[0].expect("started").Teams; len(teams[0]) != 15 || len(teams[1]) != 15 {
		t.Errorf("teams: %v", teams)
	}
}

func TestDroppedConnectionKeepsItsPlaceForAWhile(t *testing.T) {
	f := newFixture(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	ann.send(`{"type":"private","how":"create","invite":[%q]}`, bob.id)
	bob.send(`{"type":"enter","match":%q}`, bob.expect("invited").Match)
	bob.expectRoster("Ann Bob")

	ann.conn.Close()
	bob.expect("presence")
	ann = f.reconnect(ann)
	ann.expectRoster("Ann Bob")
	bob.expect("presence")

	second := f.reconnect(ann)
	ann.expectError("replaced")
	ann.expectClose(websocket.CloseNormalClosure)
	second.expectRoster("Ann Bob")

	second.conn.Close()
	bob.expect("presence")
	f.advanceClock(lobby.HostGrace + time.Minute)
	bob.expect("available")
}

func TestRankIsClaimedByCodeAndNeverByName(t *testing.T) {
	f := newFixture(t)
	top, err := f.store.Top(1)
	f.check(err)
	impostor, star := f.guest(top[0].Name), f.guest("Star")
	star.send(`{"type":"claim"}`)
	issued := star.expect("claim_code")
	code := issued.Code
	if issued.ExpiresIn != 600 {
		t.Errorf("the code expires in %v seconds", issued.ExpiresIn)
	}
	if f.Claim(code, 0) == nil || f.Claim("AAAAAAA", top[0].ID) == nil {
		t.Error("a claim without a player, or with a wrong code, went through")
	}
	f.check(f.Claim(code, top[0].ID))
	if got := star.expect("self").Rank; got != 1 {
		t.Errorf("rank %d", got)
	}

	teams := f.play(impostor, star).Teams
	side := slices.IndexFunc(teams, func(team []person) bool { return slices.Contains(team, person{star.id, "Star", 1}) })
	if side < 0 || teams[1-side][0].Rank != 0 {
		t.Fatalf("only the claim should show a rank: %+v", teams)
	}
	eventually(t, "the teams are reserved", func() bool { return len(f.reserved) > 0 })
	if got := <-f.reserved; len(got) != 1 || got[top[0].ID] != balancer.TeamAt(side) {
		t.Errorf("reserved %v", got)
	}

	f.check(f.store.Hide(top[0].ID))
	star.send(`{"type":"friend","how":"create"}`)
	if got := star.expectRoster("Star").Players[0].Rank; got != 0 {
		t.Errorf("a hidden player shows rank %d", got)
	}
}

func TestGuestsUnderTheirOwnNamesAreBalancedAtTheirRating(t *testing.T) {
	store := rankstest.Open(t, rankstest.Community{})
	strong := []string{"Ace", "Big_Gun", "Cobra"}
	for i := range 30 {
		r := ranks.Result{ID: ranks.MatchID(i + 1), GameType: "DM", Start: time.Now().Add(time.Duration(i-40) * time.Hour), Seconds: 600, PlayedOut: true}
		for j, name := range append(slices.Clone(strong), "Dud", "Egg", "Flop", "Twin", "Twin") {
			r.Players = append(r.Players, ranks.Entry{Key: fmt.Sprint(j), Name: name, Counts: true, Seconds: 600, Score: []float64{50, 10, 50}[j/3] - float64(j)})
		}
		if _, err := store.Add(r); err != nil {
			t.Fatal(err)
		}
	}
	f := newFixtureOn(t, store)
	var peers []*peer
	for _, name := range []string{"Ace", "Dud", "Egg", "Big Gun", "Cobra", "Flop"} {
		peers = append(peers, f.guest(name))
	}
	for range 5 {
		for _, team := range f.play(peers...).Teams {
			if got := names(team); got == "Ace Big Gun Cobra" || slices.ContainsFunc(team, func(p person) bool { return p.Rank > 0 }) {
				t.Fatalf("a team is %+v", team)
			}
		}
	}

	skill := func(name string) float64 {
		p, err := f.profile(accounts.Account{Name: name})
		f.check(err)
		return p.Skills[""]
	}
	if stranger := skill("Nobody"); skill("Big Gun") <= stranger || skill("Twin") != stranger {
		t.Errorf("a stranger has %v, a known name %v, and a name that two players share %v", stranger, skill("Big Gun"), skill("Twin"))
	}
}

func TestFriendsAskToStayTogether(t *testing.T) {
	f := newFixture(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	ann.send(`{"type":"together","player":%q}`, bob.id)
	ann.expectError("no_such_player")
	for _, request := range []string{"befriend", "together"} {
		for from, to := range map[*peer]*peer{ann: bob, bob: ann} {
			from.send(`{"type":%q,"player":%q}`, request, to.id)
			from.expect("friends")
			to.expect("friends")
		}
	}
	peers := []*peer{ann, f.guest("Cy"), f.reconnect(bob), f.guest("Di")}
	for range 4 {
		teams := f.play(peers...).Teams
		if red := names(teams[0]); strings.Contains(red, "Ann") != strings.Contains(red, "Bob") {
			t.Fatalf("teams: %v", teams)
		}
	}
}

func TestClientThatMissesTheRollCallIsHungUpOn(t *testing.T) {
	f := newFixture(t)
	ann, _ := dial(t, f.url, nil)
	ann.send(`{"type":"hello","name":"Ann","ready_check":true}`)
	ann.send(`{"type":"random","min":1,"max":1}`)
	ann.expect("ready_check")
	ann.send(`{"type":"ready"}`)
	ann.expect("roll_call")
	f.advanceClock(lobby.RollCallTimeout)
	ann.expectClose(websocket.ClosePolicyViolation)
}

func TestAMapThatDoesNotLoadIsLogged(t *testing.T) {
	f := newSmallFixture(t, 0)
	f.setGame(func(s *lobby.Server) { s.Games = lobby.Games{{Type: "DM", Maps: []string{missingMap}}} })
	f.play(f.guest("Ann"), f.guest("Bob"))
	f.advanceClock(lobby.MapTimeout)
	eventually(t, "a warning names the map", func() bool { return strings.Contains(fmt.Sprint(f.warnings.Load()), missingMap) })
}

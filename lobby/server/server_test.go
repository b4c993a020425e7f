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
	ann.say(`{"type":"random","min":2,"max":4,"timeout_s":600}`)
	ann.hearRoster("Ann")
	bob.say(`{"type":"random","min":2,"max":4,"timeout_s":600}`)
	roster := ann.hearRoster("Ann Bob")

	f.skip(10 * time.Minute)
	started := bob.hear("started")
	if started.Match != roster.Match || len(started.Teams[0]) != 1 || len(started.Teams[1]) != 1 || *started.JoinURL != "" {
		t.Errorf("started: %+v", started)
	}
	if got := bob.hear("waiting").For; got != "server" {
		t.Errorf("waiting for %q", got)
	}
	f.setBusy(false)
	if got := *bob.hear("started").JoinURL; got != "ut2004://ut.example.org:7777" {
		t.Errorf("link %q", got)
	}
}

func TestFriendsOutliveARestart(t *testing.T) {
	store := rankstest.Open(t, rankstest.Community{})
	f := newFixtureOn(t, store)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	ann.say(`{"type":"befriend","player":%q}`, bob.id)
	ann.say(`{"type":"friend","how":"create"}`)
	match := ann.hear("roster").Match
	bob.say(`{"type":"enter","match":%q}`, match)
	bob.hearError("no_such_match")
	bob.say(`{"type":"befriend","player":%q}`, ann.id)
	bob.hear("friends")
	f.close()

	f = newFixtureOn(t, store)
	id := ann.id
	if ann, bob = f.back(ann), f.back(bob); ann.id != id || names(ann.hear("friends").Friends) != "Bob" {
		t.Fatal("Ann has lost her id or her friend")
	}
	bob.say(`{"type":"friend","how":"lurk"}`)
	if got := bob.hear("available").Matches; got == nil || len(got) > 0 {
		t.Errorf("the list is %#v, want []", got)
	}
	ann.say(`{"type":"friend","how":"default"}`)
	offer := bob.hear("available").Matches[0]
	bob.say(`{"type":"enter","match":%q}`, offer.Match)
	if roster := ann.hearRoster("Ann Bob"); roster.Controller != ann.id || offer.Controller != ann.id {
		t.Errorf("roster %+v, offer %+v", roster, offer)
	}
	bob.say(`{"type":"cancel"}`)
	bob.hear("available")
	ann.say(`{"type":"unfriend","player":%q}`, bob.id)
	if got := bob.hear("available").Matches; len(got) > 0 {
		t.Errorf("still offered %v", got)
	}
}

func TestPrivateMatchAndRelay(t *testing.T) {
	f := newFixture(t)
	ann, bob, cid := f.guest("Ann"), f.guest("Bob"), f.guest("Cid")
	ann.say(`{"type":"private","how":"create","invite":[%q]}`, bob.id)
	match := bob.hear("invited").Match
	bob.say(`{"type":"private","how":"await","controller":%q}`, ann.id)
	bob.hearRoster("Ann Bob")

	ann.say(`{"type":"invite","player":%q}`, cid.id)
	cid.say(`{"type":"enter","match":%q}`, cid.hear("invited").Match)
	ann.hearRoster("Ann Bob Cid")
	ann.say(`{"type":"boot","player":%q}`, cid.id)
	if got := cid.hear("booted").Match; got != match {
		t.Errorf("booted from %q", got)
	}
	ann.say(`{"type":"invite","player":%q}`, cid.id)
	ann.say(`{"type":"uninvite","player":%q}`, cid.id)
	cid.hear("uninvited")

	ann.say(`{"type":"start"}`)
	bob.hear("started")
	const data = `{"sdp":"<v=0>","n":[1e999,null]}`
	bob.say(`{"type":"relay","to":%q,"data":%s}`, ann.id, data)
	if got := ann.hear("relay"); got.From != bob.id || string(got.Data) != data {
		t.Errorf("relayed %s from %s", got.Data, got.From)
	}
}

func TestTankBattle(t *testing.T) {
	f := newFixture(t)
	var peers []*peer
	for i := range 30 {
		p := f.guest(fmt.Sprint("Tank ", i))
		p.say(`{"type":"tank","tier":6,"class":"medium","modes":"standard"}`)
		p.hear("waiting", "roster")
		peers = append(peers, p)
	}
	f.skip(61 * time.Second) // the matchmaker may hold a battle back for variety
	if teams := peers[0].hear("started").Teams; len(teams[0]) != 15 || len(teams[1]) != 15 {
		t.Errorf("teams: %v", teams)
	}
}

func TestDroppedConnectionKeepsItsPlaceForAWhile(t *testing.T) {
	f := newFixture(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	ann.say(`{"type":"private","how":"create","invite":[%q]}`, bob.id)
	bob.say(`{"type":"enter","match":%q}`, bob.hear("invited").Match)
	bob.hearRoster("Ann Bob")

	ann.conn.Close()
	bob.hear("presence")
	ann = f.back(ann)
	ann.hearRoster("Ann Bob")
	bob.hear("presence")

	second := f.back(ann)
	ann.hearError("replaced")
	ann.hearClose(websocket.CloseNormalClosure)
	second.hearRoster("Ann Bob")

	second.conn.Close()
	bob.hear("presence")
	f.skip(lobby.HostGrace + time.Minute)
	bob.hear("available")
}

func TestRankIsClaimedByCodeAndNeverByName(t *testing.T) {
	f := newFixture(t)
	top, err := f.store.Top(1)
	f.check(err)
	impostor, star := f.guest(top[0].Name), f.guest("Star")
	star.say(`{"type":"claim"}`)
	issued := star.hear("claim_code")
	code := issued.Code
	if issued.ExpiresIn != 600 {
		t.Errorf("the code expires in %v seconds", issued.ExpiresIn)
	}
	if f.Claim(code, 0) == nil || f.Claim("AAAAAAA", top[0].ID) == nil {
		t.Error("a claim without a player, or with a wrong code, went through")
	}
	f.check(f.Claim(code, top[0].ID))
	if got := star.hear("self").Rank; got != 1 {
		t.Errorf("rank %d", got)
	}

	teams := f.play(impostor, star).Teams
	side := slices.IndexFunc(teams, func(team []name) bool { return slices.Contains(team, name{star.id, "Star", 1}) })
	if side < 0 || teams[1-side][0].Rank != 0 {
		t.Fatalf("only the claim should show a rank: %+v", teams)
	}
	eventually(t, "the teams are reserved", func() bool { return len(f.reserved) > 0 })
	if got := <-f.reserved; len(got) != 1 || got[top[0].ID] != balancer.TeamAt(side) {
		t.Errorf("reserved %v", got)
	}

	f.check(f.store.Hide(top[0].ID))
	star.say(`{"type":"friend","how":"create"}`)
	if got := star.hearRoster("Star").Players[0].Rank; got != 0 {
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
			if got := names(team); got == "Ace Big Gun Cobra" || slices.ContainsFunc(team, func(p name) bool { return p.Rank > 0 }) {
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
	ann.say(`{"type":"together","player":%q}`, bob.id)
	ann.hearError("no_such_player")
	for _, request := range []string{"befriend", "together"} {
		for from, to := range map[*peer]*peer{ann: bob, bob: ann} {
			from.say(`{"type":%q,"player":%q}`, request, to.id)
			from.hear("friends")
			to.hear("friends")
		}
	}
	peers := []*peer{ann, f.guest("Cy"), f.back(bob), f.guest("Di")}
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
	ann.say(`{"type":"hello","name":"Ann","ready_check":true}`)
	ann.say(`{"type":"random","min":1,"max":1}`)
	ann.hear("ready_check")
	ann.say(`{"type":"ready"}`)
	ann.hear("roll_call")
	f.skip(lobby.RollCallTimeout)
	ann.hearClose(websocket.ClosePolicyViolation)
}

func TestIdleGuestGivesWay(t *testing.T) {
	f := newFixture(t)
	searcher, idler := f.guest("Searcher"), f.guest("Idler")
	searcher.say(`{"type":"random","min":2,"max":2}`)
	searcher.hear("roster")
	f.skip(2 * idleAfter)
	newcomer := f.guest("Newcomer")
	f.event(f.dropIdleGuest)
	f.event(f.dropIdleGuest)
	idler.hearError("idle")
	newcomer.say(`{"type":"random","min":2,"max":2}`)
	searcher.hear("started")
}

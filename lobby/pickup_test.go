package lobby

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const link = "ut2004://ut.example.org:7777"

var offered = Games{{Type: "CTF", Maps: []string{"CTF-Citadel", "CTF-Maul"}}, {Type: "TDM", Maps: []string{"DM-Rankin", "DM-Deck17"}}}

// runMap makes Main a server that offers games and is on a map. With no map, it is down.
func (w *testLobby) runMap(mapName string, occupants ...Occupant) {
	w.Servers.Set([]Server{{
		Name: "Main", Address: "ut.example.org:7777", Games: offered, Watched: true,
		Down: mapName == "", Running: Choice{Map: mapName}, Occupants: occupants,
	}})
	w.deliver()
}

func (w *testLobby) vote(gameType, mapName string, voters ...PlayerID) {
	w.t.Helper()
	for _, id := range voters {
		w.ok(w.Vote(id, Choice{gameType, mapName}))
	}
}

func (w *testLobby) wantMapChanges(want ...string) {
	w.t.Helper()
	w.deliver()
	var got []string
	for _, c := range w.mapChanges {
		got = append(got, c.Game.Type+" "+c.Map)
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("map changes %q, want %q", got, want)
	}
}

func (w *testLobby) teamOf(id PlayerID) string {
	teams := last[Started](w, id).Teams
	if slices.ContainsFunc(teams[1], func(p Person) bool { return p.ID == id }) {
		return names(teams[1])
	}
	return names(teams[0])
}

func TestVoteMapResultAndRematch(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.runMap("DM-Old")
	w.refused(BadRequest, func() error { return w.Vote("a", Choice{"CTF", "DM-Rankin"}) })
	w.vote("TDM", "DM-Rankin", "a")
	w.vote("CTF", "", "b")
	w.vote("CTF", "CTF-Maul", "c")
	w.search(4, 4, "a", "b", "c", "d")
	w.wantMapChanges("CTF CTF-Maul")
	w.runMap("")
	w.wantLink("a", "")
	w.runMap("CTF-Maul")
	w.wantLink("a", link)
	w.refused(NotStarted, func() error { return w.Pickups.Rematch("a") })

	everyone := []Occupant{human("a", 0), human("b", 0), human("c", 0), human("d", 0)}
	w.runMap("CTF-Maul", everyone...)
	w.Disconnect("d") // the page is closed for the game
	w.wait(20 * time.Minute)
	w.Pickups.Finish(Result{Outcome: Outcome{ID: "elsewhere"}, Map: "CTF-Maul", Players: []string{"a", "x", "y"}})
	w.Pickups.Finish(Result{Outcome: Outcome{ID: "own", Winner: balancer.Red}, Map: "CTF-Maul", Players: []string{"a", "b", "c", "d"}})
	w.join("d", 0)
	if got := last[Progress](w, "d"); got.Stage != finished || got.Result.ID != "own" {
		t.Fatalf("d is told %+v", got)
	}

	before := w.teamOf("a")
	w.vote("CTF", "", "d")
	for _, id := range []PlayerID{"a", "b", "c", "d"} {
		w.ok(w.Pickups.Rematch(id))
	}
	w.wantMapChanges("CTF CTF-Maul", "CTF CTF-Citadel")
	if w.teamOf("a") == before {
		t.Errorf("%s play together again", before)
	}
}

func TestRematchGoesOnWithMostAndOpensTheOtherSeats(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.search(4, 4, "a", "b", "c", "d")
	w.ok(w.Pickups.Rematch("a"))
	w.wait(RematchWait)
	w.wantStage("a", noServer, "Too few")
	for _, id := range []PlayerID{"a", "b", "c"} {
		w.ok(w.Pickups.Rematch(id))
	}
	w.wait(RematchWait)
	w.wantStarted("a b c")
	w.wantRoster("d")
	w.ok(w.Enter("d", last[Started](w, "a").Match, "", false))
	w.wantStarted("a b c d")
}

func TestHostsPickBeatsTheVote(t *testing.T) {
	w := newTestLobby(t, "host", "a", "b")
	w.runMap("DM-Old")
	w.host("host", Private, "a", "b")
	w.vote("CTF", "CTF-Maul", "a", "b")
	if got := last[Roster](w, "host").Choice; got.Map != "CTF-Maul" {
		t.Errorf("without a pick, %v leads", got)
	}
	w.vote("TDM", "DM-Deck17", "host")
	w.ok(w.Rooms.Start("host"))
	w.wantMapChanges("TDM DM-Deck17")
}

func TestMapIsNeverChangedUnderAnyoneElse(t *testing.T) {
	for why, c := range map[string]struct {
		occupant Occupant
		changes  bool
	}{
		"a stranger":                     {human("x", 9), false},
		"a spectator":                    {Occupant{Identity{Name: "x"}, true}, false},
		"someone whose name a guest has": {human("guest", 9), false},
		"a claimed player of the match":  {human("[X]known", 1), true},
	} {
		w := newTestLobby(t, "guest", "known")
		w.claim("known", 1)
		w.runMap("DM-Old", c.occupant)
		for range 2 { // having been seen there with the first match proves nothing for the second
			w.search(2, 2, "guest", "known")
			w.wait(2 * time.Second)
		}
		if len(w.mapChanges) > 0 != c.changes {
			t.Errorf("%s: %+v", why, w.mapChanges)
		}
	}
}

func TestMatchGetsTheLinkIfTheMapDoesNotChange(t *testing.T) {
	for _, fail := range []func(*testLobby){
		func(w *testLobby) { w.Servers.MapChangeFailed(w.mapChanges[0]) },
		func(w *testLobby) { w.wait(MapTimeout) },
	} {
		w := newTestLobby(t, "a", "b")
		w.runMap("DM-Old")
		w.search(2, 2, "a", "b")
		w.wantLink("a", "")
		fail(w)
		w.wantLink("a", link)
		w.wantStage("a", joining, "The map was not changed")
	}
}

func TestThoseWhoLoadTheNextMapStillCountAsPlaying(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.runMap("DM-Old", human("x", 0))
	w.search(2, 2, "a", "b")
	w.runMap("")
	w.wait(10 * time.Second)
	w.runMap("DM-Next")
	w.wait(HandOverAfter - time.Second)
	w.wantWaiting("a", "server", "")
	w.wantMapChanges()
	w.wait(time.Second)
	w.wantStage("a", loading, "")
}

func TestWaitingPlayerStepsInForOneWhoLeaves(t *testing.T) {
	w := newPageLobby(t, "a", "b", "c", "quitter", "sub", "late")
	w.occupy()
	w.search(4, 4, "a", "b", "c", "quitter", "sub")
	w.confirm("a", "b", "c", "quitter")
	mates := strings.Replace(w.teamOf("quitter"), "quitter", "sub", 1)
	w.ok(w.Cancel("quitter"))
	if got := last[Progress](w, "a"); got.Open != 1 || names(got.Left) != "quitter" {
		t.Errorf("a is told %+v", got)
	}
	w.wait(listSeatsEvery)
	seat := last[Suggested](w, "sub").Matches[0]
	w.refused(Busy, func() error { return w.Enter("sub", seat.Match, "", false) })
	w.ok(w.Enter("sub", seat.Match, "", true))
	w.wantLink("sub", link)
	if got := w.teamOf("sub"); got != mates {
		t.Errorf("the team is %q, want %q", got, mates)
	}
	w.search(2, 2, "late")
	w.refused(NoSuchMatch, func() error { return w.Enter("late", seat.Match, "", true) })
	w.wait(listSeatsEvery)
	if got := last[Suggested](w, "late").Matches; len(got) > 0 {
		t.Errorf("still on offer: %+v", got)
	}
}

func TestSeatInAPrivateMatchIsOnlyForItsInvitees(t *testing.T) {
	w := newTestLobby(t, "host", "a", "reserve", "stranger")
	match := w.host("host", Private, "a")
	w.ok(w.Rooms.Invite("host", person("reserve")))
	w.ok(w.Rooms.Start("host"))
	w.ok(w.Cancel("a"))
	w.refused(NoSuchMatch, func() error { return w.Enter("stranger", match, "", false) })
	w.ok(w.Enter("reserve", match, "", false))
	w.wantStarted("host reserve")
}

func TestSeatOfSomeoneWhoNeverComesIsOpened(t *testing.T) {
	for name, open := range map[string]int{"b": 1, "might be c": 0} {
		w := newTestLobby(t, "a", "b", "c")
		w.occupy()
		w.search(3, 3, "a", "b", "c")
		w.occupy(human("a", 0), human(name, 0))
		w.wait(ServerHold)
		if got := last[Progress](w, "a"); got.Open != open || len(all[Left](w, "c")) != open {
			t.Errorf("with %q on the server: %+v", name, got)
		}
	}
}

func TestHoldThatRunsOutTakesTheLinkAndTheTeamsAway(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.claim("a", 1)
	w.occupy()
	w.search(2, 2, "a", "b")
	w.wait(ServerHold - time.Second)
	w.wantLink("a", link)
	w.wait(time.Second)
	w.wantLink("a", "")
	w.wantStage("a", released, "Nobody has turned up")
	if r := w.reservations; len(r) != 2 || r[1].Until.After(w.now()) {
		t.Errorf("reservations: %+v", r)
	}
}

func TestGuestsNamedAfterThoseWhoComeByCannotChangeTheMapUnderThem(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.runMap("DM-Old")
	w.vote("CTF", "CTF-Maul", "a")
	w.search(2, 2, "a", "b")
	w.runMap("CTF-Maul")
	w.runMap("CTF-Maul", human("a", 0), human("b", 0))
	w.wait(2 * ServerHold)
	w.search(2, 2, "a", "b")
	w.wait(reviewEvery)
	w.wantStage("a", playing, "has not claimed")
	w.wantMapChanges("CTF CTF-Maul")
}

func TestFriendsWhoBothAskStayTogether(t *testing.T) {
	w := newTestLobby(t)
	together := map[PlayerID][]PlayerID{"a": {"b"}, "b": {"a"}}
	everyone := []PlayerID{"a", "b", "c", "d", "e", "f"}
	for range 3 { // the teams vary from one match to the next
		for i, id := range everyone {
			w.Connect(Profile{Person: person(id), Skills: skill(1000 - float64(i)), Together: together[id]}, nil, Client{})
			w.search(6, 6, id)
		}
		if team := w.teamOf("a"); !strings.HasPrefix(team, "a b") {
			t.Errorf("a's team is %s", team)
		}
	}
}

func TestTeamsGoByTheSkillInTheChosenGameType(t *testing.T) {
	w := newTestLobby(t)
	w.runMap("DM-Old")
	for id, skills := range map[PlayerID][2]float64{"a": {2000, 2000}, "b": {2000, 500}, "c": {500, 2000}, "d": {1000, 1000}} {
		w.Connect(Profile{Person: person(id), Skills: map[string]float64{"": skills[0], "CTF": skills[1]}}, nil, Client{})
	}
	w.vote("CTF", "", "a")
	w.search(4, 4, "a", "b", "c", "d")
	if team := w.teamOf("a"); team == "a c" || w.teamOf("b") == "b d" {
		t.Errorf("the two best at CTF are together: %s", team)
	}
}

func TestGamesAreChecked(t *testing.T) {
	if err := append(slices.Clone(offered), Game{Type: "TAM", Class: "3SPNv3141.TeamArenaMaster", Maps: []string{"DM-1on1-[X]Roughinery"}}).Validate(); err != nil {
		t.Error(err)
	}
	for want, games := range map[string]Games{
		"needs a type":    {{Maps: []string{"CTF-Maul"}}},
		"goes in class":   {{Type: "XGame.xCTFGame", Maps: []string{"CTF-Maul"}}},
		"listed twice":    {offered[0], {Type: "ctf", Maps: []string{"CTF-Maul"}}},
		"needs maps":      {{Type: "CTF"}},
		"not a package":   {{Type: "TAM", Class: "TeamArenaMaster", Maps: []string{"DM-Rankin"}}},
		`"CTF-Maul.ut2"`:  {{Type: "CTF", Maps: []string{"CTF-Maul.ut2"}}},
		`"CTF-Maul?x=1"`:  {{Type: "CTF", Maps: []string{"CTF-Maul?x=1"}}},
		`"CTF-Maul|exit"`: {{Type: "CTF", Maps: []string{"CTF-Maul|exit"}}},
	} {
		if err := games.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", games, err, want)
		}
	}
}

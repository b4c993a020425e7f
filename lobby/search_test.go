package lobby

import (
	"slices"
	"testing"
	"time"
)

func TestRandomMatchStartsWhenFull(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d")
	w.search(2, 3, "a")
	w.wantRoster("a")
	w.search(2, 3, "b")
	w.wantRoster("a b")
	none[Started](w, "a", "b")
	w.search(2, 3, "c", "d")
	w.wantRoster("a b c")
	w.wantStarted("a b c")
	w.wantRoster("d")
	if got := all[Roster](w, "a"); got[0].Match != last[Started](w, "a").Match || got[2].Controller != "" {
		t.Errorf("a's rosters: %+v, want those of one match that nobody controls", got)
	}
}

func TestFirstComeFirstMatched(t *testing.T) {
	w := newTestLobby(t, "late")
	w.join("first", 20)
	w.join("second", 10)
	w.ok(w.Searches.Search("first", SearchRequest{Min: 2, Max: 2, RankMin: 50}))
	w.ok(w.Searches.Search("second", SearchRequest{Min: 2, Max: 2, RankMin: 50}))
	w.search(2, 2, "late")
	w.wantStarted("first late")
	none[Started](w, "second")
}

func TestEachMustFitTheOthersRange(t *testing.T) {
	for name, c := range map[string]struct {
		rankA, minA, maxA, rankB, minB, maxB int
		match                                bool
	}{
		"both fit, at the ends":       {5, 9, 9, 9, 1, 5, true},
		"only a fits":                 {5, 1, 8, 9, 1, 10, false},
		"only b fits":                 {5, 1, 10, 9, 6, 10, false},
		"outside their own range":     {90, 1, 10, 3, 0, 0, true},
		"unranked is below any max":   {5, 0, 1 << 40, 0, 0, 0, false},
		"unranked passes any minimum": {5, 1 << 40, 0, 0, 0, 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTestLobby(t)
			w.join("a", c.rankA)
			w.join("b", c.rankB)
			w.ok(w.Searches.Search("a", SearchRequest{Min: 2, Max: 2, RankMin: c.minA, RankMax: c.maxA}))
			w.ok(w.Searches.Search("b", SearchRequest{Min: 2, Max: 2, RankMin: c.minB, RankMax: c.maxB}))
			if got := len(all[Started](w, "a")) > 0; got != c.match {
				t.Errorf("matched: %v, want %v", got, c.match)
			}
		})
	}
}

func TestTimeoutRunsFromReachingTheLeast(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c")
	w.search(2, 4, "a")
	w.wait(10 * time.Minute)
	w.search(2, 4, "b")
	w.wait(45 * time.Second)
	w.search(2, 4, "c")
	if left := last[Roster](w, "c").StartsIn; left == nil || *left != 15 {
		t.Fatalf("countdown %v, want 15 s", left)
	}
	w.wait(15*time.Second - 1)
	none[Started](w, "a")
	w.wait(1)
	w.wantStarted("a b c")
}

func TestShortestTimeoutCountsWhileItsOwnerStays(t *testing.T) {
	w := newTestLobby(t, "a", "b", "hasty")
	w.search(2, 4, "a", "b")
	w.ok(w.Searches.Search("hasty", SearchRequest{Min: 2, Max: 4, Timeout: 5 * time.Second}))
	if left := *last[Roster](w, "a").StartsIn; left != 5 {
		t.Errorf("countdown %v, want 5 s", left)
	}
	w.wait(4 * time.Second)
	w.ok(w.Cancel("hasty"))
	if left := *last[Roster](w, "a").StartsIn; left != 56 {
		t.Errorf("countdown %v, want 56 s", left)
	}
}

func TestZeroTimeoutStartsAtTheLeast(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.ok(w.Searches.Search("a", SearchRequest{Min: 2, Max: 8}))
	w.ok(w.Searches.Search("b", SearchRequest{Min: 2, Max: 8}))
	w.wantStarted("a b")
}

func TestCancelStopsTheTimerIfTooFewRemain(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c")
	w.search(2, 4, "a", "b")
	w.wait(50 * time.Second)
	w.ok(w.Cancel("b"))
	w.wantRoster("a")
	if last[Roster](w, "a").StartsIn != nil {
		t.Error("the countdown still shows")
	}
	w.wait(time.Hour)
	w.search(2, 4, "c")
	w.wait(59 * time.Second)
	none[Started](w, "a", "b", "c")
	w.wait(time.Second)
	w.wantStarted("a c")
}

func TestNobodyControlsARandomMatch(t *testing.T) {
	w := newTestLobby(t, "a", "b", "outsider")
	w.search(2, 4, "a", "b")
	w.refused(NotController, func() error { return w.Rooms.Start("a") })
	w.refused(NotController, func() error { return w.Rooms.Boot("a", "b") })
	w.refused(NotController, func() error { return w.Rooms.Invite("a", person("outsider")) })
	w.refused(NoSuchMatch, func() error { return w.Enter("outsider", last[Roster](w, "a").Match, "", false) })
}

func TestCompatiblePlayersAreNotKeptApartByAThird(t *testing.T) {
	w := newTestLobby(t, "a", "patient", "b")
	w.search(2, 8, "a")
	w.search(8, 8, "patient")
	w.wantRoster("a patient")
	w.search(2, 2, "b")
	w.wantStarted("a b")
	w.wantRoster("patient")
}

func TestLatecomerCannotStopACountdown(t *testing.T) {
	w := newTestLobby(t, "a", "b", "patient")
	w.search(2, 8, "a", "b")
	w.search(8, 8, "patient")
	w.wait(time.Minute)
	w.wantStarted("a b")
}

func TestMatchIsAsLargeAsTheWaitingPlayersAllow(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c", "d", "e")
	w.search(2, 6, "a", "b")
	w.search(5, 6, "c", "d")
	w.wantRoster("c d")
	w.search(5, 6, "e")
	w.wantRoster("a b c d e")

	w.wait(30 * time.Second)
	w.ok(w.Cancel("e"))
	w.wantRoster("a b")
	w.wait(30 * time.Second) // their own countdown never stopped
	w.wantStarted("a b")
}

func TestMatchesMergeWhenWhoeverPartedThemLeaves(t *testing.T) {
	w := newTestLobby(t, "c", "d")
	w.join("a", 1)
	w.join("b", 2)
	w.join("snob", 3)
	w.search(2, 4, "a", "b")
	w.ok(w.Searches.Search("snob", SearchRequest{Min: 2, Max: 4, Timeout: time.Minute, RankMax: 10}))
	w.search(2, 4, "c", "d")
	w.wantRoster("c d")
	w.ok(w.Cancel("snob"))
	w.wantStarted("a b c d")
}

func TestSearcherIsToldWhyTheyWait(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c")
	w.search(4, 4, "a")
	w.wantWaiting("a", "players", "3 more players")
	w.search(2, 3, "b")
	w.wantWaiting("b", "players", "another size of match or range of ranks")
	w.search(2, 3, "c")
	w.wantWaiting("b", "countdown", "up to 1 more player.")
}

func TestSearchThatTimesOutSaysSo(t *testing.T) {
	w := newTestLobby(t, "a", "b", "c")
	w.search(3, 3, "a")
	w.wait(MaxWait - time.Second)
	w.search(3, 3, "b")
	w.wait(time.Second)
	if got := last[Left](w, "a"); got.Reason != "timed_out" {
		t.Errorf("a is told %+v", got)
	}
	w.wantRoster("b")
}

func TestSearchDoesNotTimeOutDuringItsCountdown(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.search(2, 3, "a")
	w.wait(MaxWait - time.Second)
	w.search(2, 3, "b")
	w.wait(time.Minute)
	w.wantStarted("a b")
}

func TestBadSearchesAreRefused(t *testing.T) {
	w := newTestLobby(t, "a")
	for _, request := range []SearchRequest{
		{}, {Min: 3, Max: 2}, {Min: -1, Max: 2}, {Min: 2, Max: MaxPlayers + 1},
		{Min: 2, Max: 2, Timeout: -1}, {Min: 2, Max: 2, Timeout: MaxTimeout + 1},
		{Min: 2, Max: 2, RankMin: 5, RankMax: 4}, {Min: 2, Max: 2, RankMax: -1},
	} {
		w.refused(BadRequest, func() error { return w.Searches.Search("a", request) })
	}
	w.refused(NotWaiting, func() error { return w.Cancel("a") })
	w.refused(HelloFirst, func() error { return w.Searches.Search("stranger", SearchRequest{Min: 2, Max: 2}) })
	w.search(2, 2, "a")
	w.refused(Busy, func() error { return w.Searches.Search("a", SearchRequest{Min: 2, Max: 2}) })
	w.refused(Busy, func() error { return w.Rooms.Request("a", RoomRequest{Method: Friend, How: Lurk}) })
}

func TestOnlyASearchThatAnyoneMayJoinIsAnnounced(t *testing.T) {
	w := newTestLobby(t, "picky", "a", "b")
	openings := func() []Opening {
		w.Advance(w.now().Add(announceAfter))
		return w.Drain().Openings
	}
	w.ok(w.Searches.Search("picky", SearchRequest{Min: 2, Max: 2, RankMax: 10}))
	first := openings()
	w.search(8, 10, "a")
	second := openings()
	w.search(8, 10, "b")
	if third := openings(); len(first)+len(third) > 0 || !slices.Equal(second, []Opening{{Players: 1, Needed: 8}}) {
		t.Errorf("announced %v, %v and %v", first, second, third)
	}
}

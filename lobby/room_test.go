package lobby

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyTheControllersFriendsSeeAndEnter(t *testing.T) {
	w := newTestLobby(t, "host", "pal", "palOfPal")
	w.SetFriends("pal", "palOfPal", true)
	match := w.host("host", Friend, "pal")
	w.wantRoster("host pal")
	if got := last[Roster](w, "pal").Controller; got != "host" {
		t.Errorf("the controller is %q", got)
	}
	w.wantWaiting("pal", "start", "host")
	w.requestRoom("palOfPal", Friend, Lurk)
	w.wantOffers("palOfPal")

	closed, missing := w.Enter("palOfPal", match, "", false), w.Enter("palOfPal", "nothing", "", false)
	if closed == nil || closed.Error() != missing.Error() {
		t.Errorf("a closed match answers %v, and a missing one %v", closed, missing)
	}
}

func TestControllerAloneBootsAndStarts(t *testing.T) {
	for _, method := range []Method{Friend, Private} {
		w := newTestLobby(t, "host", "a", "b", "outsider")
		match := w.host("host", method, "a", "b")
		w.refused(NotController, func() error { return w.Rooms.Start("a") })
		w.refused(NotController, func() error { return w.Rooms.Start("outsider") })
		w.refused(NotController, func() error { return w.Rooms.Boot("a", "b") })
		w.refused(NoSuchPlayer, func() error { return w.Rooms.Boot("host", "outsider") })
		w.refused(NoSuchPlayer, func() error { return w.Rooms.Boot("host", "host") })

		w.ok(w.Rooms.Boot("host", "b"))
		if got := last[Booted](w, "b").Match; got != match {
			t.Errorf("booted from %q, want %q", got, match)
		}
		if got := last[Available](w, "b").Method; got != method {
			t.Errorf("b lurks for %s, want %s", got, method)
		}
		w.wantRoster("host a")
		w.ok(w.Rooms.Start("host"))
		w.wantStarted("a host")
		none[Started](w, "b")
		w.refused(NotController, func() error { return w.Rooms.Start("host") })
		w.refused(NoSuchMatch, func() error { return w.Enter("b", match, "", false) })
	}
}

func TestLurkerIsToldWhenMatchesAppearAndGo(t *testing.T) {
	w := newTestLobby(t, "lurker", "a", "b", "c")
	w.SetFriends("lurker", "a", true)
	w.SetFriends("lurker", "b", true)
	w.requestRoom("lurker", Friend, Lurk)
	w.wantOffers("lurker")
	w.wantWaiting("lurker", "match", "friend")
	w.host("b", Friend)
	w.host("a", Friend)
	w.host("c", Friend)
	w.wantOffers("lurker", "b", "a")
	w.SetFriends("c", "lurker", true)
	w.wantOffers("lurker", "b", "a", "c")
	w.ok(w.Rooms.Start("a"))
	w.wantOffers("lurker", "b", "c")
	w.ok(w.Cancel("b"))
	w.wantOffers("lurker", "c")
	w.SetFriends("lurker", "c", false)
	w.wantOffers("lurker")
}

func TestLurkersNeverSeeEachOther(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	w.SetFriends("a", "b", true)
	w.requestRoom("a", Friend, Lurk)
	w.clearInboxes()
	w.requestRoom("b", Friend, Lurk)
	w.wantOffers("b")
	none[Message](w, "a")
	none[Roster](w, "b")
}

func TestHow(t *testing.T) {
	for _, method := range []Method{Friend, Private} {
		w := newTestLobby(t, "a", "b")
		w.SetFriends("a", "b", true)
		w.requestRoom("a", method, Lurk)
		w.wantOffers("a")
		w.requestRoom("a", method, Default) // nothing is available, so a lurker opens their own
		w.wantRoster("a")
		if method == Private {
			w.ok(w.Rooms.Invite("a", person("b")))
		}
		w.requestRoom("b", method, Default)
		w.wantOffers("b", "a")
		none[Roster](w, "b")
		w.requestRoom("b", method, Create)
		w.wantRoster("b")
	}
}

func TestControllersCancelSendsEveryoneToTheLurkerQueue(t *testing.T) {
	for _, method := range []Method{Friend, Private} {
		w := newTestLobby(t, "host", "a", "b")
		w.host("host", method, "a", "b")
		w.clearInboxes()
		w.ok(w.Cancel("host"))
		for _, id := range []PlayerID{"host", "a", "b"} {
			w.wantOffers(id)
		}
		w.SetFriends("a", "host", true)
		if w.host("a", method); method == Private {
			w.ok(w.Rooms.Invite("a", person("host")))
		}
		w.wantOffers("host", "a")
	}
}

func TestMemberWhoCancelsLurksAndThenLeaves(t *testing.T) {
	w := newTestLobby(t, "host", "a")
	w.host("host", Friend, "a")
	w.ok(w.Cancel("a"))
	w.wantRoster("host")
	w.wantOffers("a", "host")
	w.ok(w.Cancel("a"))
	w.clearInboxes()
	w.ok(w.Cancel("host"))
	none[Message](w, "a")
}

func TestPrivateMatchHasItsOwnQueueAndList(t *testing.T) {
	w := newTestLobby(t, "host", "pal", "guest", "elsewhere")
	w.SetFriends("host", "pal", true)
	w.SetFriends("host", "elsewhere", true)
	w.requestRoom("pal", Private, Lurk)
	w.requestRoom("guest", Private, Lurk)
	w.requestRoom("elsewhere", Friend, Lurk)
	w.requestRoom("host", Private, Create, "guest", "elsewhere", "guest", "host")
	match := last[Roster](w, "host").Match

	w.wantOffers("guest", "host")
	w.wantOffers("pal")
	w.wantOffers("elsewhere")
	for _, id := range []PlayerID{"guest", "elsewhere"} {
		if got := all[Invited](w, id); len(got) != 1 || got[0].Match != match {
			t.Errorf("%s's invitations: %+v", id, got)
		}
	}
	w.refused(NoSuchMatch, func() error { return w.Enter("pal", match, "", false) })

	w.ok(w.Rooms.Invite("host", person("pal")))
	w.wantOffers("pal", "host")
	w.ok(w.Rooms.Uninvite("host", "pal"))
	w.wantOffers("pal")
	last[Uninvited](w, "pal")
	w.refused(NoSuchMatch, func() error { return w.Enter("pal", match, "", false) })

	w.ok(w.Enter("guest", match, "", false))
	w.refused(NotController, func() error { return w.Rooms.Invite("guest", person("pal")) })
	w.ok(w.Rooms.Start("host"))
	w.refused(NotController, func() error { return w.Rooms.Invite("host", person("pal")) })
}

func TestInviteeWhoIsOfflineHearsOnArrival(t *testing.T) {
	w := newTestLobby(t, "host")
	w.requestRoom("host", Private, Create, "late")
	w.join("late", 0)
	w.ok(w.Enter("late", last[Invited](w, "late").Match, "", false))
	w.wantRoster("host late")
}

func TestBootedPlayerReturnsOnlyIfInvitedAgain(t *testing.T) {
	for _, putOut := range []func(*Rooms, PlayerID, PlayerID) error{(*Rooms).Boot, (*Rooms).Uninvite} {
		w := newTestLobby(t, "host", "a")
		match := w.host("host", Private)
		key := last[Invitees](w, "host").Key
		w.refused(NoSuchMatch, func() error { return w.Enter("a", match, key+"x", false) })
		w.ok(w.Enter("a", match, key, false))
		none[Invitees](w, "a")

		w.ok(putOut(w.Rooms, "host", "a"))
		last[Booted](w, "a")
		w.wantOffers("a")
		w.refused(NoSuchMatch, func() error { return w.Enter("a", match, "", false) })
		w.refused(NoSuchMatch, func() error { return w.Enter("a", match, key, false) })
		w.ok(w.Rooms.Invite("host", person("a")))
		w.ok(w.Enter("a", match, "", false))
		w.wantRoster("host a")
	}
}

func TestAwait(t *testing.T) {
	w := newTestLobby(t, "host", "other", "early", "invited", "quitter")
	await := func(id PlayerID) {
		w.ok(w.Rooms.Request(id, RoomRequest{Method: Private, How: Await, Controller: "host"}))
	}
	await("early")
	await("quitter")
	w.wantWaiting("early", "invitation", "invite you")
	w.ok(w.Cancel("quitter"))
	w.clearInboxes()

	w.requestRoom("other", Private, Create, "early")
	w.requestRoom("host", Private, Create, "invited", "quitter")
	none[Message](w, "early")
	await("invited")
	w.wantRoster("host invited")
	w.ok(w.Rooms.Invite("host", person("early")))
	w.wantRoster("host invited early")
	if got := all[Invited](w, "early"); len(got) != 2 {
		t.Errorf("out of the personal queue, early has heard of %+v, want both invitations", got)
	}
}

func TestFullMatchGoesOffTheListUntilThereIsRoom(t *testing.T) {
	w := newTestLobby(t, "host", "lurker", "awaiter")
	var crowd []PlayerID
	for i := range MaxPlayers - 1 {
		crowd = append(crowd, PlayerID(fmt.Sprint("p", i)))
		w.join(crowd[i], 0)
	}
	match := w.host("host", Private, crowd...)
	w.ok(w.Rooms.Invite("host", person("lurker")))
	w.ok(w.Rooms.Invite("host", person("awaiter")))
	w.requestRoom("lurker", Private, Lurk)
	w.ok(w.Rooms.Request("awaiter", RoomRequest{Method: Private, How: Await, Controller: "host"}))
	w.wantOffers("lurker")
	w.refused(MatchFull, func() error { return w.Enter("lurker", match, "", false) })

	w.ok(w.Cancel("p0"))
	if got := names(last[Roster](w, "awaiter").Players); !strings.HasSuffix(got, "awaiter") {
		t.Errorf("the freed place did not go to the awaiter: %s", got)
	}
	w.wantOffers("lurker")
	w.ok(w.Cancel("p1"))
	w.wantOffers("lurker", "host")
}

func TestBadRoomRequestsAreRefused(t *testing.T) {
	w := newTestLobby(t, "a", "b")
	for _, r := range []RoomRequest{
		{Method: Random, How: Create}, {Method: Friend, How: "barge"}, {Method: Friend, How: Await, Controller: "b"},
		{Method: Private, How: Await}, {Method: Private, How: Await, Controller: "a"},
	} {
		w.refused(BadRequest, func() error { return w.Rooms.Request("a", r) })
	}
	w.host("b", Friend)
	w.refused(BadRequest, func() error { return w.Rooms.Invite("b", person("a")) })
	w.host("a", Private)
	w.refused(NoSuchPlayer, func() error { return w.Rooms.Uninvite("a", "b") })
	for i := range MaxInvitees {
		w.ok(w.Rooms.Invite("a", person(PlayerID(fmt.Sprint(i)))))
	}
	w.refused(LimitReached, func() error { return w.Rooms.Invite("a", person("b")) })
}

func TestFriendsOpenMatchIsSuggestedAndAnInvitationCanBeDeclined(t *testing.T) {
	w := newPageLobby(t, "host", "pal")
	w.SetFriends("host", "pal", true)
	match := w.host("host", Friend)
	if got := last[Suggested](w, "pal").Matches; len(got) != 1 || got[0].Match != match {
		t.Errorf("suggested: %+v", got)
	}
	w.ok(w.Cancel("host"))
	if got := last[Suggested](w, "pal").Matches; len(got) != 0 {
		t.Errorf("suggested: %+v", got)
	}
	w.requestRoom("host", Private, Create, "pal")
	w.ok(w.Rooms.Decline("pal", last[Invited](w, "pal").Match))
	if got := last[Invitees](w, "host").Players; len(got) > 0 || len(all[Uninvited](w, "pal")) != 1 {
		t.Errorf("invitees: %+v", got)
	}
}

package lobby

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

var startTime = time.Date(2026, 3, 1, 20, 0, 0, 0, time.UTC)

// testLobby is a lobby with a clock and an inbox for each player. A player's ID is also their name.
type testLobby struct {
	*Lobby
	t            *testing.T
	inbox        map[PlayerID][]Message
	reservations []Reservation
	mapChanges   []MapChange
	client       Client   // of those who join
	silent       PlayerID // whose client does not answer roll calls
}

func newTestLobby(t *testing.T, guests ...PlayerID) *testLobby {
	w := &testLobby{Lobby: New(balancer.DefaultSettings(), rand.NewPCG(1, 2)), t: t, inbox: map[PlayerID][]Message{}}
	w.Advance(startTime)
	for _, id := range guests {
		w.join(id, 0)
	}
	return w
}

func person(id PlayerID) Person { return Person{ID: id, Name: string(id)} }

func skill(overall float64) map[string]float64 { return map[string]float64{"": overall} }

// newPageLobby has clients that ask for ready checks and suggestions, as the web page does.
func newPageLobby(t *testing.T, guests ...PlayerID) *testLobby {
	w := newTestLobby(t)
	w.client = Client{ReadyCheck: true, Suggestions: true}
	for _, id := range guests {
		w.join(id, 0)
	}
	return w
}

func (w *testLobby) join(id PlayerID, rank int) {
	w.Connect(Profile{Person: Person{ID: id, Name: string(id), Rank: rank}, Skills: skill(1000)}, nil, w.client)
}

// wait advances the clock a second at a time, and delivers the messages after each.
func (w *testLobby) wait(d time.Duration) {
	for w.deliver(); d > 0; d -= time.Second {
		w.Advance(w.now().Add(min(d, time.Second)))
		w.deliver()
	}
}

// deliver fills the inboxes, and answers roll calls.
func (w *testLobby) deliver() {
	out := w.Drain()
	w.reservations, w.mapChanges = append(w.reservations, out.Reservations...), append(w.mapChanges, out.MapChanges...)
	var called []PlayerID
	for _, n := range out.Notices {
		for _, id := range n.To {
			if p := w.players[id]; p != nil && !p.Away {
				w.inbox[id] = append(w.inbox[id], n.Message)
			}
			if _, ok := n.Message.(RollCall); ok && id != w.silent {
				called = append(called, id)
			}
		}
	}
	if len(called) > 0 {
		w.confirm(called...)
	}
}

// confirm has players say that they are ready.
func (w *testLobby) confirm(players ...PlayerID) {
	w.t.Helper()
	for _, id := range players {
		w.ok(w.Ready(id))
	}
	w.deliver()
}

// clearInboxes empties every inbox.
func (w *testLobby) clearInboxes() {
	w.deliver()
	clear(w.inbox)
}

func (w *testLobby) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("refused: %v", err)
	}
}

// refused checks that a request fails with code, and that nobody hears of it.
func (w *testLobby) refused(code Code, request func() error) {
	w.t.Helper()
	w.deliver()
	if e, ok := errors.AsType[*Error](request()); !ok || e.Code != code {
		w.t.Fatalf("got %v, want a refusal with code %s", e, code)
	}
	if out := w.Drain(); len(out.Notices) > 0 {
		w.t.Fatalf("a refused request sent %+v", out.Notices)
	}
}

// search asks for a random match with a timeout of a minute.
func (w *testLobby) search(least, most int, players ...PlayerID) {
	w.t.Helper()
	for _, id := range players {
		w.ok(w.Searches.Search(id, SearchRequest{Min: least, Max: most, Timeout: time.Minute}))
	}
}

func (w *testLobby) requestRoom(id PlayerID, method Method, how How, invite ...PlayerID) {
	w.t.Helper()
	r := RoomRequest{Method: method, How: how}
	for _, guest := range invite {
		r.Invite = append(r.Invite, person(guest))
	}
	w.ok(w.Rooms.Request(id, r))
}

// host opens a match, and has the others, who become friends or invitees, enter it.
func (w *testLobby) host(id PlayerID, method Method, others ...PlayerID) MatchID {
	w.t.Helper()
	w.requestRoom(id, method, Create)
	match := last[Roster](w, id).Match
	for _, other := range others {
		if method == Friend {
			w.SetFriends(id, other, true)
		} else {
			w.ok(w.Rooms.Invite(id, person(other)))
		}
		w.ok(w.Enter(other, match, "", false))
	}
	return match
}

func all[M Message](w *testLobby, id PlayerID) []M {
	w.deliver()
	var found []M
	for _, m := range w.inbox[id] {
		if m, ok := m.(M); ok {
			found = append(found, m)
		}
	}
	return found
}

func last[M Message](w *testLobby, id PlayerID) M {
	w.t.Helper()
	w.deliver()
	for _, m := range slices.Backward(w.inbox[id]) {
		if m, ok := m.(M); ok {
			return m
		}
	}
	var missing M
	w.t.Fatalf("%s got no %T, only %+v", id, missing, w.inbox[id])
	return missing
}

func none[M Message](w *testLobby, players ...PlayerID) {
	w.t.Helper()
	for _, id := range players {
		if found := all[M](w, id); len(found) > 0 {
			w.t.Fatalf("%s got %T %+v", id, found[0], found[0])
		}
	}
}

func names(people []Person) string {
	var list []string
	for _, p := range people {
		list = append(list, p.Name)
	}
	return strings.Join(list, " ")
}

func (w *testLobby) wantRoster(want string) {
	w.t.Helper()
	for id := range strings.FieldsSeq(want) {
		if got := names(last[Roster](w, PlayerID(id)).Players); got != want {
			w.t.Fatalf("%s's roster is %q, want %q", id, got, want)
		}
	}
}

// wantStarted takes the players in alphabetical order.
func (w *testLobby) wantStarted(want string) {
	w.t.Helper()
	for id := range strings.FieldsSeq(want) {
		teams := last[Started](w, PlayerID(id)).Teams
		got := strings.Fields(names(slices.Concat(teams[0], teams[1])))
		if slices.Sort(got); strings.Join(got, " ") != want {
			w.t.Fatalf("%s started with %v, want %s", id, got, want)
		}
	}
}

// wantOffers names the controllers of the matches on a lurker's latest list.
func (w *testLobby) wantOffers(id PlayerID, controllers ...PlayerID) {
	w.t.Helper()
	var got []PlayerID
	for _, o := range last[Available](w, id).Matches {
		got = append(got, o.Controller)
	}
	if !slices.Equal(got, controllers) {
		w.t.Fatalf("%s is offered the matches of %v, want %v", id, got, controllers)
	}
}

func (w *testLobby) wantWaiting(id PlayerID, what, words string) {
	w.t.Helper()
	if got := last[Waiting](w, id); got.For != what || !strings.Contains(got.Text, words) {
		w.t.Fatalf("%s is told %+v, want to wait for %s with %q", id, got, what, words)
	}
}

// wantEmpty checks that nothing is left of anyone.
func (w *testLobby) wantEmpty() {
	w.t.Helper()
	left := []int{
		len(w.players), w.online, len(w.Rooms.open), len(w.Rooms.invitations), w.Searches.queue.Len(), len(w.Pickups.shortHanded),
		len(w.Servers.waiting), len(w.Servers.awaitingResult), len(w.Servers.noShows), len(w.Tanks.platoons), w.Tanks.matchmaker.Waiting(), w.clock.Len(),
	}
	if slices.Max(left) > 0 {
		w.t.Fatalf("left behind: %v", left)
	}
}

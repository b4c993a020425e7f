package accounts

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func nobody(lobby.PlayerID) bool { return false }

func openDB(t *testing.T) ranks.Bucket {
	return rankstest.Open(t, rankstest.Community{}).Bucket("lobby")
}

// slowStorage sends each write to the test, and blocks until the test gives its result.
type slowStorage struct {
	Storage
	writes  chan map[string][]byte
	results chan error
}

func newSlowStorage(t *testing.T) slowStorage {
	return slowStorage{openDB(t), make(chan map[string][]byte, 10), make(chan error, 10)}
}

func (s slowStorage) Write(changes map[string][]byte) error {
	s.writes <- changes
	select {
	case err := <-s.results:
		if err != nil {
			return err
		}
	case <-time.After(time.Minute):
		return errors.New("the test never let this write end")
	}
	return s.Storage.Write(changes)
}

func receive[T any](t *testing.T, c <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(time.Minute):
		t.Fatal("nothing came for a minute")
	}
	return value
}

func open(t *testing.T, db Storage) *Store {
	s, err := Open(db, func(err error) { t.Error(err) })
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code lobby.Code) {
	t.Helper()
	if e, ok := errors.AsType[*lobby.Error](err); !ok || e.Code != code {
		t.Fatalf("got %v, want a refusal with code %s", err, code)
	}
}

func create(t *testing.T, s *Store, name string) (lobby.PlayerID, string) {
	t.Helper()
	a, token, err := s.Create(name, noon, nobody)
	check(t, err)
	return a.ID, token
}

func ask(t *testing.T, s *Store, id, whom lobby.PlayerID) bool {
	t.Helper()
	mutual, err := s.Befriend(id, whom)
	check(t, err)
	return mutual
}

func claim(t *testing.T, s *Store, id lobby.PlayerID, player uint64) []Account {
	t.Helper()
	code, err := s.NewCode(id, noon)
	check(t, err)
	changed, err := s.Claim(code, player, noon)
	check(t, err)
	return changed
}

func TestAccountsOutliveARestartAndTokensAreNotStored(t *testing.T) {
	db := openDB(t)
	s := open(t, db)
	ann, token := create(t, s, "Ann")
	bob, _ := create(t, s, "Bob")
	cid, _ := create(t, s, "Cid")
	ask(t, s, ann, bob)
	if ask(t, s, ann, bob) || !ask(t, s, bob, ann) || ask(t, s, cid, ann) {
		t.Fatal("a friendship takes one request from each")
	}
	claim(t, s, ann, 1<<63+7)
	check(t, s.Rename(ann, "Änne"))
	check(t, s.Close())

	s = open(t, db)
	got, err := s.Login(token, noon)
	if want := (Account{ID: ann, Name: "Änne", Claim: 1<<63 + 7}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if c := s.Contacts(ann); len(c.Friends) != 1 || c.Friends[0].ID != bob || len(c.Incoming) != 1 || c.Incoming[0].ID != cid || c.Outgoing != nil {
		t.Errorf("circle: %+v", c)
	}
	file, err := db.Get(string(ann))
	check(t, err)
	if bytes.Contains(file, []byte(token)) || len(file) == 0 {
		t.Error("the record should be stored without the token")
	}
	_, err = s.Login(string(ann), noon)
	wantCode(t, err, lobby.BadToken)
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	db := openDB(t)
	store := func(value string) { check(t, db.Write(map[string][]byte{"id1": []byte(value)})) }
	store(`{"name":"Ann","token_sha256":"ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=","seen":1772366400,"claim":5}`)
	if got, err := open(t, db).Login("abc", noon); err != nil || got != (Account{ID: "id1", Name: "Ann", Claim: 5}) {
		t.Errorf("got %+v, %v", got, err)
	}
	store(`{"name":"Ann"}`)
	if _, err := Open(db, nil); err == nil || !strings.Contains(err.Error(), `"id1" is damaged`) {
		t.Errorf("a damaged record gives %v", err)
	}
}

func TestUnfriendNeedsBothToAskAgain(t *testing.T) {
	s := open(t, openDB(t))
	ann, _ := create(t, s, "Ann")
	bob, _ := create(t, s, "Bob")
	ask(t, s, ann, bob)
	ask(t, s, bob, ann)
	if parted, err := s.Unfriend(ann, bob); !parted || err != nil || ask(t, s, ann, bob) {
		t.Errorf("parted: %v, %v; circle %+v", parted, err, s.Contacts(ann))
	}
	_, err := s.Befriend(ann, ann)
	wantCode(t, err, lobby.BadRequest)
	_, err = s.Befriend(ann, "nobody")
	wantCode(t, err, lobby.NoSuchPlayer)
}

func TestRequestsAreLimitedButCannotLockAPlayerOut(t *testing.T) {
	s := open(t, openDB(t))
	star, _ := create(t, s, "Star")
	for range MaxIncoming {
		fan, _ := create(t, s, "Fan")
		ask(t, s, fan, star)
	}
	pal, _ := create(t, s, "Pal")
	_, err := s.Befriend(pal, star)
	wantCode(t, err, lobby.LimitReached)
	if ask(t, s, star, pal); !ask(t, s, pal, star) {
		t.Error("an answer to the player's own request was not taken")
	}
	for i := range MaxFriends {
		other, _ := create(t, s, "Other")
		if _, err := s.Befriend(pal, other); (err != nil) != (i == MaxFriends-1) {
			t.Fatalf("request %d: %v", i, err)
		}
	}
}

func TestNames(t *testing.T) {
	s := open(t, openDB(t))
	if a, _, err := s.Create(" \x1bABC<b>Xan\n", noon, nobody); err != nil || a.Name != "<b>Xan" {
		t.Errorf("got %q, %v", a.Name, err)
	}
	for _, bad := range []string{"", " \t", "\u200b\u202e", strings.Repeat("é", MaxName+1)} {
		_, _, err := s.Create(bad, noon, nobody)
		wantCode(t, err, lobby.BadRequest)
	}
}

func TestClaimCodes(t *testing.T) {
	s := open(t, openDB(t))
	ann, _ := create(t, s, "Ann")
	superseded, _ := s.NewCode(ann, noon)
	code, _ := s.NewCode(ann, noon)
	for why, try := range map[string]struct {
		code string
		at   time.Time
	}{"superseded": {superseded, noon}, "expired": {code, noon.Add(CodeLifetime + 1)}, "empty": {"", noon}} {
		if _, err := s.Claim(try.code, 5, try.at); !errors.Is(err, ErrBadCode) {
			t.Errorf("a code that is %s gives %v", why, err)
		}
	}
	if changed, err := s.Claim(" "+strings.ToLower(code), 5, noon.Add(CodeLifetime)); err != nil || changed[0].Claim != 5 {
		t.Fatalf("got %+v, %v", changed, err)
	}
	if _, err := s.Claim(code, 6, noon); !errors.Is(err, ErrBadCode) {
		t.Errorf("a used code gives %v", err)
	}

	phone, _ := create(t, s, "Ann's phone")
	if changed := claim(t, s, phone, 5); len(changed) != 2 || changed[1] != (Account{ID: ann, Name: "Ann"}) {
		t.Errorf("the claim did not move: %+v", changed)
	}
}

func TestFloodOfGuestsIsBoundedAndSparesThoseWithSomethingToLose(t *testing.T) {
	db := openDB(t)
	s := open(t, db)
	s.capacity = 500
	ann, _ := create(t, s, "Ann")
	bob, _ := create(t, s, "Bob")
	ranked, _ := create(t, s, "Ranked")
	online, _ := create(t, s, "Online")
	ask(t, s, ann, bob)
	ask(t, s, bob, ann)
	claim(t, s, ranked, 9)

	for round := range 10 {
		for i := range 1000 {
			a, _, err := s.Create("Flood", noon.Add(time.Duration(1+round)*time.Second), func(id lobby.PlayerID) bool { return id == online })
			check(t, err)
			if i%10 == 0 {
				ask(t, s, a.ID, ranked) // a request alone protects neither
			}
		}
		check(t, s.Close())
	}
	s = open(t, db)
	if len(s.byID) > 500 {
		t.Errorf("%d accounts are stored", len(s.byID))
	}
	for _, id := range []lobby.PlayerID{ann, bob, ranked, online} {
		_, err := s.Get(id)
		check(t, err)
	}
}

func TestFullStoreRefusesUntilAnAccountIsAbandoned(t *testing.T) {
	s := open(t, openDB(t))
	s.capacity = 10
	for i := range uint64(10) {
		id, _ := create(t, s, "Ranked")
		claim(t, s, id, i+1)
	}
	_, _, err := s.Create("Late", noon, nobody)
	wantCode(t, err, lobby.LimitReached)
	_, _, err = s.Create("Late", noon.Add(abandonedAfter+1), nobody)
	check(t, err)
}

func TestNobodyWaitsForTheDisk(t *testing.T) {
	db := newSlowStorage(t)
	s := open(t, db)
	create(t, s, "First")
	receive(t, db.writes) // this write blocks until results is closed
	for range 1000 {
		create(t, s, "Guest")
	}
	close(db.results)
	if got := len(receive(t, db.writes)); got != 1000 {
		t.Errorf("the next write has %d accounts, want all 1000", got)
	}
}

func TestFailedWriteIsReportedAndKept(t *testing.T) {
	db := newSlowStorage(t)
	db.results <- errors.New("disk full")
	close(db.results)
	failures := make(chan error, 1)
	s, err := Open(db, func(err error) { failures <- err })
	check(t, err)
	id, _ := create(t, s, "Guest")
	if err := receive(t, failures); !strings.Contains(err.Error(), "save the lobby's accounts: disk full") {
		t.Errorf("reported as %v", err)
	}
	check(t, s.Close())
	_, err = open(t, db).Get(id)
	check(t, err)
}

func TestGuestsWhoBefriendEachOtherDoNotCloseTheLobby(t *testing.T) {
	s := open(t, openDB(t))
	s.capacity = 100
	ann, annsToken := create(t, s, "Ann")
	bob, bobsToken := create(t, s, "Bob")
	ask(t, s, ann, bob)
	ask(t, s, bob, ann)
	visit := func(at time.Time) {
		for _, token := range []string{annsToken, bobsToken} {
			_, err := s.Login(token, at)
			check(t, err)
		}
	}
	visit(noon.Add(returnedAfter))
	later := noon.Add(24 * time.Hour)
	for range 500 {
		x, _, err := s.Create("Flood", later, nobody)
		check(t, err)
		y, _, err := s.Create("Flood", later, func(id lobby.PlayerID) bool { return id == x.ID })
		check(t, err)
		ask(t, s, x.ID, y.ID)
		ask(t, s, y.ID, x.ID)
	}
	visit(later)
}

func TestWishToPlayTogetherIsLimitedKeptAndEndsWithTheFriendship(t *testing.T) {
	db := openDB(t)
	s := open(t, db)
	ann, _ := create(t, s, "Ann")
	var friends []lobby.PlayerID
	for range 3 {
		friend, _ := create(t, s, "Friend")
		ask(t, s, ann, friend)
		ask(t, s, friend, ann)
		friends = append(friends, friend)
	}
	check(t, s.SetTogether(ann, friends[0], true))
	check(t, s.SetTogether(ann, friends[1], true))
	wantCode(t, s.SetTogether(ann, friends[2], true), lobby.LimitReached)
	_, err := s.Unfriend(friends[0], ann)
	check(t, err)
	check(t, s.Close())
	s = open(t, db)
	if got := s.Contacts(ann).Together; !slices.Equal(got, friends[1:2]) || !slices.Equal(s.Contacts(friends[1]).TogetherBy, []lobby.PlayerID{ann}) {
		t.Errorf("Ann wants %v", got)
	}
}

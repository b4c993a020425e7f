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

// slowStorage shows each write to the test, which says how it ends.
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
	if err := <-s.results; err != nil {
		return err
	}
	return s.Storage.Write(changes)
}

func open(t *testing.T, db Storage) *Store {
	b, err := Open(db, func(err error) { t.Error(err) })
	check(t, err)
	t.Cleanup(func() { check(t, b.Close()) })
	return b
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

func create(t *testing.T, b *Store, name string) (lobby.PlayerID, string) {
	t.Helper()
	a, token, err := b.Create(name, noon, nobody)
	check(t, err)
	return a.ID, token
}

func ask(t *testing.T, b *Store, id, whom lobby.PlayerID) bool {
	t.Helper()
	mutual, err := b.Befriend(id, whom)
	check(t, err)
	return mutual
}

func claim(t *testing.T, b *Store, id lobby.PlayerID, player uint64) []Account {
	t.Helper()
	code, err := b.NewCode(id, noon)
	check(t, err)
	changed, err := b.Claim(code, player, noon)
	check(t, err)
	return changed
}

func TestAccountsOutliveARestartAndTokensAreNotStored(t *testing.T) {
	db := openDB(t)
	b := open(t, db)
	ann, token := create(t, b, "Ann")
	bob, _ := create(t, b, "Bob")
	cid, _ := create(t, b, "Cid")
	ask(t, b, ann, bob)
	if ask(t, b, ann, bob) || !ask(t, b, bob, ann) || ask(t, b, cid, ann) {
		t.Fatal("a friendship takes one request from each")
	}
	claim(t, b, ann, 1<<63+7)
	check(t, b.Rename(ann, "Änne"))
	check(t, b.Close())

	b = open(t, db)
	got, err := b.Login(token, noon)
	if want := (Account{ID: ann, Name: "Änne", Claim: 1<<63 + 7}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if c := b.Circle(ann); len(c.Friends) != 1 || c.Friends[0].ID != bob || len(c.Incoming) != 1 || c.Incoming[0].ID != cid || c.Outgoing != nil {
		t.Errorf("circle: %+v", c)
	}
	file, err := db.Get(string(ann))
	check(t, err)
	if bytes.Contains(file, []byte(token)) || len(file) == 0 {
		t.Error("the record should be stored without the token")
	}
	_, err = b.Login(string(ann), noon)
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
	b := open(t, openDB(t))
	ann, _ := create(t, b, "Ann")
	bob, _ := create(t, b, "Bob")
	ask(t, b, ann, bob)
	ask(t, b, bob, ann)
	if parted, err := b.Unfriend(ann, bob); !parted || err != nil || ask(t, b, ann, bob) {
		t.Errorf("parted: %v, %v; circle %+v", parted, err, b.Circle(ann))
	}
	_, err := b.Befriend(ann, ann)
	wantCode(t, err, lobby.BadRequest)
	_, err = b.Befriend(ann, "nobody")
	wantCode(t, err, lobby.NoSuchPlayer)
}

func TestRequestsAreLimitedButCannotLockAPlayerOut(t *testing.T) {
	b := open(t, openDB(t))
	star, _ := create(t, b, "Star")
	for range MaxIncoming {
		fan, _ := create(t, b, "Fan")
		ask(t, b, fan, star)
	}
	pal, _ := create(t, b, "Pal")
	_, err := b.Befriend(pal, star)
	wantCode(t, err, lobby.LimitReached)
	if ask(t, b, star, pal); !ask(t, b, pal, star) {
		t.Error("an answer to the player's own request was not taken")
	}
	for i := range MaxFriends {
		other, _ := create(t, b, "Other")
		if _, err := b.Befriend(pal, other); (err != nil) != (i == MaxFriends-1) {
			t.Fatalf("request %d: %v", i, err)
		}
	}
}

func TestNames(t *testing.T) {
	b := open(t, openDB(t))
	if a, _, err := b.Create(" \x1bABC<b>Xan\n", noon, nobody); err != nil || a.Name != "<b>Xan" {
		t.Errorf("got %q, %v", a.Name, err)
	}
	for _, bad := range []string{"", " \t", "\u200b\u202e", strings.Repeat("é", MaxName+1)} {
		_, _, err := b.Create(bad, noon, nobody)
		wantCode(t, err, lobby.BadRequest)
	}
}

func TestClaimCodes(t *testing.T) {
	b := open(t, openDB(t))
	ann, _ := create(t, b, "Ann")
	superseded, _ := b.NewCode(ann, noon)
	code, _ := b.NewCode(ann, noon)
	for why, try := range map[string]struct {
		code string
		at   time.Time
	}{"superseded": {superseded, noon}, "expired": {code, noon.Add(CodeLife + 1)}, "empty": {"", noon}} {
		if _, err := b.Claim(try.code, 5, try.at); !errors.Is(err, ErrBadCode) {
			t.Errorf("a code that is %s gives %v", why, err)
		}
	}
	if changed, err := b.Claim(" "+strings.ToLower(code), 5, noon.Add(CodeLife)); err != nil || changed[0].Claim != 5 {
		t.Fatalf("got %+v, %v", changed, err)
	}
	if _, err := b.Claim(code, 6, noon); !errors.Is(err, ErrBadCode) {
		t.Errorf("a used code gives %v", err)
	}

	phone, _ := create(t, b, "Ann's phone")
	if changed := claim(t, b, phone, 5); len(changed) != 2 || changed[1] != (Account{ID: ann, Name: "Ann"}) {
		t.Errorf("the claim did not move: %+v", changed)
	}
}

func TestFloodOfGuestsIsBoundedAndSparesThoseWithSomethingToLose(t *testing.T) {
	db := openDB(t)
	b := open(t, db)
	b.capacity = 500
	ann, _ := create(t, b, "Ann")
	bob, _ := create(t, b, "Bob")
	ranked, _ := create(t, b, "Ranked")
	online, _ := create(t, b, "Online")
	ask(t, b, ann, bob)
	ask(t, b, bob, ann)
	claim(t, b, ranked, 9)

	for round := range 10 {
		for i := range 1000 {
			a, _, err := b.Create("Flood", noon.Add(time.Duration(1+round)*time.Second), func(id lobby.PlayerID) bool { return id == online })
			check(t, err)
			if i%10 == 0 {
				ask(t, b, a.ID, ranked) // a request alone protects neither
			}
		}
		check(t, b.Close())
	}
	b = open(t, db)
	if len(b.byID) > 500 {
		t.Errorf("%d accounts are stored", len(b.byID))
	}
	for _, id := range []lobby.PlayerID{ann, bob, ranked, online} {
		_, err := b.Get(id)
		check(t, err)
	}
}

func TestFullStoreRefusesUntilAnAccountIsAbandoned(t *testing.T) {
	b := open(t, openDB(t))
	b.capacity = 10
	for i := range uint64(10) {
		id, _ := create(t, b, "Ranked")
		claim(t, b, id, i+1)
	}
	_, _, err := b.Create("Late", noon, nobody)
	wantCode(t, err, lobby.LimitReached)
	_, _, err = b.Create("Late", noon.Add(abandonedAfter+1), nobody)
	check(t, err)
}

func TestNobodyWaitsForTheDisk(t *testing.T) {
	db := newSlowStorage(t)
	b := open(t, db)
	create(t, b, "First")
	<-db.writes // which does not end while the others come
	for range 1000 {
		create(t, b, "Guest")
	}
	close(db.results)
	if got := len(<-db.writes); got != 1000 {
		t.Errorf("the next write has %d accounts, want all 1000", got)
	}
}

func TestFailedWriteIsReportedAndKept(t *testing.T) {
	db := newSlowStorage(t)
	db.results <- errors.New("disk full")
	close(db.results)
	failures := make(chan error, 1)
	b, err := Open(db, func(err error) { failures <- err })
	check(t, err)
	id, _ := create(t, b, "Guest")
	if err := <-failures; !strings.Contains(err.Error(), "save the lobby's accounts: disk full") {
		t.Errorf("reported as %v", err)
	}
	check(t, b.Close())
	_, err = open(t, db).Get(id)
	check(t, err)
}

func TestGuestsWhoBefriendEachOtherDoNotCloseTheLobby(t *testing.T) {
	b := open(t, openDB(t))
	b.capacity = 100
	ann, annsToken := create(t, b, "Ann")
	bob, bobsToken := create(t, b, "Bob")
	ask(t, b, ann, bob)
	ask(t, b, bob, ann)
	visit := func(at time.Time) {
		for _, token := range []string{annsToken, bobsToken} {
			_, err := b.Login(token, at)
			check(t, err)
		}
	}
	visit(noon.Add(returnedAfter))
	later := noon.Add(24 * time.Hour)
	for range 500 {
		x, _, err := b.Create("Flood", later, nobody)
		check(t, err)
		y, _, err := b.Create("Flood", later, func(id lobby.PlayerID) bool { return id == x.ID })
		check(t, err)
		ask(t, b, x.ID, y.ID)
		ask(t, b, y.ID, x.ID)
	}
	visit(later)
}

func TestWishToPlayTogetherIsLimitedKeptAndEndsWithTheFriendship(t *testing.T) {
	db := openDB(t)
	b := open(t, db)
	ann, _ := create(t, b, "Ann")
	var friends []lobby.PlayerID
	for range 3 {
		friend, _ := create(t, b, "Friend")
		ask(t, b, ann, friend)
		ask(t, b, friend, ann)
		friends = append(friends, friend)
	}
	check(t, b.SetTogether(ann, friends[0], true))
	check(t, b.SetTogether(ann, friends[1], true))
	wantCode(t, b.SetTogether(ann, friends[2], true), lobby.LimitReached)
	_, err := b.Unfriend(friends[0], ann)
	check(t, err)
	check(t, b.Close())
	b = open(t, db)
	if got := b.Circle(ann).Together; !slices.Equal(got, friends[1:2]) || !slices.Equal(b.Circle(friends[1]).TogetherBy, []lobby.PlayerID{ann}) {
		t.Errorf("Ann wants %v", got)
	}
}

// Package accounts keeps the lobby's identities, friendships and claimed ranks.
//
// Every account is also in memory, and changes reach the storage in the background, many to a transaction.
// So no caller waits for the disk, and a crash loses the last fraction of a second.
package accounts

import (
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/lobby"
)

// The limits.
const (
	MaxAccounts = 50_000
	MaxName     = 64  // characters
	MaxFriends  = 200 // with the player's own open requests
	MaxIncoming = 100 // open requests to one player
)

const (
	// An account with a claim makes room for new guests only after so long unused.
	abandonedAfter = 365 * 24 * time.Hour
	// A guest who is seen again so long after their first visit has come back on another day.
	returnedAfter = 12 * time.Hour
)

// Account is one identity.
type Account struct {
	ID    lobby.PlayerID
	Name  string
	Claim uint64 // the player in the ranking whom it has proved to be, or zero
}

// Person returns the account as other players see it.
func (a Account) Person() lobby.Person {
	return lobby.Person{ID: a.ID, Name: a.Name, Claimed: a.Claim != 0}
}

type tokenHash = [sha256.Size]byte

type account struct {
	Account
	token    tokenHash // a token has 130 random bits, so a fast hash is enough
	created  time.Time
	seen     time.Time
	asked    []lobby.PlayerID // a friendship is two players who have asked each other
	askedBy  []lobby.PlayerID
	together []lobby.PlayerID // the friends whom they want on their team
	code     string
	codeEnd  time.Time
}

// Store holds the accounts. It is safe for concurrent use. Its refusals are of type *lobby.Error.
type Store struct {
	storage  Storage
	capacity int
	wake     chan struct{}
	stop     func() // ends the writer and waits for it

	mu      sync.Mutex
	byID    map[lobby.PlayerID]*account
	byToken map[tokenHash]*account
	byClaim map[uint64]*account
	byCode  map[string]*account
	unsaved map[lobby.PlayerID]bool
}

var errNoSuchPlayer = lobby.Refuse(lobby.NoSuchPlayer, "No player has that id.")

// Create makes a guest and returns their token, which cannot be had again.
// In a full store it first drops the guests who have least to lose, but none for whom inUse is true.
func (s *Store) Create(name string, now time.Time, inUse func(lobby.PlayerID) bool) (Account, string, error) {
	name, err := cleanName(name)
	if err != nil {
		return Account{}, "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.byID) >= s.capacity {
		s.makeRoom(now, inUse)
	}
	if len(s.byID) >= s.capacity {
		return Account{}, "", lobby.Refuse(lobby.LimitReached, "The lobby has no room for another guest.")
	}
	token := rand.Text()
	a := &account{Account: Account{Name: name}, token: sha256.Sum256([]byte(token)), created: now, seen: now}
	for a.ID == "" || s.byID[a.ID] != nil {
		a.ID = lobby.PlayerID(strings.ToLower(rand.Text()[:12]))
	}
	s.byID[a.ID], s.byToken[a.token] = a, a
	s.changed(a.ID)
	return a.Account, token, nil
}

// makeRoom drops up to a tenth of the store at once, so that a flood does not sort it for every guest.
// Those with the fewest ties go first, and of them the longest unused. Regulars go only if nobody else can.
func (s *Store) makeRoom(now time.Time, inUse func(lobby.PlayerID) bool) {
	var byTies [3][]*account
	for _, a := range s.byID {
		if (a.Claim == 0 || now.Sub(a.seen) > abandonedAfter) && !inUse(a.ID) {
			ties := a.ties()
			byTies[ties] = append(byTies[ties], a)
		}
	}
	for _, list := range byTies {
		slices.SortFunc(list, func(x, y *account) int { return x.seen.Compare(y.seen) })
	}
	spare := slices.Concat(byTies[0], byTies[1])
	if len(spare) == 0 {
		spare = byTies[2]
	}
	for _, a := range spare[:min(len(spare), s.capacity/10)] {
		for _, other := range slices.Concat(a.asked, a.askedBy) {
			s.part(a, s.byID[other])
		}
		delete(s.byID, a.ID)
		delete(s.byToken, a.token)
		delete(s.byClaim, a.Claim)
		delete(s.byCode, a.code)
		s.changed(a.ID)
	}
}

// ties counts the signs that an account is a regular's. Either is easy to give to many accounts, but both take a day.
func (a *account) ties() (n int) {
	if a.hasFriend() {
		n++
	}
	if a.seen.Sub(a.created) >= returnedAfter {
		n++
	}
	return n
}

// Login returns the account that a token belongs to.
func (s *Store) Login(token string, now time.Time) (Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.byToken[sha256.Sum256([]byte(token))]
	if a == nil {
		return Account{}, lobby.Refuse(lobby.BadToken, "That token is not known here. Send hello with a name to start afresh.")
	}
	if now.Sub(a.seen) > time.Hour { // reconnecting in a loop must not keep the disk busy
		a.seen = now
		s.changed(a.ID)
	}
	return a.Account, nil
}

// Get returns an account by its ID.
func (s *Store) Get(id lobby.PlayerID) (Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.byID[id]; a != nil {
		return a.Account, nil
	}
	return Account{}, errNoSuchPlayer
}

// Rename changes an account's name.
func (s *Store) Rename(id lobby.PlayerID, name string) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.byID[id]
	if a == nil {
		return errNoSuchPlayer
	}
	a.Name = name
	s.changed(id)
	return nil
}

func cleanName(name string) (string, error) {
	name = strings.TrimSpace(text.Plain(name))
	visible := func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }
	if !strings.ContainsFunc(name, visible) || utf8.RuneCountInString(name) > MaxName {
		return "", lobby.Refuse(lobby.BadRequest, "A name must have 1 to %d characters.", MaxName)
	}
	return name, nil
}

// Package accounts stores the lobby's identities, friendships and claimed ranks.
//
// All accounts are held in memory, and changes are written to storage in batches in the background. No caller waits for
// the disk, and a crash loses the last fraction of a second.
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
	// An account with a claim is evicted only after it has been unused for abandonedAfter.
	abandonedAfter = 365 * 24 * time.Hour
	// A guest who is seen returnedAfter their first visit or later counts as having come back on another day.
	returnedAfter = 12 * time.Hour
)

// Account is one identity.
type Account struct {
	ID    lobby.PlayerID
	Name  string
	Claim uint64 // the ID of the claimed player in the ranking, or zero
}

// Person returns the account as other players see it.
func (a Account) Person() lobby.Person {
	return lobby.Person{ID: a.ID, Name: a.Name, Claimed: a.Claim != 0}
}

type tokenHash = [sha256.Size]byte

type account struct {
	Account
	token       tokenHash // a token has 130 random bits, so a fast hash is enough
	created     time.Time
	seen        time.Time
	asked       []lobby.PlayerID // a friendship is two players who have asked each other
	askedBy     []lobby.PlayerID
	together    []lobby.PlayerID // the friends whom they want on their team
	code        string
	codeExpires time.Time
}

// Store holds the accounts. It is safe for concurrent use. It refuses a request with a *lobby.Error.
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

var errNoSuchPlayer = lobby.Errorf(lobby.NoSuchPlayer, "No player has that id.")

// Create makes a guest and returns their token. Only its hash is kept. If the store is full, Create first evicts other
// guests, but none for whom inUse is true.
func (s *Store) Create(name string, now time.Time, inUse func(lobby.PlayerID) bool) (Account, string, error) {
	name, err := cleanName(name)
	if err != nil {
		return Account{}, "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.byID) >= s.capacity {
		s.evictGuests(now, inUse)
	}
	if len(s.byID) >= s.capacity {
		return Account{}, "", lobby.Errorf(lobby.LimitReached, "The lobby has no room for another guest.")
	}
	token := rand.Text()
	a := &account{Account: Account{Name: name}, token: sha256.Sum256([]byte(token)), created: now, seen: now}
	for a.ID == "" || s.byID[a.ID] != nil {
		a.ID = lobby.PlayerID(strings.ToLower(rand.Text()[:12]))
	}
	s.byID[a.ID], s.byToken[a.token] = a, a
	s.markUnsaved(a.ID)
	return a.Account, token, nil
}

// evictGuests drops up to a tenth of the store at once, so that a flood of guests does not sort it for each of them.
// The lowest regularScore goes first, and then the longest unused. Accounts with the highest score go only if no other
// can.
func (s *Store) evictGuests(now time.Time, inUse func(lobby.PlayerID) bool) {
	var byScore [3][]*account
	for _, a := range s.byID {
		if (a.Claim == 0 || now.Sub(a.seen) > abandonedAfter) && !inUse(a.ID) {
			score := a.regularScore()
			byScore[score] = append(byScore[score], a)
		}
	}
	for _, list := range byScore {
		slices.SortFunc(list, func(x, y *account) int { return x.seen.Compare(y.seen) })
	}
	evictable := slices.Concat(byScore[0], byScore[1])
	if len(evictable) == 0 {
		evictable = byScore[2]
	}
	for _, a := range evictable[:min(len(evictable), s.capacity/10)] {
		for _, other := range slices.Concat(a.asked, a.askedBy) {
			s.unlink(a, s.byID[other])
		}
		delete(s.byID, a.ID)
		delete(s.byToken, a.token)
		delete(s.byClaim, a.Claim)
		delete(s.byCode, a.code)
		s.markUnsaved(a.ID)
	}
}

// regularScore gives a point for having a friend and one for having come back. A flood of new guests can befriend each
// other at once, but needs half a day to earn both points.
func (a *account) regularScore() (n int) {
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
		return Account{}, lobby.Errorf(lobby.BadToken, "That token is not known here. Send hello with a name to start afresh.")
	}
	if now.Sub(a.seen) > time.Hour { // reconnecting in a loop must not keep the disk busy
		a.seen = now
		s.markUnsaved(a.ID)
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
	s.markUnsaved(id)
	return nil
}

func cleanName(name string) (string, error) {
	name = strings.TrimSpace(text.Plain(name))
	visible := func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }
	if !strings.ContainsFunc(name, visible) || utf8.RuneCountInString(name) > MaxName {
		return "", lobby.Errorf(lobby.BadRequest, "A name must have 1 to %d characters.", MaxName)
	}
	return name, nil
}

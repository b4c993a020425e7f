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

// Book holds the accounts. It is safe for concurrent use. Its refusals are of type *lobby.Error.
type Book struct {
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
// In a full book it first drops the guests who have least to lose, but none for whom inUse is true.
func (b *Book) Create(name string, now time.Time, inUse func(lobby.PlayerID) bool) (Account, string, error) {
	name, err := cleanName(name)
	if err != nil {
		return Account{}, "", err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.byID) >= b.capacity {
		b.makeRoom(now, inUse)
	}
	if len(b.byID) >= b.capacity {
		return Account{}, "", lobby.Refuse(lobby.LimitReached, "The lobby has no room for another guest.")
	}
	token := rand.Text()
	a := &account{Account: Account{Name: name}, token: sha256.Sum256([]byte(token)), created: now, seen: now}
	for a.ID == "" || b.byID[a.ID] != nil {
		a.ID = lobby.PlayerID(strings.ToLower(rand.Text()[:12]))
	}
	b.byID[a.ID], b.byToken[a.token] = a, a
	b.changed(a.ID)
	return a.Account, token, nil
}

// makeRoom drops up to a tenth of the book at once, so that a flood does not sort it for every guest.
// Those with the fewest ties go first, and of them the longest unused. Regulars go only if nobody else can.
func (b *Book) makeRoom(now time.Time, inUse func(lobby.PlayerID) bool) {
	var byTies [3][]*account
	for _, a := range b.byID {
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
	for _, a := range spare[:min(len(spare), b.capacity/10)] {
		for _, other := range slices.Concat(a.asked, a.askedBy) {
			b.part(a, b.byID[other])
		}
		delete(b.byID, a.ID)
		delete(b.byToken, a.token)
		delete(b.byClaim, a.Claim)
		delete(b.byCode, a.code)
		b.changed(a.ID)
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
func (b *Book) Login(token string, now time.Time) (Account, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.byToken[sha256.Sum256([]byte(token))]
	if a == nil {
		return Account{}, lobby.Refuse(lobby.BadToken, "That token is not known here. Send hello with a name to start afresh.")
	}
	if now.Sub(a.seen) > time.Hour { // reconnecting in a loop must not keep the disk busy
		a.seen = now
		b.changed(a.ID)
	}
	return a.Account, nil
}

// Get returns an account by its ID.
func (b *Book) Get(id lobby.PlayerID) (Account, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if a := b.byID[id]; a != nil {
		return a.Account, nil
	}
	return Account{}, errNoSuchPlayer
}

// Rename changes an account's name.
func (b *Book) Rename(id lobby.PlayerID, name string) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.byID[id]
	if a == nil {
		return errNoSuchPlayer
	}
	a.Name = name
	b.changed(id)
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

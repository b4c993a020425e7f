package accounts

import (
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/lobby"
)

// CodeLife is how long a claim code works: enough to start the game and join a server.
const CodeLife = 10 * time.Minute

// A code is one of 27^7, or 10 billion. A full server whose players each guess once a second
// has 2 chances in a million of hitting it before it expires.
const (
	codeLength = 7
	lookAlikes = "ILOSZ" // of 1, 0, 5 and 2; what is left of rand.Text's alphabet is 27 characters
)

// ErrBadCode is worded for the game's chat.
var ErrBadCode = errors.New("that code is wrong, used or expired: get a new one on the lobby page")

// NewCode returns a code with which a player in the game can claim this account. An earlier one stops working.
func (b *Book) NewCode(id lobby.PlayerID, now time.Time) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.byID[id]
	if a == nil {
		return "", errNoSuchPlayer
	}
	code := randomCode()
	for b.byCode[code] != nil {
		code = randomCode()
	}
	delete(b.byCode, a.code)
	a.code, a.codeEnd = code, now.Add(CodeLife)
	b.byCode[code] = a
	return code, nil
}

// Code returns the code that an account can still be claimed with, and how long it lasts. It is empty if there is none.
func (b *Book) Code(id lobby.PlayerID, now time.Time) (string, time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if a := b.byID[id]; a != nil && now.Before(a.codeEnd) {
		return a.code, a.codeEnd.Sub(now)
	}
	return "", 0
}

func randomCode() string {
	for {
		if code := rand.Text()[:codeLength]; !strings.ContainsAny(code, lookAlikes) {
			return code
		}
	}
}

// Claim uses up a code, and makes its account that of a player in the ranking.
// A player has one account, so it returns those that changed: this one, and any that held the claim before.
func (b *Book) Claim(code string, player uint64, now time.Time) ([]Account, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.byCode[strings.ToUpper(strings.TrimSpace(code))]
	if a == nil || now.After(a.codeEnd) {
		return nil, ErrBadCode
	}
	delete(b.byCode, a.code)
	delete(b.byClaim, a.Claim)
	a.code, a.Claim = "", player
	b.changed(a.ID)
	changed := []Account{a.Account}
	if former := b.byClaim[player]; former != nil {
		former.Claim = 0
		b.changed(former.ID)
		changed = append(changed, former.Account)
	}
	b.byClaim[player] = a
	return changed, nil
}

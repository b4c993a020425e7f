package accounts

import (
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/lobby"
)

// CodeLifetime is how long a claim code works: enough to start the game and join a server.
const CodeLifetime = 10 * time.Minute

// A code is one of 27^7, or 10 billion. A full server whose players each guess once a second
// has 2 chances in a million of hitting it before it expires.
const (
	codeLength = 7
	lookAlikes = "ILOSZ" // of 1, 0, 5 and 2; what is left of rand.Text's alphabet is 27 characters
)

// ErrBadCode is worded for the game's chat.
var ErrBadCode = errors.New("that code is wrong, used or expired: get a new one on the lobby page")

// NewCode returns a code with which a player in the game can claim this account. An earlier one stops working.
func (s *Store) NewCode(id lobby.PlayerID, now time.Time) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.byID[id]
	if a == nil {
		return "", errNoSuchPlayer
	}
	code := randomCode()
	for s.byCode[code] != nil {
		code = randomCode()
	}
	delete(s.byCode, a.code)
	a.code, a.codeExpires = code, now.Add(CodeLifetime)
	s.byCode[code] = a
	return code, nil
}

// Code returns the code that an account can still be claimed with, and how long it lasts. It is empty if there is none.
func (s *Store) Code(id lobby.PlayerID, now time.Time) (string, time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.byID[id]; a != nil && now.Before(a.codeExpires) {
		return a.code, a.codeExpires.Sub(now)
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

// Claim uses up a code, and links its account to a player in the ranking. A player can have only one account, so any
// earlier claim is removed. Claim returns the accounts that have changed.
func (s *Store) Claim(code string, player uint64, now time.Time) ([]Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.byCode[strings.ToUpper(strings.TrimSpace(code))]
	if a == nil || now.After(a.codeExpires) {
		return nil, ErrBadCode
	}
	delete(s.byCode, a.code)
	delete(s.byClaim, a.Claim)
	a.code, a.Claim = "", player
	s.markUnsaved(a.ID)
	changed := []Account{a.Account}
	if former := s.byClaim[player]; former != nil {
		former.Claim = 0
		s.markUnsaved(former.ID)
		changed = append(changed, former.Account)
	}
	s.byClaim[player] = a
	return changed, nil
}

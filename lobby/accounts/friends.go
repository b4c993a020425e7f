package accounts

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
)

// Contacts is a player's friends and the requests that wait for an answer.
type Contacts struct {
	Friends, Incoming, Outgoing []Account
	// Together are the friends whom the player wants on their team, and TogetherBy those who want the player on theirs.
	Together, TogetherBy []lobby.PlayerID
}

// Contacts returns a player's friends and open requests.
func (s *Store) Contacts(id lobby.PlayerID) Contacts {
	s.mu.Lock()
	defer s.mu.Unlock()
	var c Contacts
	a := s.byID[id]
	if a == nil {
		return c
	}
	c.Together = slices.Clone(a.together)
	for _, other := range a.asked {
		if slices.Contains(s.byID[other].together, id) {
			c.TogetherBy = append(c.TogetherBy, other)
		}
		if a.wasAskedBy(other) {
			c.Friends = append(c.Friends, s.byID[other].Account)
		} else {
			c.Outgoing = append(c.Outgoing, s.byID[other].Account)
		}
	}
	for _, other := range a.askedBy {
		if !slices.Contains(a.asked, other) {
			c.Incoming = append(c.Incoming, s.byID[other].Account)
		}
	}
	return c
}

// Befriend records that one player wants another as a friend, and reports whether it is now mutual.
func (s *Store) Befriend(id, whom lobby.PlayerID) (mutual bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a, other, err := s.pair(id, whom)
	if err != nil {
		return false, err
	}
	mutual = a.wasAskedBy(whom)
	switch {
	case other.wasAskedBy(id):
		return mutual, nil
	case len(a.asked) >= MaxFriends:
		return false, lobby.Errorf(lobby.LimitReached, "You have %d friends and open requests. Remove one first.", MaxFriends)
	case !mutual && other.incoming() >= MaxIncoming:
		return false, lobby.Errorf(lobby.LimitReached, "That player has too many open requests. Have them ask you instead.")
	}
	a.asked, other.askedBy = append(a.asked, whom), append(other.askedBy, id)
	s.markUnsaved(id)
	return mutual, nil
}

// Unfriend ends a friendship, or withdraws or declines a request. It reports whether there was one.
func (s *Store) Unfriend(id, whom lobby.PlayerID) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a, other, err := s.pair(id, whom)
	if err != nil || !a.wasAskedBy(whom) && !other.wasAskedBy(id) {
		return false, err
	}
	s.unlink(a, other)
	return true, nil
}

// SetTogether records whether a player wants a friend on their team.
func (s *Store) SetTogether(id, whom lobby.PlayerID, together bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	a, other, err := s.pair(id, whom)
	if err != nil {
		return err
	}
	rest := slices.DeleteFunc(slices.Clone(a.together), func(friend lobby.PlayerID) bool { return friend == whom })
	switch {
	case !together:
	case !a.wasAskedBy(whom) || !other.wasAskedBy(id):
		return lobby.Errorf(lobby.NoSuchPlayer, "Only friends can ask to be on one team.")
	case len(rest) >= balancer.MaxParty-1:
		return lobby.Errorf(lobby.LimitReached, "No more than %d friends can stay together. Take back another request first.", balancer.MaxParty)
	default:
		rest = append(rest, whom)
	}
	a.together = rest
	s.markUnsaved(id)
	return nil
}

func (s *Store) pair(id, whom lobby.PlayerID) (a, other *account, err error) {
	if a, other = s.byID[id], s.byID[whom]; a == nil || other == nil {
		return nil, nil, errNoSuchPlayer
	}
	if a == other {
		return nil, nil, lobby.Errorf(lobby.BadRequest, "That id is your own.")
	}
	return a, other, nil
}

func (s *Store) unlink(x, y *account) {
	for _, pair := range [][2]*account{{x, y}, {y, x}} {
		a, isOther := pair[0], func(id lobby.PlayerID) bool { return id == pair[1].ID }
		a.asked, a.askedBy = slices.DeleteFunc(a.asked, isOther), slices.DeleteFunc(a.askedBy, isOther)
		a.together = slices.DeleteFunc(a.together, isOther)
		s.markUnsaved(a.ID)
	}
}

func (a *account) wasAskedBy(id lobby.PlayerID) bool { return slices.Contains(a.askedBy, id) }

func (a *account) hasFriend() bool { return slices.ContainsFunc(a.asked, a.wasAskedBy) }

func (a *account) incoming() int {
	n := len(a.askedBy)
	for _, id := range a.asked {
		if a.wasAskedBy(id) {
			n--
		}
	}
	return n
}

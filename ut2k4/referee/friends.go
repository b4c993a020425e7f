package referee

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// Friendship is the result of one player's asking to play with another.
type Friendship int

// The results of Befriend.
const (
	Unsupported Friendship = iota // the server's strategy keeps nobody together
	OneSided                      // the other player has not asked yet
	Together                      // both have asked
	PartyFull                     // both have asked, but their party would be too large
)

// friends holds whom each player has asked to play with, oldest first. Keys and values are identities.
type friends map[string][]string

// add records that p wants to play with friend, who are both among people. It drops p's oldest request if they have too many.
func (f friends) add(p, friend Player, people []Player) Friendship {
	asked := append(slices.DeleteFunc(f[p.identity()], func(id string) bool { return id == friend.identity() }), friend.identity())
	f[p.identity()] = asked[max(0, len(asked)-(balancer.MaxParty-1)):]
	if !f.mutual(p, friend) {
		return OneSided
	}
	partyOf := map[int]string{}
	for i, party := range f.parties(people) {
		partyOf[people[i].ID] = party
	}
	if partyOf[p.ID] == "" || partyOf[p.ID] != partyOf[friend.ID] {
		return PartyFull
	}
	return Together
}

func (f friends) mutual(a, b Player) bool {
	return slices.Contains(f[a.identity()], b.identity()) && slices.Contains(f[b.identity()], a.identity())
}

// parties returns the balancer.Player.Party of each player.
func (f friends) parties(players []Player) []string {
	if len(f) == 0 {
		return make([]string, len(players))
	}
	return balancer.Parties(len(players), func(i, j int) bool { return f.mutual(players[i], players[j]) })
}

package referee

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

// friends holds whom each player has asked to play with, by identity.
type friends map[string][]string

func (f friends) mutual(a, b Player) bool {
	return slices.Contains(f[a.identity()], b.identity()) && slices.Contains(f[b.identity()], a.identity())
}

func (f friends) parties(players []Player) []string {
	return balancer.Parties(len(players), func(i, j int) bool { return len(f) > 0 && f.mutual(players[i], players[j]) })
}

// Friendship is how a wish to play with someone stands.
type Friendship int

// The states of a Friendship.
const (
	Unheeded  Friendship = iota // the server's strategy keeps nobody together
	OneSided                    // the other has yet to ask
	Together                    // both have asked
	PartyFull                   // both have asked, but their party would be too large
)

// Befriend notes that p wants to play with friend. It replaces p's oldest wish if they have too many.
func (r *Referee) Befriend(p, friend Player) Friendship {
	if r.settings.Strategy != balancer.Fair {
		return Unheeded
	}
	f := r.evening.friends
	wishes := append(slices.DeleteFunc(f[p.identity()], func(id string) bool { return id == friend.identity() }), friend.identity())
	f[p.identity()] = wishes[max(0, len(wishes)-(balancer.MaxParty-1)):]
	if !f.mutual(p, friend) {
		return OneSided
	}
	r.rebalance()
	people := r.roster.Filter(func(q Player) bool { return !q.Bot })
	parties := f.parties(people)
	partyOf := func(who Player) string {
		if i := slices.IndexFunc(people, func(q Player) bool { return q.ID == who.ID }); i >= 0 {
			return parties[i]
		}
		return ""
	}
	if partyOf(p) == "" || partyOf(p) != partyOf(friend) {
		return PartyFull
	}
	return Together
}

// Unfriend forgets whom p has asked to play with.
func (r *Referee) Unfriend(p Player) { delete(r.evening.friends, p.identity()) }

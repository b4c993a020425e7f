package balancer

import (
	"slices"
	"strconv"
)

// MaxParty is the most friends that are kept together.
const MaxParty = 3

// Parties returns a Player.Party for each of n players. mutual reports whether two of them, with i < j, have asked for each other.
// A friend's friend belongs to the party too, as long as there is room.
func Parties(n int, mutual func(i, j int) bool) []string {
	parties := make([]string, n)
	for i := range n {
		for j := i + 1; j < n; j++ {
			if !mutual(i, j) {
				continue
			}
			var members []int
			for k, party := range parties {
				if k == i || k == j || party != "" && (party == parties[i] || party == parties[j]) {
					members = append(members, k)
				}
			}
			if len(members) > MaxParty {
				continue
			}
			for _, k := range members {
				parties[k] = strconv.Itoa(members[0])
			}
		}
	}
	return parties
}

// partyOf returns the indexes of a party's members. Nobody is in the party "".
func partyOf(players []Player, party string) (members []int) {
	for i, p := range players {
		if party != "" && p.Party == party {
			members = append(members, i)
		}
	}
	return members
}

// partiesOf returns every party of two or more, the largest first.
func partiesOf(players []Player) (parties [][]int) {
	for i, p := range players {
		if members := partyOf(players, p.Party); len(members) > 1 && members[0] == i {
			parties = append(parties, members)
		}
	}
	slices.SortStableFunc(parties, func(a, b []int) int { return len(b) - len(a) })
	return parties
}

// unite swaps players until each party is on one team. It returns the parties for which the sizes and the pins allowed that.
func unite(players []Player, teams []Team, parties [][]int) (_ []Team, united [][]int) {
	var fixed placeSet
	for place, p := range players {
		if p.pinned() {
			fixed |= 1 << place
		}
	}
	for _, party := range parties {
		// The team with more room is tried first, so that the parties that follow still fit.
		first := Red
		if fixed.excess(redOf(teams)) > 0 {
			first = Blue
		}
		for _, team := range [...]Team{first, first.Other()} {
			if gathered, ok := gather(teams, party, team, fixed); ok {
				teams, united, fixed = gathered, append(united, party), fixed|setOf(party)
				break
			}
		}
	}
	return teams, united
}

// gather brings a party to one team, in exchange for players who are not fixed.
func gather(teams []Team, party []int, team Team, fixed placeSet) ([]Team, bool) {
	teams = slices.Clone(teams)
	for _, member := range party {
		for other := len(teams) - 1; teams[member] != team; other-- {
			if other < 0 || fixed.has(member) {
				return nil, false
			}
			if teams[other] == team && !(fixed | setOf(party)).has(other) {
				teams[other], teams[member] = team.Other(), team
			}
		}
	}
	return teams, true
}

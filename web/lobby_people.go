package web

import (
	"cmp"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
	"github.com/fairfrag/fairfrag/ranks"
)

// standing looks an account up in the ranking: by its claim alone, never by name, so a guest is a newcomer.
// The store may be busy, so the lobby must not be locked.
func (l *Lobby) standing(a accounts.Account) (ranks.Standing, error) {
	found, err := l.site.store.Lookup([]ranks.Who{{ID: ranks.PlayerID(a.Claim)}}, "", l.site.now())
	if err != nil {
		return ranks.Standing{}, err
	}
	return found[0], nil
}

func (l *Lobby) profile(a accounts.Account) (lobby.Profile, error) {
	standing, err := l.standing(a)
	p := lobby.Profile{Person: a.Person(), Skill: standing.Skill, Newcomer: !standing.Known}
	if l.byRating {
		p.Skill = standing.Estimate.Value
	}
	if !standing.Hidden {
		p.Rank = int(standing.Rank)
	}
	return p, err
}

// refreshProfile tells the lobby a player's name, rank and skill as they are now. If the ranking fails, the old ones stay.
func (l *Lobby) refreshProfile(id lobby.PlayerID) {
	a, err := l.book.Get(id)
	if err != nil {
		return // dropped since, to make room
	}
	profile, err := l.profile(a)
	if err != nil {
		l.site.log.Error().Err(err).Msg("cannot look up a lobby player")
		return
	}
	l.event(func() { l.core.Update(profile) })
}

// claimedTeams returns a reservation's teams as the game knows the players. It cannot recognise a guest.
func (l *Lobby) claimedTeams(r lobby.Reservation) map[ranks.PlayerID]balancer.Team {
	teams := map[ranks.PlayerID]balancer.Team{}
	for id, team := range r.Teams {
		if a, err := l.book.Get(id); err == nil && a.Claim != 0 {
			standing, _ := l.standing(a) // only to follow a merge; without it the claim itself will do
			teams[cmp.Or(standing.ID, ranks.PlayerID(a.Claim))] = team
		}
	}
	return teams
}

// showFriends sends each of these players their circle. Only a friend learns whether someone is connected.
func (l *Lobby) showFriends(players ...lobby.PlayerID) {
	for _, id := range players {
		c := l.clients[id]
		if c == nil {
			continue
		}
		circle := l.book.Circle(id)
		m := lobby.Friends{Friends: lobbyPeople(circle.Friends), Incoming: lobbyPeople(circle.Incoming), Outgoing: lobbyPeople(circle.Outgoing)}
		for i, f := range m.Friends {
			m.Friends[i].Away = l.clients[f.ID] == nil
		}
		c.tell(m)
	}
}

func lobbyPeople(list []accounts.Account) []lobby.Person {
	people := make([]lobby.Person, len(list))
	for i, a := range list {
		people[i] = a.Person()
	}
	return people
}

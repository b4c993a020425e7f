package server

import (
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
	"github.com/fairfrag/fairfrag/ranks"
)

// profile looks an account up in the ranking: by its claim alone, never by name, so a guest is a newcomer.
// The store may be busy, so the lobby must not be locked.
func (l *Server) profile(a accounts.Account) (lobby.Profile, error) {
	found, err := l.ranking.Lookup([]ranks.Who{{ID: ranks.PlayerID(a.Claim)}}, "", l.now())
	if err != nil {
		return lobby.Profile{}, err
	}
	standing := found[0] // its ID follows a merge, which the claim does not
	p := lobby.Profile{Person: a.Person(), Claim: lobby.Claim(standing.ID), Skill: standing.Skill, Newcomer: !standing.Known}
	if l.byRating {
		p.Skill = standing.Estimate.Value
	}
	if !standing.Hidden {
		p.Rank = int(standing.Rank)
	}
	return p, nil
}

// refreshProfile tells the lobby a player's name, rank and skill as they are now. If the ranking fails, the old ones stay.
func (l *Server) refreshProfile(id lobby.PlayerID) {
	a, err := l.book.Get(id)
	if err != nil {
		return // dropped since, to make room
	}
	profile, err := l.profile(a)
	if err != nil {
		l.log.Error().Err(err).Msg("cannot look up a lobby player")
		return
	}
	l.event(func() { l.core.Update(profile) })
}

// showFriends sends each of these players their circle. Only a friend learns whether someone is connected.
func (l *Server) showFriends(players ...lobby.PlayerID) {
	for _, id := range players {
		c := l.clients[id]
		if c == nil {
			continue
		}
		circle := l.book.Circle(id)
		m := lobby.Friends{Friends: people(circle.Friends), Incoming: people(circle.Incoming), Outgoing: people(circle.Outgoing)}
		for i, f := range m.Friends {
			m.Friends[i].Away = l.clients[f.ID] == nil
		}
		c.tell(m)
	}
}

func people(list []accounts.Account) []lobby.Person {
	people := make([]lobby.Person, len(list))
	for i, a := range list {
		people[i] = a.Person()
	}
	return people
}

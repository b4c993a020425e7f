package server

import (
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
	"github.com/fairfrag/fairfrag/ranks"
)

// profile looks an account up in the ranking. The ranking may be busy, so the Server must not be locked.
func (s *Server) profile(a accounts.Account) (lobby.Profile, error) {
	var settings balancer.Settings
	gameTypes := []string{""}
	s.withLobby(func() {
		settings = s.lobby.Pickups.Settings
		for _, g := range s.lobby.Servers.Games() {
			gameTypes = append(gameTypes, g.Type)
		}
	})
	p := lobby.Profile{Person: a.Person(), Skills: map[string]float64{}, Together: s.accounts.Contacts(a.ID).Together}
	for _, gameType := range gameTypes {
		standing, err := s.standing(a, gameType)
		if err != nil {
			return p, err
		}
		weight := settings.Player(a.Name, standing.Games, standing.Skill, standing.Estimate.Value)
		p.Skills[gameType], p.Newcomer = weight.Skill, weight.Newcomer
		p.Ranked = lobby.Identity{ID: uint64(standing.ID), Name: standing.Name} // the ID follows a merge, which the claim does not
		if p.Claimed && !standing.Hidden {
			p.Rank, p.GameName = int(standing.Rank), standing.Name
		}
	}
	return p, nil
}

// standing looks an account up by its claim or, if exactly one known player has its name, by name. Anyone else gets the
// standing of a newcomer.
func (s *Server) standing(a accounts.Account, gameType string) (ranks.Standing, error) {
	who := []ranks.Who{{ID: ranks.PlayerID(a.Claim)}}
	if a.Claim == 0 {
		who = append(who, ranks.Who{Name: strings.ReplaceAll(a.Name, " ", "_")}, ranks.Who{Name: a.Name}) // the game spells a space "_"
	}
	found, err := s.opts.Ranking.Lookup(who, gameType, s.opts.Now())
	if err != nil {
		return ranks.Standing{}, err
	}
	for _, byName := range found[1:] {
		if byName.Known && byName.Namesakes == 0 {
			return byName, nil
		}
	}
	return found[0], nil
}

// refreshProfile tells the lobby a player's name, rank and skill as they are now. If the ranking fails, the old ones stay.
func (s *Server) refreshProfile(id lobby.PlayerID) {
	a, err := s.accounts.Get(id)
	if err != nil {
		return // the account has been evicted
	}
	profile, err := s.profile(a)
	if err != nil {
		s.opts.Log.Error().Err(err).Msg("cannot look up a lobby player")
		return
	}
	s.withLobby(func() { s.lobby.Update(profile) })
}

// sendFriends sends each of these players their friends and open requests. Only friends learn whether someone is
// connected.
func (s *Server) sendFriends(players ...lobby.PlayerID) {
	for _, id := range players {
		c := s.clients[id]
		if c == nil {
			continue
		}
		contacts := s.accounts.Contacts(id)
		m := lobby.Friends{
			Friends: people(contacts.Friends), Incoming: people(contacts.Incoming), Outgoing: people(contacts.Outgoing),
			Together: contacts.Together, TogetherBy: contacts.TogetherBy,
		}
		for i, f := range m.Friends {
			m.Friends[i].Away = s.clients[f.ID] == nil
		}
		c.send(m)
	}
}

func people(list []accounts.Account) []lobby.Person {
	people := make([]lobby.Person, len(list))
	for i, a := range list {
		people[i] = a.Person()
	}
	return people
}

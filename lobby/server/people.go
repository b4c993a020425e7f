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
	s.event(func() {
		settings = s.lobby.Pickups.Settings
		for _, g := range s.lobby.Servers.Games() {
			gameTypes = append(gameTypes, g.Type)
		}
	})
	p := lobby.Profile{Person: a.Person(), Skills: map[string]float64{}, Together: s.accounts.Circle(a.ID).Together}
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

// standing finds an account by its claim or, if exactly one known player has its name, by that. Anyone else is a stranger.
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
		return // dropped since, to make room
	}
	profile, err := s.profile(a)
	if err != nil {
		s.opts.Log.Error().Err(err).Msg("cannot look up a lobby player")
		return
	}
	s.event(func() { s.lobby.Update(profile) })
}

// showFriends sends each of these players their circle. Only a friend learns whether someone is connected.
func (s *Server) showFriends(players ...lobby.PlayerID) {
	for _, id := range players {
		c := s.clients[id]
		if c == nil {
			continue
		}
		circle := s.accounts.Circle(id)
		m := lobby.Friends{
			Friends: people(circle.Friends), Incoming: people(circle.Incoming), Outgoing: people(circle.Outgoing),
			Together: circle.Together, TogetherBy: circle.TogetherBy,
		}
		for i, f := range m.Friends {
			m.Friends[i].Away = s.clients[f.ID] == nil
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

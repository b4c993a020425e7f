package sim

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/engine"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// Named returns a typical person whose key and Global ID are derived from the name.
func Named(name string) Person { return model.WithDefaults(Person{Name: name}) }

// NewPeople returns n people of uneven skill and attendance. About half have a clan's tag in their name.
func NewPeople(seed uint64, n int) []Person { return model.NewPeople(seed, n) }

// Join connects a person who prefers a team, or NoTeam. It returns the name that they got, which is "Player" if theirs is taken.
// It returns "" if the server is full, and also during a map change, after which the person arrives with the others.
func (s *Server) Join(p Person, preferred Team) string {
	return s.connect(p, game.Request{Team: preferred})
}

// Watch is like Join for someone who connects as a spectator.
func (s *Server) Watch(p Person) string { return s.connect(p, game.Request{Spectator: true}) }

func (s *Server) connect(person Person, r game.Request) string {
	person = model.WithDefaults(person)
	r.Person = &person
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.engine; e.Loading() {
		e.Arriving = append(e.Arriving, engine.Client{Request: r})
	} else if p := e.Game.Logins.Login(r); p != nil {
		return p.Name
	}
	return ""
}

// withHuman calls act with the human of that name. It returns false if there is none, and otherwise what act returns.
func (s *Server) withHuman(name string, act func(*game.Game, *world.Player) bool) (ok bool) {
	s.withGame(func(g *game.Game) {
		p := g.Find(name)
		ok = p != nil && !p.IsBot() && act(g, p)
	})
	return ok
}

// Leave disconnects a human. Like all methods that take a player's name,
// it returns false if no human has that name or if the game refuses.
func (s *Server) Leave(name string) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { g.Logins.Quit(p); return true })
}

// Reconnect has a human connect again. They are called "Player", because their old connection stays for up to 15 seconds.
func (s *Server) Reconnect(name string) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { g.Logins.Reconnect(p); return true })
}

// Spectate makes a player a spectator, which the game allows only during a match.
func (s *Server) Spectate(name string) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { return g.Logins.BecomeSpectator(p) })
}

// Return brings a spectator into the match.
func (s *Server) Return(name string, preferred Team) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { return g.Logins.BecomePlayer(p, preferred) })
}

// SwitchTeam is a player's own request for a team. The game often refuses it unless Rules.FreeSwitching is set.
func (s *Server) SwitchTeam(name string, preferred Team) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { return g.Teams.Switch(p, preferred) })
}

// Rename changes a human's name until the map ends.
func (s *Server) Rename(name, to string) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { return g.Logins.Rename(p, to) })
}

// Say has a human say a line in public chat. It also returns false if the line exceeds the server's chat budget.
func (s *Server) Say(name, text string) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { return g.Chat.Say(p, text) })
}

// Mutate types "mutate " and the text into a human's console.
func (s *Server) Mutate(name, text string) bool {
	return s.withHuman(name, func(g *game.Game, p *world.Player) bool { g.Chat.Mutate(p, text); return true })
}

// Kill kills a living human. The killer can be another human, a bot, the victim, or "" for the world.
func (s *Server) Kill(killer, victim string) bool {
	return s.withHuman(victim, func(g *game.Game, p *world.Player) bool {
		by := g.Find(killer)
		if !p.Alive || !g.Running() || by == nil && killer != "" {
			return false
		}
		g.Combat.Kill(by, p, "DamTypeRocket")
		return true
	})
}

// Drive puts a living human in a vehicle until they die, or takes them out of it.
func (s *Server) Drive(name string, seated bool) bool {
	return s.withHuman(name, func(_ *game.Game, p *world.Player) bool {
		p.InVehicle = seated && p.Alive
		return p.Alive
	})
}

// SetCrowd changes Config.Crowd. With 0, those who are on the server stay and only play.
func (s *Server) SetCrowd(size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.crowd.SetSize(size)
}

// SetWilling sets the share of the crowd who say yes to the mutator's question, or switch teams when chat asks them to.
// They do so within 20 seconds. Of the others, half say no and half say nothing. Until it is called, nobody reacts.
func (s *Server) SetWilling(share float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.crowd.SetWilling(share)
}

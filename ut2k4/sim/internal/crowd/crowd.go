// Package crowd plays the people who come, go and talk by themselves. It never acts for someone whom a test has connected.
package crowd

import (
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/engine"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

const (
	meanStaySeconds = 3600
	actionsPerStay  = 8 // how often someone leaves, spectates, switches teams or the like
	secondsPerChat  = 120
)

// Crowd is a pool of people, some of whom are on the server at any time.
type Crowd struct {
	engine  *engine.Engine
	chatter []string

	size       int            // how many tend to be on the server
	candidates []model.Person // nil for made-up people
	people     []*model.Person
	members    map[*model.Person]bool
	replies    replies
}

// New returns a crowd of size 0, and hooks it into the engine. Without people, it makes up its own.
// Chatter has the lines that they type.
func New(e *engine.Engine, people []model.Person, chatter []string) *Crowd {
	c := &Crowd{engine: e, candidates: people, chatter: chatter, members: map[*model.Person]bool{}}
	e.OnSecond, e.OnEvent = c.step, c.planReplies
	return c
}

// SetSize sets how many people tend to be on the server, and connects as many as are missing.
func (c *Crowd) SetSize(size int) {
	c.size, c.engine.SlowClients = size, size != 0
	if size == 0 {
		return
	}
	if c.people == nil {
		if c.candidates == nil {
			c.candidates = model.NewPeople(c.engine.Seed, 4*size)
		}
		for _, p := range c.candidates {
			p = model.WithDefaults(p)
			c.people = append(c.people, &p)
			c.members[&p] = true
		}
	}
	for range size - c.numHumans() {
		c.connectSomeone()
	}
}

// numHumans counts everyone who is on the server or is connecting, members or not.
func (c *Crowd) numHumans() int {
	n := len(c.engine.Arriving)
	if g := c.engine.Game; g != nil {
		n += len(g.Players) - g.NumBots
	}
	return n
}

func (c *Crowd) isConnected(p *model.Person) bool {
	e := c.engine
	return slices.ContainsFunc(e.Arriving, func(client engine.Client) bool { return client.Person == p }) ||
		e.Game != nil && slices.ContainsFunc(e.Game.Players, func(q *world.Player) bool { return q.Person == p })
}

// connectSomeone picks one of those who are not connected, weighted by attendance.
func (c *Crowd) connectSomeone() {
	var chosen *model.Person
	total := 0.0
	for _, p := range c.people {
		if c.isConnected(p) {
			continue
		}
		if total += p.Attendance; c.engine.Rand.Float64()*total < p.Attendance {
			chosen = p
		}
	}
	if chosen != nil {
		c.engine.Connect(game.Request{Person: chosen, Team: c.randomPreference()}, 0)
	}
}

func (c *Crowd) randomPreference() model.Team { return model.Team(c.engine.Rand.IntN(3)) }

// randomMember picks anyone on the server, which must not be empty. It returns nil unless that is one of the crowd.
func (c *Crowd) randomMember(g *game.Game) *world.Player {
	if p := random.Pick(g.Rand, g.Players); c.members[p.Person] && !p.Stale {
		return p
	}
	return nil
}

// step is one second of coming, going and talking.
func (c *Crowd) step() {
	if c.size == 0 {
		return
	}
	g := c.engine.Game
	if len(c.chatter) > 0 && len(g.Players) > 0 && g.Rand.OnceIn(secondsPerChat) {
		c.chat(g)
	}
	c.replies.carryOut(g)
	// People arrive as fast as they leave, and faster while the server is emptier than usual.
	if missing := c.size - c.numHumans(); missing > -2 && g.Rand.OnceIn(meanStaySeconds/float64(c.size+8*max(missing, 0))) {
		c.connectSomeone()
	}
	if len(g.Players) > 0 && g.Rand.OnceIn(meanStaySeconds/actionsPerStay/float64(len(g.Players))) {
		if p := c.randomMember(g); p != nil {
			c.act(g, p)
		}
	}
}

func (c *Crowd) chat(g *game.Game) {
	p := c.randomMember(g)
	if p == nil {
		return
	}
	if text, isCommand := strings.CutPrefix(random.Pick(g.Rand, c.chatter), "mutate "); isCommand {
		g.Chat.Mutate(p, text)
	} else {
		g.Chat.Say(p, text)
	}
}

// act has p do something at random, which is most often nothing.
func (c *Crowd) act(g *game.Game, p *world.Player) {
	switch n := g.Rand.IntN(80); {
	case n < 10 || c.numHumans() > c.size+2:
		g.Logins.Quit(p)
	case p.Spectator:
		g.Logins.BecomePlayer(p, c.randomPreference())
	case p.Name == world.DefaultName:
		g.Logins.Rename(p, p.Person.Name)
	case n < 12:
		g.Logins.BecomeSpectator(p)
	case n < 14:
		g.Logins.Quit(p)
		c.engine.Connect(game.Request{Person: p.Person}, 5)
	case n < 15:
		g.Logins.Reconnect(p)
	case n < 19:
		g.Teams.Switch(p, c.randomPreference())
	case n < 20:
		name, wasAway := strings.CutSuffix(p.Name, "_afk")
		if !wasAway {
			name += "_afk"
		}
		g.Logins.Rename(p, name)
	}
}

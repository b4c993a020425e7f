package crowd

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// replySeconds is the longest that someone takes to answer a question or to follow a request.
const replySeconds = 20

// replies are the crowd's reactions to being asked to change teams.
// They have their own random numbers, so that asking does not by itself change who kills and scores.
type replies struct {
	enabled bool
	rng     random.Source
	willing float64
	planned []reply
}

// reply is a line of chat or, if say is empty, a change of teams.
type reply struct {
	player *world.Player
	tick   int
	say    string
	join   model.Team
}

// SetWilling makes the crowd react to requests to change teams, and sets the share of it that agrees.
func (c *Crowd) SetWilling(share float64) {
	c.replies = replies{enabled: true, rng: random.New(c.engine.Seed, 2), willing: share}
}

// switchRequest matches fairfrag's request in chat. It captures the team, and the names of those who are asked.
var switchRequest = regexp.MustCompile(`switch to (red|blue)[^:]*: (.+)`)

// planReplies plans the replies to an event, if it asks anyone to change teams.
func (c *Crowd) planReplies(e model.Event) {
	switch {
	case !c.replies.enabled:
	case e.Kind == model.Asked:
		c.planReply(e.Name, reply{say: "yes"})
	case e.Kind == model.Told || e.Kind == model.Said && e.Name == "":
		request := switchRequest.FindStringSubmatch(e.Text)
		if request == nil {
			return
		}
		team := model.Red
		if request[1] == "blue" {
			team = model.Blue
		}
		for name := range strings.SplitSeq(request[2], ", ") {
			if e.Kind == model.Said || e.Name == name {
				c.planReply(name, reply{join: team})
			}
		}
	}
}

// planReply has a member agree with the given reply, say no, or do nothing.
func (c *Crowd) planReply(name string, planned reply) {
	g, r := c.engine.Game, &c.replies
	p := g.Find(name)
	if p == nil || !c.members[p.Person] {
		return
	}
	if r.rng.Float64() >= r.willing {
		if r.rng.IntN(2) == 0 {
			return
		}
		planned = reply{say: "no"}
	}
	planned.player, planned.tick = p, g.Tick+1+r.rng.IntN(replySeconds)
	r.planned = append(r.planned, planned)
}

// carryOut makes the replies that are due, and forgets those of players who have left.
func (r *replies) carryOut(g *game.Game) {
	planned := r.planned
	r.planned = nil
	for _, next := range planned {
		switch p := next.player; {
		case p.Stale || !slices.Contains(g.Players, p):
		case g.Tick < next.tick:
			r.planned = append(r.planned, next)
		case next.say != "":
			g.Chat.Say(p, next.say)
		case p.Team != next.join:
			g.Teams.Switch(p, next.join)
		}
	}
}

package sim

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// replySeconds is the longest that someone takes to answer a question or to heed a request.
const replySeconds = 20

// replies is how the crowd takes being asked to change teams. It has its own random numbers,
// so that asking changes nothing else about an evening.
type replies struct {
	rng     *rand.Rand
	willing float64
	due     []reaction
}

type reaction struct {
	player *player
	tick   int
	say    string
	join   Team // if say is empty
}

// SetWilling gives the share of the crowd who say yes to the mutator's question, or switch teams when a line of chat asks them to.
// They do so within 20 seconds. Of the others, half say no and half say nothing. Until it is called, nobody reacts.
func (s *Server) SetWilling(share float64) {
	defer s.enter()()
	s.crowd.replies = replies{rng: rand.New(rand.NewPCG(s.cfg.Seed, 2)), willing: share}
}

var switchRequest = regexp.MustCompile(`switch to (red|blue)[^:]*: (.+)`)

// notice has the crowd read what an event shows them.
func (s *Server) notice(e Event) {
	r, l := &s.crowd.replies, s.level
	if r.rng == nil || l == nil {
		return
	}
	plan := func(name string, yes, no reaction) {
		p := l.find(name)
		if p == nil || !s.crowd.members[p.person] {
			return
		}
		if r.rng.Float64() >= r.willing {
			if yes = no; r.rng.IntN(2) == 0 {
				return
			}
		}
		yes.player, yes.tick = p, l.tick+1+r.rng.IntN(replySeconds)
		r.due = append(r.due, yes)
	}
	if e.Kind == Asked {
		plan(e.Name, reaction{say: "yes"}, reaction{say: "no"})
	} else if e.Kind == Told || e.Kind == Said && e.Name == "" {
		if request := switchRequest.FindStringSubmatch(e.Text); request != nil {
			for name := range strings.SplitSeq(request[2], ", ") {
				if e.Kind == Said || e.Name == name {
					plan(name, reaction{join: map[string]Team{"red": Red, "blue": Blue}[request[1]]}, reaction{say: "no"})
				}
			}
		}
	}
}

// reply has those speak or switch whose time has come.
func (l *level) reply() {
	r := &l.s.crowd.replies
	due := r.due
	r.due = nil
	for _, next := range due {
		switch p := next.player; {
		case p.ghost || !slices.Contains(l.players, p):
		case l.tick < next.tick:
			r.due = append(r.due, next)
		case next.say != "":
			l.say(p, next.say)
		case p.team != next.join:
			l.switchTeam(p, next.join)
		}
	}
}

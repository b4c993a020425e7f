package sim

import (
	"slices"
	"strings"
)

const (
	meanStay     = 3600 // seconds
	ghostSeconds = 15   // until the server gives up on a silent connection
)

// crowd is the people who come and go by themselves. It never acts for someone whom the caller brought.
type crowd struct {
	size    int
	people  []*Person
	members map[*Person]bool
	replies replies
}

func (s *Server) setCrowd(size int) {
	s.crowd.size = size
	if size == 0 {
		return
	}
	if s.crowd.people == nil {
		people := s.cfg.People
		if people == nil {
			people = NewPeople(s.cfg.Seed, 4*size)
		}
		s.crowd.members = map[*Person]bool{}
		for _, p := range people {
			p = p.withDefaults()
			s.crowd.people = append(s.crowd.people, &p)
			s.crowd.members[&p] = true
		}
	}
	for range size - s.humans() {
		s.invite()
	}
}

func (s *Server) humans() int {
	if s.level == nil {
		return len(s.arriving)
	}
	return len(s.arriving) + len(s.level.players) - s.level.numBots
}

// invite has one more person connect: more often a regular.
func (s *Server) invite() {
	var chosen *Person
	total := 0.0
	for _, p := range s.crowd.people {
		if slices.ContainsFunc(s.arriving, func(a arrival) bool { return a.person == p }) ||
			s.level != nil && slices.ContainsFunc(s.level.players, func(q *player) bool { return q.person == p }) {
			continue
		}
		if total += p.Attendance; s.rng.Float64()*total < p.Attendance {
			chosen = p
		}
	}
	if chosen != nil {
		s.arriving = append(s.arriving, arrival{person: chosen, wish: Team(s.rng.IntN(3)), in: s.loadingTime()})
	}
}

// stirCrowd is one second of comings, goings and talk.
func (s *Server) stirCrowd() {
	l := s.level
	if l.travelIn > 0 {
		return
	}
	l.dropGhosts()
	if s.cfg.Mishaps && s.onceIn(8000) {
		if s.onceIn(3) {
			s.crash()
		} else {
			l.travel()
		}
		return
	}
	if s.crowd.size == 0 {
		return
	}
	l.chatter()
	l.reply()
	// People arrive as fast as they leave, and faster while the server is emptier than usual.
	if short := s.crowd.size - s.humans(); short > -2 && s.onceIn(meanStay/float64(s.crowd.size+8*max(short, 0))) {
		s.invite()
	}
	if len(l.players) == 0 || !s.onceIn(meanStay/8/float64(len(l.players))) {
		return
	}
	if p := pick(s, l.players); s.crowd.members[p.person] && !p.ghost {
		l.whim(p)
	}
}

// whim is something that a person does about eight times in a stay.
func (l *level) whim(p *player) {
	s := l.s
	switch n := s.rng.IntN(80); {
	case n < 10 || s.humans() > s.crowd.size+2:
		l.quit(p)
	case p.onlySpectator:
		l.becomeActive(p, Team(s.rng.IntN(3)))
	case p.name == defaultName:
		l.rename(p, p.person.Name)
	case n < 12:
		l.becomeSpectator(p)
	case n < 14:
		l.quit(p)
		s.arriving = append(s.arriving, arrival{person: p.person, in: 5 + s.loadingTime()})
	case n < 15:
		l.reconnect(p)
	case n < 19:
		l.switchTeam(p, Team(s.rng.IntN(3)))
	case n < 20:
		base, marked := strings.CutSuffix(p.name, "_afk")
		if !marked {
			base += "_afk"
		}
		l.rename(p, base)
	}
}

// reconnect opens a new connection while the old one lingers under the person's name.
func (l *level) reconnect(p *player) {
	p.ghost, p.spawnAt = true, l.tick+ghostSeconds
	l.ghosts = append(l.ghosts, p)
	l.dropCarried(p)
	l.login(arrival{person: p.person, wish: p.team})
}

func (l *level) dropGhosts() {
	for len(l.ghosts) > 0 && l.ghosts[0].spawnAt <= l.tick {
		if p := l.ghosts[0]; !p.gone {
			l.quit(p)
		}
		l.ghosts = l.ghosts[1:]
	}
}

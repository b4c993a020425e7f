package sim

import "slices"

// Join connects a person, who wishes for a team or for NoTeam, and returns the name they got: "Player" if theirs is taken,
// and nothing if the server is full. Between two maps they arrive with the others, and the name is not known yet either.
func (s *Server) Join(p Person, wish Team) string {
	p = p.withDefaults()
	return s.connect(arrival{person: &p, wish: wish})
}

// Watch is Join for someone who connects as a spectator.
func (s *Server) Watch(p Person) string {
	p = p.withDefaults()
	return s.connect(arrival{person: &p, spectator: true})
}

func (s *Server) connect(a arrival) string {
	defer s.enter()()
	if s.level == nil || s.level.travelIn > 0 {
		s.arriving = append(s.arriving, a)
	} else if p := s.level.login(a); p != nil {
		return p.name
	}
	return ""
}

// as lets the human of that name act. It is false if there is none, or if the game refuses.
func (s *Server) as(name string, act func(*level, *player) bool) bool {
	defer s.enter()()
	if s.level == nil {
		return false
	}
	p := s.level.find(name)
	return p != nil && !p.bot() && act(s.level, p)
}

// Leave disconnects a human. Like the calls that follow, it is false if nobody has that name or the game refuses.
func (s *Server) Leave(name string) bool {
	return s.as(name, func(l *level, p *player) bool { l.quit(p); return true })
}

// Reconnect has a human connect again, as "Player", while their old connection lingers for 15 seconds.
func (s *Server) Reconnect(name string) bool {
	return s.as(name, func(l *level, p *player) bool { l.reconnect(p); return true })
}

// Spectate moves a player to the spectators, which the game allows only during a match.
func (s *Server) Spectate(name string) bool { return s.as(name, (*level).becomeSpectator) }

// Return brings a spectator into the match.
func (s *Server) Return(name string, wish Team) bool {
	return s.as(name, func(l *level, p *player) bool { return l.becomeActive(p, wish) })
}

// SwitchTeam is a player's own request for a team, which bPlayersBalanceTeams often refuses.
func (s *Server) SwitchTeam(name string, wish Team) bool {
	return s.as(name, func(l *level, p *player) bool { return l.switchTeam(p, wish) })
}

// Rename changes a human's name until the map ends.
func (s *Server) Rename(name, to string) bool {
	return s.as(name, func(l *level, p *player) bool { return l.rename(p, to) })
}

// Say is a line of public chat. It is false too if the budget swallows the line.
func (s *Server) Say(name, text string) bool {
	return s.as(name, func(l *level, p *player) bool { return l.say(p, text) })
}

// Mutate types "mutate " and the text into a player's console.
func (s *Server) Mutate(name, text string) bool {
	return s.as(name, func(l *level, p *player) bool { l.mutate(p, text); return true })
}

// Kill has a living human die by the hand of another human or a bot, by their own, or, with no killer, by the world.
func (s *Server) Kill(killer, victim string) bool {
	return s.as(victim, func(l *level, p *player) bool {
		by := l.find(killer)
		if !p.alive || !l.running() || by == nil && killer != "" {
			return false
		}
		l.die(by, p, "DamTypeRocket")
		return true
	})
}

func (s *Server) onLevel(act func(*level)) {
	defer s.enter()()
	if s.level != nil {
		act(s.level)
	}
}

// StartMatch ends the wait, or the warm-up, at once.
func (s *Server) StartMatch() {
	s.onLevel(func(l *level) {
		switch l.phase {
		case Pending:
			l.startMatch()
		case Warmup:
			l.endWarmup()
		}
	})
}

// EndMatch ends a running match as it stands, as a map's trigger can. The next map follows half a minute later.
func (s *Server) EndMatch() {
	s.onLevel(func(l *level) {
		if l.phase == Playing {
			l.finish("triggered")
		}
	})
}

// ChangeMap goes to the next map in the list as after a vote: WebAdmin asks for patience for 4 seconds, nothing answers for 8,
// and the humans come back from the second after that.
func (s *Server) ChangeMap() { s.onLevel((*level).travel) }

// Crash stops the server dead. It is back on the next map 8 seconds later, and so are the humans.
func (s *Server) Crash() { s.onLevel(func(*level) { s.crash() }) }

// SetCrowd changes Config.Crowd. With 0 those who are there stay, and do nothing but play.
func (s *Server) SetCrowd(size int) {
	defer s.enter()()
	s.setCrowd(size)
}

// Console runs a line as an admin at the server's own console, and returns its output.
func (s *Server) Console(line string) (output string) {
	s.onLevel(func(l *level) { output = l.consoleCommand(line) })
	return output
}

// Seat returns the roster's entry of that name.
func (st State) Seat(name string) (Seat, bool) {
	if i := slices.IndexFunc(st.Roster, func(seat Seat) bool { return seat.Name == name }); i >= 0 {
		return st.Roster[i], true
	}
	return Seat{}, false
}

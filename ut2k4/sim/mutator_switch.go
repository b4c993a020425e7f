package sim

import (
	"cmp"
	"strings"
)

// The constants of FairFragSwitches.uc and FairFragMatch.uc, in seconds by the clock.
const (
	lastSeconds    = 120
	unevenSeconds  = 20
	maxOpenSeconds = 60
)

// answer is a player's reply to a question, numbered as on the wire.
type answer int

const (
	notAsked answer = iota
	unanswered
	saidYes
	saidNo
)

// consent is what FairFragSwitches.uc notes of one player.
type consent struct {
	answer    answer
	openUntil float64
	reminder  string // the question, until it has been shown again at a death
	switchTo  Team
	switched  bool
}

func (m *mutator) betweenRounds() bool {
	return m.current() && m.l.phase == Playing && m.l.pause > 0
}

// oneLife is MaxLives > 0, where the dead wait for the next round.
func (m *mutator) oneLife() bool { return m.l.Type == LastManStanding || m.l.Type.arena() }

func (m *mutator) timeLeft() int {
	switch {
	case m.beforeStart():
		return 60 * m.l.TimeLimit
	case m.l.overtime:
		return 0
	}
	return max(m.l.remaining, 0)
}

// canSwitch reports whether teams are playing, and the last minutes have not begun.
func (m *mutator) canSwitch() bool {
	l := m.l
	if !m.current() || !l.Type.TeamGame() || l.VsBots || m.phase() != "playing" {
		return false
	}
	if goal := float64(gameClasses[l.Type].goal); goal > 0 && max(l.teamScore[Red], l.teamScore[Blue]) >= 0.9*goal {
		return false
	}
	clockStartsAgain := m.betweenRounds() && (l.Type == Onslaught || l.Type == Assault)
	return clockStartsAgain || l.TimeLimit == 0 || m.timeLeft() >= lastSeconds
}

func (m *mutator) ask(p *player, seconds int, question string) {
	if p == nil || p.bot() || p.answer == saidNo || p.switched || p.switchTo != NoTeam || !m.canSwitch() {
		return
	}
	p.answer, p.openUntil, p.reminder = unanswered, m.played+float64(min(seconds, maxOpenSeconds)), ""
	if p.alive {
		p.reminder = question
	}
	m.tell(Asked, p, question)
}

func (m *mutator) questionOpen(p *player) bool {
	return p.answer == unanswered && m.played < p.openUntil
}

func (m *mutator) remind() {
	for _, p := range m.l.players {
		if p.reminder != "" && !p.alive {
			if m.questionOpen(p) {
				m.tell(Shown, p, p.reminder)
			}
			p.reminder = ""
		}
	}
}

// noteAnswer looks for an answer in a line of chat or a mutate command.
func (m *mutator) noteAnswer(p *player, text string, command bool) {
	if !m.current() {
		return
	}
	switch word := strings.ToLower(strings.Trim(text, "!.? ")); {
	case word == "volunteer" || word == "yes" && m.questionOpen(p):
		p.answer = saidYes
	case word == "no" && (m.questionOpen(p) || p.answer == saidYes && (command || p.switchTo != NoTeam)):
		p.answer = saidNo
	}
}

func (m *mutator) maySwitch(p *player, to Team) bool {
	return !p.bot() && !p.onlySpectator && to != NoTeam && p.team == to.other() &&
		!p.switched && (p.answer == notAsked || p.answer == saidYes)
}

func (m *mutator) planSwitch(p *player, to Team) {
	if p != nil && m.canSwitch() && m.maySwitch(p, to) {
		p.switchTo = to
	}
}

func (m *mutator) cancel(p *player) {
	if p != nil {
		p.openUntil, p.switchTo = 0, NoTeam
	}
}

func (m *mutator) carryOutSwitches() {
	open := m.link != nil && m.canSwitch()
	var ready [3]*player // by the team that they are to join
	for _, p := range m.l.players {
		switch {
		case p.switchTo == NoTeam:
		case !open || !m.maySwitch(p, p.switchTo):
			p.switchTo = NoTeam
		case m.outOfPlay(p):
			ready[p.switchTo] = p
		}
	}
	both := ready[Red] != nil && ready[Blue] != nil
	for _, p := range ready {
		if p != nil && (both || m.inCharge || m.l.size[p.switchTo] < m.l.size[p.team]) {
			m.countLosses(func() { m.switchNow(p) })
		}
	}
	if m.evenBy > 0 && m.played >= m.evenBy {
		m.evenBy = 0
		m.evenWithBots()
	}
}

// evenWithBots fills a team that a switch has left short by two or more.
func (m *mutator) evenWithBots() {
	for _, short := range []Team{Red, Blue} {
		if missing := m.l.size[short.other()] - m.l.size[short]; missing >= 2 {
			for range missing {
				m.placeBot(short, m.l.adjustedDifficulty)
			}
		}
	}
}

// outOfPlay reports whether a change of teams would now cost p nothing.
func (m *mutator) outOfPlay(p *player) bool {
	return !m.l.carries(p) && !p.inVehicle && (m.betweenRounds() || !p.alive && !m.oneLife())
}

func (m *mutator) switchNow(p *player) {
	to := p.switchTo
	p.switched, p.switchTo = true, NoTeam
	m.evenBy = cmp.Or(m.evenBy, m.played+unevenSeconds)
	m.putOnTeam(p, to)
	m.logLine("helped", number(p))
	m.tell(Shown, p, "You now play for "+to.String()+". Thank you for evening the teams.")
}

// Drive seats a living human in a vehicle until they die, or takes them out.
func (s *Server) Drive(name string, seated bool) bool {
	return s.as(name, func(_ *level, p *player) bool {
		p.inVehicle = seated && p.alive
		return p.alive
	})
}

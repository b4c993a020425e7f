package sim

import (
	"fmt"
	"strings"
)

func (m *mutator) phase() string {
	switch {
	case m.l.phase == Over:
		return "ended"
	case m.beforeStart():
		return "waiting"
	}
	return "playing"
}

// fingerprint changes with whatever is reported at once: not with names, scores, flags or vehicles.
func (m *mutator) fingerprint() int {
	sum := int32(int(m.phase()[0])*4 + bit(m.canSwitch())*2 + bit(m.betweenRounds()))
	for _, p := range m.l.players {
		sum = sum*31 + int32(p.id*16+int(p.team)*4+bit(p.onlySpectator)*2+bit(m.canMove(p)))
		sum = sum*31 + int32(int(p.answer)*4+bit(p.switched)*2+bit(p.switchTo != NoTeam))
	}
	return int(sum)
}

func flag(letter string, set bool) string { return letter[:bit(set)] }

// added formats the fields that revision 2 added to a line.
func (m *mutator) added(format string, fields ...any) string {
	if !m.current() {
		return ""
	}
	return fmt.Sprintf(format, fields...)
}

func (m *mutator) report(synced int) string {
	l, teams := m.l, m.l.Type.TeamGame()
	flags := flag("T", teams) + flag("V", l.VsBots) + flag("S", teams && l.FreeSwitching) + flag("R", m.betweenRounds()) + flag("W", m.canSwitch())
	var b strings.Builder
	fmt.Fprintf(&b, "STATE\t%d\t%s\t%s\t%s\t%s\t%d\t%d%s\n", synced, m.phase(), escape(l.Name), l.Type.Class(),
		flags, int(l.teamScore[Red]), int(l.teamScore[Blue]),
		m.added("\t%d\t%d\t%d\t%d", int(m.played+1e-6), 60*l.TimeLimit, m.timeLeft(), gameClasses[l.Type].goal))
	for _, p := range m.l.players {
		b.WriteString(m.describe(p))
	}
	return b.String() + "END\n"
}

func (m *mutator) describe(p *player) string {
	var person Person
	if !p.bot() {
		person = *p.person
	}
	if m.l.log.file == nil { // GameStats is None: logging is off, or the stock logger has closed
		person.Key = ""
	}
	flags := flag("S", p.onlySpectator) + flag("A", person.Admin) + flag("M", m.canMove(p)) + flag("F", m.l.carries(p)) +
		flag("V", p.inVehicle && m.current()) + flag("W", p.switchTo != NoTeam) + flag("H", p.switched) + flag("B", p.bot())
	return fmt.Sprintf("P\t%d\t%d\t%s\t%d\t%d\t%s\t%s\t%s%s\n", p.id, int(p.team)-1, flags, int(p.score), p.difficulty,
		escape(left(person.Key, 32)), escape(person.GlobalID), escape(p.name), m.added("\t%d", p.answer))
}

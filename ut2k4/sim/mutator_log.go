package sim

import (
	"slices"
	"strconv"
)

// scoreLog is FairFragLog.uc, which writes into the stats log what the game leaves out.
type scoreLog struct {
	playing         []*player
	started, paused bool
	ended           bool
}

// lastSeen is a player as the latest tick saw them. The game wipes all of it when they go to the spectators.
type lastSeen struct {
	playing    bool
	team       Team
	score      float64
	difficulty int
}

func (p *player) look() lastSeen { return lastSeen{true, p.team, p.score, p.difficulty} }

func (m *mutator) logLine(fields ...string) {
	if m.current() && !m.ended {
		m.l.log.line(append([]string{"FF"}, fields...)...)
	}
}

func (m *mutator) logPlayer(p *player, why string) {
	fields := []string{"player", number(p), strconv.Itoa(int(p.seen.team) - 1), decimal(p.seen.score), why}
	if p.bot() {
		fields[0] = "bot"
		fields = append(fields, strconv.Itoa(p.seen.difficulty), noTabs.Replace(p.name))
	}
	m.logLine(fields...)
}

func (m *mutator) logScoreboard(why string) {
	for _, p := range m.playing {
		m.logPlayer(p, why)
	}
	m.logLine("teams", decimal(m.l.teamScore[Red]), decimal(m.l.teamScore[Blue]), why)
}

func (m *mutator) logChanges() {
	if !m.current() {
		return
	}
	m.logPlayerChanges()
	started, paused := !m.beforeStart(), m.betweenRounds()
	if started && !m.started {
		m.logScoreboard("start")
	}
	if paused && !m.paused {
		m.logScoreboard("round")
	}
	m.started, m.paused = started, paused
}

func (m *mutator) logPlayerChanges() {
	for i := len(m.playing) - 1; i >= 0; i-- {
		if p := m.playing[i]; p.onlySpectator {
			m.logLeaving(p)
		}
	}
	for _, p := range m.l.players {
		if p.onlySpectator {
			continue
		}
		before := p.seen
		switch p.seen = p.look(); {
		case !before.playing:
			m.playing = append(m.playing, p)
			m.logPlayer(p, "join")
		case before.team != p.team || before.difficulty != p.difficulty:
			m.logPlayer(p, "change")
		}
	}
}

func (m *mutator) logLeaving(p *player) {
	if !p.seen.playing {
		return
	}
	if !p.onlySpectator {
		p.seen = p.look()
	}
	m.logPlayer(p, "left")
	p.seen.playing = false
	m.playing = slices.DeleteFunc(m.playing, func(q *player) bool { return q == p })
}

// matchEnding is the EndGame event, which GameInfo.EndGame triggers just before it closes the log.
func (m *mutator) matchEnding() {
	if m.current() {
		m.logPlayerChanges()
		if winner := m.l.leader(); winner != nil && m.l.phase == Over && !m.l.Type.TeamGame() {
			m.logLine("winner", number(winner))
		}
		m.logScoreboard("end")
		m.ended = true
	}
}

package match

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// clanArena is UTComp_ClanArena. Every round logs an SG line, and no line says who won it. Kills are logged
// as team points that are never given, and the last of a round names its winner (CheckEndRound).
// The points for damage stay unknown.
type clanArena struct {
	leader balancer.Team // the team that gained from this round's latest kill
	at     float64
}

func (a *clanArena) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.Kill:
		if e.Killer == e.Victim && e.DamageType == clearingDamage { // UTComp kills everyone between rounds
			m.play.clearedAt, m.play.cause = m.now, cause{}
			return true
		}
	case *event.TeamScore:
		a.teamScore(m, e)
		return true
	case *event.EndGame:
		if e.PlayedOut() {
			a.endRound(m)
		}
	case *event.StartGame:
		// This SG line restarts the match if it ends a warm-up, or has the time of a T line, as only a vote to restart does.
		if m.starts < 2 || m.warmUp || a.at == m.now {
			return false
		}
		a.endRound(m)
		m.play.clearedAt = 0
		return true
	}
	return false
}

func (a *clanArena) teamScore(m *Match, e *event.TeamScore) {
	a.leader, a.at = balancer.TeamAt(e.Team), m.now
	if why := m.play.takeCause(m.now); e.Reason == "team_frag" {
		switch why.kind {
		case worldDeath: // the line names team 0
			a.leader = why.player.team
		case teamKill:
			m.play.award(m.now, why.player, -1)
		default:
		}
		a.leader = a.leader.Other()
	}
}

func (a *clanArena) endRound(m *Match) {
	if a.leader != balancer.NoTeam && !m.play.exact {
		m.play.addTeamScore(a.at, a.leader, 1)
	}
	if a.leader != balancer.NoTeam {
		m.play.endRound(a.at, a.leader, nil)
	}
	a.leader = balancer.NoTeam
}

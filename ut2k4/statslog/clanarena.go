package statslog

import (
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
)

func (m *match) isClanArena() bool { return strings.EqualFold(m.gameType.Name, "UTComp_ClanArena") }

// clanArena is UTComp_ClanArena. Every round logs an SG line, and no line says who won it. Kills are logged
// as team points that are never given, and the last of a round names its winner (CheckEndRound).
// The points for damage stay unknown.
type clanArena struct {
	leader balancer.Team // whom this round's latest kill favoured
	at     float64
}

func (a *clanArena) handle(m *match, event Event) bool {
	switch e := event.(type) {
	case *Kill:
		return e.Killer == e.Victim && e.DamageType == clearingDamage && a.clear(m)
	case *TeamScore:
		a.teamScore(m, e)
		return true
	case *EndGame:
		if e.PlayedOut() {
			a.endRound(m)
		}
	case *StartGame:
		// In a round, only a vote to restart scores in the instant of an SG line.
		if m.starts < 2 || m.warmUp || a.at == m.now {
			return false
		}
		a.endRound(m)
		m.play.clearedAt = 0
		return true
	}
	return false
}

// clear notes a death of those that UTComp deals out between rounds, which are nobody's doing.
func (a *clanArena) clear(m *match) bool {
	m.play.clearedAt, m.play.cause = m.now, cause{}
	return true
}

func (a *clanArena) teamScore(m *match, e *TeamScore) {
	a.leader, a.at = balancer.TeamAt(e.Team), m.now
	if why := m.play.takeCause(m.now); e.Reason == "team_frag" {
		switch why.kind {
		case fall: // the line names team 0
			a.leader = why.player.team
		case teamKill:
			m.play.award(m.now, why.player, -1)
		default:
		}
		a.leader = a.leader.Other()
	}
}

func (a *clanArena) endRound(m *match) {
	if a.leader != balancer.NoTeam && !m.play.exact {
		m.play.addTeamScore(a.at, a.leader, 1)
	}
	if a.leader != balancer.NoTeam {
		m.play.endRound(a.at, a.leader, nil)
	}
	a.leader = balancer.NoTeam
}
